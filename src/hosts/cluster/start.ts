import { CONCURRENCY_POLICIES } from '../../apiserver/index.ts';
import { BASIC_CONTROLLERS, CONTROLLERS } from '../../controllers/index.ts';
import type { Json } from '../../json/json.ts';
import type { ClusterOptions } from '../types.ts';
import { LiveControllers } from './controllers.ts';
import type { EngineOptions } from './engine.ts';
import { Host } from './host.ts';
import { ANYTHING, checkOptions, checkValue, type Expectation, oneOf } from './options.ts';
import { manifestsOf, seedHost } from './seed.ts';

export const CLUSTER_OPTIONS: Record<keyof ClusterOptions, Expectation> = {
  concurrency: oneOf(...CONCURRENCY_POLICIES),
  seed: ANYTHING,
  controllers: ['true, false or an array of names', (given) => typeof given === 'boolean' || Array.isArray(given)],
};

/** What only the project's own callers can set. */
interface Internals extends Pick<EngineOptions, 'stillAt'> {
  /** In place of the option `seed`. */
  readonly manifests?: Json[];
}

/** Nothing is running yet if this throws. */
export function startHost(options: ClusterOptions, internals: Internals = {}): Host {
  checkOptions('A cluster', options, CLUSTER_OPTIONS);
  const manifests = internals.manifests ?? manifestsOf(options.seed ?? []);
  const { concurrency = 'locked' } = options;
  const controllers = options.controllers === true ? BASIC_CONTROLLERS : options.controllers || [];
  for (const name of controllers) checkValue('controllers', name, oneOf(...CONTROLLERS));

  const host = new Host({ concurrency, stillAt: internals.stillAt });
  if (manifests.length > 0) seedHost(host, manifests);
  new LiveControllers(
    host.engine,
    (request, client) => host.send(request, { client, direct: true }),
    controllers,
  ).start(host.lifetime);
  return host;
}
