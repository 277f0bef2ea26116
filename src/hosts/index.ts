import { controlsOf } from './cluster/controls.ts';
import { startHost } from './cluster/start.ts';
import type { Cluster, ClusterOptions } from './types.ts';

export { StatusError } from './status-error.ts';
export type {
  AnsweredRequest,
  Client,
  Cluster,
  ClusterOptions,
  Controllers,
  ControllerStep,
  EventHold,
  HeldEvent,
  Hold,
  KubeObject,
  Manifests,
  Match,
  PodChoice,
  PodFate,
  RouteHandler,
  Rule,
  SentRequest,
  UserOption,
  WebhookHandler,
  WebhookOptions,
  WebhookResponse,
  WebhookReview,
} from './types.ts';

/**
 * A new cluster in this process, with no port. It works in Node and in browsers.
 * @example
 * const cluster = createCluster({ seed: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } } });
 * const response = await cluster.fetch('/api/v1/namespaces/default/configmaps/settings');
 * cluster.stop();
 */
export function createCluster(options: ClusterOptions = {}): Cluster {
  return controlsOf(startHost(options));
}
