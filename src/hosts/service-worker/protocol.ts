// What a page and its server say to each other, wherever that server runs.
import type { ApiRequest, WatchEvent } from '../../apiserver/index.ts';
import type { Setting } from '../../scenario/format/start-cluster.ts';
import type { ServerAction } from '../../trace/inspect.ts';
import type { Exchange } from '../../trace/trace.ts';

export const HEADER = {
  /** Marks a request as ours, and says whose cluster it is for. */
  tab: 'x-kuberace-tab',
  /** On a request, the page's release. On a response, proof that a worker answered. */
  release: 'x-kuberace-release',
  /** The id of the plan that made the cluster. */
  run: 'x-kuberace-run',
  /** The same each time that a request is sent again. For a run's request, its index in the trace. */
  request: 'x-kuberace-request',
  /** Stands in for User-Agent, which a page may not set. */
  agent: 'x-kuberace-agent',
  /** On a request, how many events of a watch the page already has. On a response, marks a watch. */
  watch: 'x-kuberace-watch',
  /** Holds a `Decline`. */
  declined: 'x-kuberace-declined',
} as const;

/** Why the host, rather than Kubernetes, gave a request no answer. */
export type Decline = 'other-release' | 'storage' | 'unknown-run' | 'abandoned';

export const declined = (why: Decline) => new Response(null, { status: 503, headers: { [HEADER.declined]: why } });

/** Relative to the site. */
export const ROUTE = {
  command: '_kuberace/command',
  offline: '_kuberace/offline',
  /** Carries in `?path` a request's path that a URL would alter, such as one with `..`. */
  verbatim: '_kuberace/verbatim',
} as const;

/** The release of a site that was not built. */
export const DEVELOPMENT = 'development';

/** An empty line: it tells a watch that is over from one that the browser cut off. */
export const END_OF_WATCH = '\n';

/** Whether a watch that is opened again gives this event again. Errors and the bookmarks that mark time come anew. */
export const isCounted = ({ type, object }: WatchEvent) =>
  type === 'BOOKMARK' ? object.metadata.annotations !== undefined : type !== 'ERROR';

/** A starting cluster, and the order in which to step requests that are yet to arrive. It holds no answers. */
export interface Plan extends Setting {
  /** New each time that a run is fired. */
  readonly id: string;
  /** The same for equal runs. */
  readonly key: string;
  readonly steps: readonly ServerAction[];
  /** By a controller's request: those that record its Events, to be stored as soon as it is answered. */
  readonly events?: Readonly<Record<number, readonly ApiRequest[]>>;
  /** The clock when the run is over. */
  readonly end?: number;
}

export type Command =
  | { readonly kind: 'begin'; readonly plan: Plan }
  /** Ends the run in progress, if there is one. */
  | { readonly kind: 'stop' };

/** A run that was played to its end, and the requests made since. */
export interface Held extends Pick<Plan, 'id' | 'key'> {
  readonly exchanges: readonly Exchange[];
}

export interface CommandReply {
  readonly held?: Held;
}

export interface Report {
  readonly run: string;
  /** Its place in `Held.exchanges`. A request that is sent again is reported again. */
  readonly index: number;
  readonly exchange: Exchange;
}

export interface OfflineReply {
  readonly result: 'ready' | 'no-storage' | 'no-network';
}
