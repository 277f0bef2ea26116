// Controllers are level-triggered: each looks at the store as it is, and says what it would write.
import type { ClusterState } from '../apiserver/index.ts';
import { collectGarbage } from './garbage-collector.ts';
import type { ControllerName } from './names.ts';
import { emptyNamespaces } from './namespace-controller.ts';
import { schedulePods } from './scheduler.ts';
import type { ControllerWrite } from './write.ts';

const CONTROLLERS = {
  'garbage-collector': collectGarbage,
  'namespace-controller': emptyNamespaces,
  scheduler: schedulePods,
} satisfies Record<ControllerName, unknown>;

/** Send the first, then ask again. The later ones are for when the first changes nothing. */
export const pendingWrites = (cluster: ClusterState, name: ControllerName): ControllerWrite[] =>
  CONTROLLERS[name](cluster);
