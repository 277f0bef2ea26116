import { controlsOf } from '../cluster/controls.ts';
import { BOOLEAN, checkOptions, COUNT, TEXT, TEXTS } from '../cluster/options.ts';
import { CLUSTER_OPTIONS, startHost } from '../cluster/start.ts';
import type { Cluster, ClusterOptions } from '../types.ts';
import { serveApi } from './api.ts';
import { overHttps } from './call-webhook.ts';
import { kubeconfigFor } from './kubeconfig.ts';
import type { ListenOptions } from './listen-options.ts';
import { listen } from './listen.ts';

export interface ServerOptions extends ClusterOptions, ListenOptions {
  /** Hosts whose webhooks may be called, besides loopback's. `*` allows any. */
  allowWebhookHosts?: readonly string[];
}

const SERVER_OPTIONS = {
  ...CLUSTER_OPTIONS,
  port: COUNT,
  host: TEXT,
  tls: BOOLEAN,
  allowHosts: TEXTS,
  allowOrigins: TEXTS,
  allowWebhookHosts: TEXTS,
};

export interface Server {
  /** Such as `http://127.0.0.1:41234`. */
  readonly url: string;
  /** The text of a kubeconfig that points at it. */
  readonly kubeconfig: string;
  readonly cluster: Cluster;
  /** Stops the cluster, closes every connection and frees the port. Calling it again does nothing. */
  readonly stop: () => Promise<void>;
}

/**
 * Serves a new cluster over plain HTTP, or with `tls` over HTTPS.
 * @example
 * const server = await startServer({ seed: manifests });
 * const config = new KubeConfig();
 * config.loadFromString(server.kubeconfig);
 * await config.makeApiClient(CoreV1Api).listNamespace();
 * await server.stop();
 */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  checkOptions('startServer', options, SERVER_OPTIONS);
  const { port, host: address, tls, allowHosts, allowOrigins, allowWebhookHosts = [], ...clusterOptions } = options;
  const host = startHost(clusterOptions);
  host.engine.webhooks.reach = overHttps(host.engine, allowWebhookHosts, 'the option allowWebhookHosts');
  const listener = await listen(serveApi(host), { port, host: address, tls, allowHosts, allowOrigins }).catch(
    (error: unknown) => {
      host.lifetime.end();
      throw error;
    },
  );
  const stop = () => {
    host.lifetime.end();
    return listener.stop();
  };
  return { url: listener.url, kubeconfig: kubeconfigFor(listener), cluster: controlsOf(host), stop };
}
