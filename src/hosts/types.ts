// The package's public types. They import nothing, so a user's compiler loads none of the server's.

/** An API object of any kind. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: {
    name?: string;
    namespace?: string;
    uid?: string;
    resourceVersion?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    // oxlint-disable-next-line no-explicit-any -- a test reads fields without declaring each kind
    [field: string]: any;
  };
  // oxlint-disable-next-line no-explicit-any -- likewise
  [field: string]: any;
}

/** YAML or JSON text with any number of documents, an object, a `kind: List`, or an array of these. */
export type Manifests = string | object | readonly (string | object)[];

export interface ClusterOptions {
  /** What guards the gap between a write's read and its store. `locked` by default. */
  concurrency?: 'locked' | 'unlocked' | 'optimistic';
  /** Objects to start with. */
  seed?: Manifests;
  /** `true` runs all three. They are off by default, as in envtest. */
  controllers?: boolean | readonly ('garbage-collector' | 'namespace-controller' | 'scheduler')[];
}

/** A verb as RBAC names it: a PUT is `update`. */
export type Verb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete' | 'deletecollection';

/** Picks requests for resources. A field that is left out matches anything. */
export interface Match {
  verb?: Verb | readonly Verb[];
  /** A plural, such as `configmaps`. `deployments/scale` matches a subresource, which `deployments` does not. */
  resource?: string;
  /** The API group: `apps`, or an empty string for the core group. */
  group?: string;
  namespace?: string;
  /** As in RBAC, a `create` has no name. */
  name?: string;
}

/** A request that waits before it reaches the server. */
export interface Hold {
  /** Resolves when a matching request has arrived and is waiting. */
  readonly reached: Promise<void>;
  /** Lets it through, and resolves once the server has answered it. */
  release(): Promise<void>;
}

/** An error, delay or denial that is in force. */
export interface Rule {
  remove(): void;
}

export interface TargetOptions {
  /** `default` unless given. `*` lists every namespace. */
  namespace?: string;
}

/**
 * Reads and writes as one user. A target is spelled as for kubectl (`cm/settings`, `deploy/web/scale`, `pods`) or is an
 * API path. A refusal is thrown as a `StatusError`. Holds, errors, delays and denials do not apply to these calls.
 */
export interface Client {
  get(target: string, options?: TargetOptions): Promise<KubeObject>;
  list(target: string, options?: TargetOptions & { labelSelector?: string }): Promise<KubeObject[]>;
  create(object: KubeObject): Promise<KubeObject>;
  put(object: KubeObject): Promise<KubeObject>;
  /** A merge patch unless `type` says otherwise. */
  patch(
    target: string,
    patch: object,
    options?: TargetOptions & { type?: 'merge' | 'json' | 'strategic' },
  ): Promise<KubeObject>;
  /** Server-side apply. */
  apply(object: KubeObject, options?: { force?: boolean }): Promise<KubeObject>;
  delete(target: string, options?: TargetOptions): Promise<void>;
}

/** A fake cluster. Its own `get`, `patch` and so on act as the user `test`. */
export interface Cluster extends Client {
  /**
   * The standard `fetch`, answered by this cluster. It takes a path, or a URL whose origin it ignores.
   * @example await cluster.fetch('/api/v1/namespaces/default/pods?watch=true');
   */
  readonly fetch: (input: string | URL | Request, init?: RequestInit) => Promise<Response>;
  /**
   * Stores objects as people have them, with their status, and makes any namespace that they need.
   * @example cluster.seed(readFileSync('shop.yaml', 'utf8'));
   */
  seed(manifests: Manifests): void;
  /**
   * Another user, whose name is their field manager and their lane on the timeline.
   * @example await cluster.as('bob').patch('cm/settings', { data: { colour: 'blue' } });
   */
  as(user: string): Client;
  /**
   * Makes the next matching request wait until it is released.
   * @example
   * const save = cluster.hold({ verb: 'update', resource: 'configmaps' });
   * await save.reached;
   * await save.release();
   */
  hold(match: Match): Hold;
  /**
   * Answers the next matching request, or the next `times`, with an error Status: 500 unless `code` is given.
   * @example cluster.fail({ verb: 'list' }, { code: 503, times: 2 });
   */
  fail(match: Match, options?: { code?: number; message?: string; times?: number }): Rule;
  /**
   * Makes every matching request wait `ms` milliseconds before it reaches the server.
   * @example cluster.delay({ resource: 'pods' }, 2000);
   */
  delay(match: Match, ms: number): Rule;
  /**
   * Refuses every matching request with 403. SelfSubjectAccessReview says so too.
   * @example cluster.deny({ verb: 'delete', resource: 'secrets' });
   */
  deny(match: Match): Rule;
  /** Ends every open watch, as a restarted proxy would. */
  dropWatches(): void;
  /** Forgets the history, so that a watch or a page from an earlier resourceVersion gets 410. */
  compact(): void;
  /** A link that shows the requests so far on the timeline of the playground at `playgroundUrl`. */
  link(playgroundUrl?: string): Promise<string>;
  /** Ends its watches, holds, delays and controllers. Calling it again does nothing. */
  readonly stop: () => void;
}
