// One client of `explore`, from its start until it ends, is stopped or is restarted.
import { getEventListeners } from 'node:events';
import type { KubeConfig } from '@kubernetes/client-node';
import type { ClusterState, User } from '../../apiserver/index.ts';
import { clientOf } from '../../hosts/cluster/client.ts';
import { controlsOf } from '../../hosts/cluster/controls.ts';
import type { Host } from '../../hosts/cluster/host.ts';
import { serveApi } from '../../hosts/node/api.ts';
import { Lifetime } from '../../hosts/streams/lifetime.ts';
import type { Execution } from '../execution/execution.ts';
import type { Sender } from '../execution/requests.ts';
import { failureOf } from '../search/ending.ts';
import type { ClientTools } from '../types.ts';
import { context, type Owner } from './context.ts';
import { kubeConfigFor } from './kube-config.ts';
import { RealWork } from './real-work.ts';
import { VirtualTimers } from './virtual-timers.ts';

/** The name of the body, which has timers too. */
export const BODY = 'test';

export interface Launch {
  readonly name: string;
  readonly run: (tools: ClientTools) => unknown;
  readonly user?: User;
  /** Called when its function returns, or it is stopped for good. */
  readonly onEnd: () => void;
}

export class FunctionClient implements Owner, Sender {
  readonly name: string;
  readonly launch: Launch;
  readonly lifetime: Lifetime;
  readonly timers: VirtualTimers;
  readonly work = new RealWork();
  readonly isRepeatable = true;
  readonly staleCluster: ClusterState | undefined;
  /** The cluster when it started. */
  readonly firstCluster: ClusterState;
  hasReturned = false;
  hasMoved = false;
  readonly #execution: Execution;
  readonly #controller = new AbortController();

  constructor(execution: Execution, launch: Launch, staleCluster?: ClusterState) {
    const { engine, lifetime } = execution.host;
    this.name = launch.name;
    this.launch = launch;
    this.lifetime = new Lifetime(lifetime);
    this.timers = new VirtualTimers({ now: () => engine.now });
    this.staleCluster = staleCluster;
    this.firstCluster = engine.cluster;
    this.#execution = execution;
  }

  get listensToSignal(): boolean {
    return getEventListeners(this.#controller.signal, 'abort').length > 0;
  }

  begin(): void {
    void context.run(this, async () => {
      try {
        await this.launch.run(this.#tools(this.#execution.host));
      } catch (error) {
        this.onError(error);
      }
      this.hasReturned = true;
      if (!this.lifetime.ended && !this.#execution.failure) this.launch.onEnd();
    });
  }

  abort(): void {
    context.run(this, () => this.#controller.abort());
  }

  /** As if its process were killed: nothing that it does from now on has any effect. */
  kill(): void {
    this.lifetime.end();
    this.abort();
  }

  onError(error: unknown): void {
    // Once told to stop, a client may end with whatever its aborted calls throw.
    if (!this.#controller.signal.aborted) this.#execution.fail(failureOf(error, this.name === BODY ? '' : this.name));
  }

  onResource(id: number, type: string, resource: object): void {
    this.work.add(id, type, resource);
  }

  #tools(host: Host): ClientTools {
    let kubeConfig: KubeConfig | undefined;
    return {
      fetch: controlsOf(host).fetch,
      client: clientOf(host, this.name),
      signal: this.#controller.signal,
      // Loading the library takes a second, which only those who use it should pay.
      get kubeConfig() {
        return (kubeConfig ??= kubeConfigFor(serveApi(host), host.lifetime));
      },
    };
  }
}
