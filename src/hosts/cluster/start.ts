import { CONCURRENCY_POLICIES } from '../../apiserver/index.ts';
import { CONTROLLERS } from '../../controllers/names.ts';
import type { Json } from '../../json/json.ts';
import type { ClusterOptions } from '../types.ts';
import { runController } from './controllers.ts';
import { Host } from './host.ts';
import { manifestsOf, seedHost } from './seed.ts';

export class OptionError extends TypeError {}

function checkChoice(option: string, given: string, choices: readonly string[]): void {
  if (!choices.includes(given)) throw new OptionError(`${option} takes ${choices.join(', ')}; not "${given}".`);
}

/** Nothing is running yet if this throws. */
export function startHost(options: ClusterOptions, manifests: Json[] = manifestsOf(options.seed ?? [])): Host {
  const { concurrency = 'locked' } = options;
  const controllers = options.controllers === true ? CONTROLLERS : options.controllers || [];
  checkChoice('concurrency', concurrency, CONCURRENCY_POLICIES);
  for (const name of controllers) checkChoice('controllers', name, CONTROLLERS);

  const host = new Host(concurrency);
  if (manifests.length > 0) seedHost(host, manifests);
  for (const name of new Set(controllers)) void runController(host, name);
  return host;
}
