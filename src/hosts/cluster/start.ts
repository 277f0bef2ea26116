import { CONCURRENCY_POLICIES } from '../../apiserver/index.ts';
import { BASIC_CONTROLLERS, type ControllerName, CONTROLLERS } from '../../controllers/index.ts';
import type { Json } from '../../json/json.ts';
import type { ClusterOptions } from '../types.ts';
import type { EngineOptions } from './engine.ts';
import { Host } from './host.ts';
import { ANYTHING, BOOLEAN, checkOptions, checkValue, type Expectation, oneOf, OptionError } from './options.ts';
import { manifestsOf, seedHost } from './seed.ts';
import { checkedFate } from './workload-controls.ts';

export const CLUSTER_OPTIONS: Record<keyof ClusterOptions, Expectation> = {
  concurrency: oneOf(...CONCURRENCY_POLICIES),
  seed: ANYTHING,
  controllers: ['true, false or an array of names', (given) => typeof given === 'boolean' || Array.isArray(given)],
  workloads: BOOLEAN,
  podFates: ['an array of rules', Array.isArray],
};

/** What only the project's own callers can set. */
interface Internals extends Pick<EngineOptions, 'stillAt' | 'startFrom'> {
  /** In place of the option `seed`. */
  readonly manifests?: Json[];
}

/** Beside `workloads`, a list of names still picks which run. */
function controllersOf({ controllers, workloads }: ClusterOptions): readonly ControllerName[] {
  if (typeof controllers !== 'object') return workloads ? CONTROLLERS : controllers ? BASIC_CONTROLLERS : [];
  for (const name of controllers) checkValue('controllers', name, oneOf(...CONTROLLERS));
  return controllers as ControllerName[];
}

/** Nothing is running yet if this throws. */
export function startHost(options: ClusterOptions, internals: Internals = {}): Host {
  checkOptions('A cluster', options, CLUSTER_OPTIONS);
  const manifests = internals.manifests ?? manifestsOf(options.seed ?? []);
  const { concurrency = 'locked', workloads = false, podFates = [] } = options;
  const controllers = controllersOf(options);
  const fates = podFates.map(checkedFate);
  if (fates.length > 0 && !controllers.includes('kubelet')) throw new OptionError('podFates needs workloads: true.');

  const { stillAt, startFrom } = internals;
  const host = new Host({ concurrency, workloads, stillAt, startFrom, controllers, fates });
  if (manifests.length > 0 || (workloads && !startFrom)) seedHost(host, manifests);
  host.controllers.start(host.lifetime);
  return host;
}
