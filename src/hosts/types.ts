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
  /** `true` runs the garbage collector, the namespace controller and the scheduler. Names pick any. Off by default. */
  controllers?: boolean | readonly string[];
  /** Runs every controller, and a pretend kubelet on a roomy node, so that a Deployment gets ready pods. */
  workloads?: boolean;
  /** What becomes of pods from the start, as by `setPodFate`. */
  podFates?: readonly (PodChoice & { fate: PodFate })[];
}

export type PodFate = 'running' | 'unready' | 'crash' | 'pull-error' | 'succeed' | 'fail';

/** The pods that match all that it gives. */
export interface PodChoice {
  /** That of any container. Without a tag or a digest, it matches every one. */
  image?: string;
  labels?: Record<string, string>;
}

/** One write of a controller's. */
export interface ControllerStep {
  controller: string;
  verb: string;
  group: string;
  resource: string;
  namespace: string;
  name: string;
}

export interface Controllers {
  /** They write nothing more until they are stepped or resumed. */
  pause(): void;
  /** Pauses them, and lets them make one write. It gives nothing if they have none to make. */
  step(): Promise<ControllerStep | undefined>;
  /** Pauses them, and steps them until `isDone` says so. It throws if they come to rest first. */
  stepUntil(isDone: () => unknown): Promise<void>;
  resume(): void;
}

/** Someone to whom RBAC applies: a username, such as `bob` or `system:serviceaccount:shop:web`, with or without groups. */
export type UserOption = string | { name: string; groups?: readonly string[] };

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
  /** A username. Whoever sends no credentials is `admin`. */
  user?: string;
}

/** A request of the code under test. It starts with the fields of a `Match`, which are empty where they do not apply. */
export interface SentRequest {
  verb: string;
  group: string;
  resource: string;
  namespace: string;
  name: string;
  user: string;
  /** Its lane on the timeline. */
  client: string;
  method: string;
  /** With its query, and without the app's prefix. */
  path: string;
  query: Record<string, string>;
  /** Names are lower case. */
  headers: Record<string, string>;
  /** Parsed, if it is JSON or YAML. */
  // oxlint-disable-next-line no-explicit-any -- a test reads fields without declaring each kind
  body: any;
}

export interface AnsweredRequest extends SentRequest {
  status: number;
  /** The answer's body: parsed if it is JSON, and empty for a watch. */
  // oxlint-disable-next-line no-explicit-any -- likewise
  response: any;
}

/** A request that waits before it reaches the server. */
export interface Hold {
  /** Gives the matching request, once it has arrived and is waiting. */
  readonly reached: Promise<SentRequest>;
  /** Lets it through, and gives it with its answer. There is none if no request came, or its sender gave up. */
  release(): Promise<AnsweredRequest | undefined>;
}

export interface HeldEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  object: KubeObject;
}

/** Watch events that wait before they reach their clients. */
export interface EventHold {
  /** Gives the first matching event, once it is waiting. */
  readonly reached: Promise<HeldEvent>;
  /** Lets all of them through, in order. */
  release(): void;
}

/** Answers a request, or gives `undefined` to pass it on. */
export type RouteHandler = (request: Request) => Response | undefined | Promise<Response | undefined>;

/** An error, delay, denial, route or fate that is in force. */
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
  /**
   * The standard `fetch`, for the code under test, so holds and the rest do apply. It takes a path, or a URL whose
   * origin it ignores.
   * @example await cluster.fetch('/api/v1/namespaces/default/pods?watch=true');
   */
  readonly fetch: (input: string | URL | Request, init?: RequestInit) => Promise<Response>;
  get(target: string, options?: TargetOptions): Promise<KubeObject>;
  list(
    target: string,
    options?: TargetOptions & { labelSelector?: string; fieldSelector?: string },
  ): Promise<KubeObject[]>;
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
  delete(
    target: string,
    options?: TargetOptions & {
      gracePeriodSeconds?: number;
      propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
    },
  ): Promise<void>;
}

/** A fake cluster. Its own `get`, `patch` and so on act as the administrator, under the name `test`. */
export interface Cluster extends Client {
  /**
   * Stores objects as people have them, with their status, and makes any namespace that they need.
   * @example cluster.seed(readFileSync('shop.yaml', 'utf8'));
   */
  seed(manifests: Manifests): void;
  /**
   * Another client. A name is its field manager and its lane on the timeline, and it is still the administrator. With
   * `{ user }` it is that user, who may do only what roles allow.
   * @example
   * await cluster.as('bob').patch('cm/settings', { data: { colour: 'blue' } });
   * await cluster.as({ user: 'guest' }).list('secrets'); // throws a 403
   */
  as(who: string | { user: UserOption }): Client;
  /**
   * Makes the next matching request wait until it is released.
   * @example
   * const save = cluster.hold({ verb: 'update', resource: 'configmaps' });
   * await save.reached;
   * await save.release();
   */
  hold(match: Match): Hold;
  /**
   * Makes every matching watch event, and those behind it, wait until it is released. The client's view goes stale.
   * @example
   * const events = cluster.holdEvents({ resource: 'configmaps', name: 'settings' });
   * await cluster.patch('cm/settings', { data: { colour: 'blue' } });
   * events.release();
   */
  holdEvents(match: Match): EventHold;
  /**
   * The latest 2,000 requests of the code under test, in the order of their answers.
   * @example expect(cluster.requests.filter(({ verb }) => verb === 'delete')).toEqual([]);
   */
  readonly requests: AnsweredRequest[];
  /**
   * The first matching request that no earlier `waitFor` gave, whether it was answered before this call or after.
   * It rejects after `timeout` milliseconds, if that is given, or when the cluster stops.
   * @example const { body, status } = await cluster.waitFor({ verb: 'patch', resource: 'deployments/scale' });
   */
  waitFor(match: Match, options?: { timeout?: number }): Promise<AnsweredRequest>;
  /**
   * Answers requests for a path in the server's place. In a string, `*` stands for any text.
   * @example cluster.route('/api/v1/namespaces/shop/services/web/proxy/*', () => Response.json({ healthy: true }));
   */
  route(path: string | RegExp, handler: RouteHandler): Rule;
  /**
   * Answers in place of the webhook with this name, or of the conversion webhook of the definition with this name. The
   * configuration is an object of the cluster as usual, unless `options` are given to make one.
   * @example
   * const patch = [{ op: 'add', path: '/metadata/labels', value: { mesh: 'on' } }];
   * cluster.webhook('inject.example.com', () => ({ allowed: true, patch }), { for: 'pods' });
   */
  webhook(name: string, handler: WebhookHandler, options?: WebhookOptions): Rule;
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
  /**
   * Resolves when the controllers have nothing left to do but wait for the clock.
   * @example
   * await cluster.patch('deploy/web/scale', { spec: { replicas: 3 } });
   * await cluster.settled();
   */
  settled(): Promise<void>;
  /**
   * Pauses and steps the controllers, so that a test can look at work that is half done.
   * @example await cluster.controllers.stepUntil(async () => (await cluster.list('pods')).length === 2);
   */
  readonly controllers: Controllers;
  /**
   * Moves the cluster's clock on. Unless they are paused, the controllers act at each moment that falls due on the way.
   * @example await cluster.advanceClock(10 * 60_000); // past a rollout's deadline
   */
  advanceClock(ms: number): Promise<void>;
  /**
   * Chooses what becomes of matching pods, present and future. The newest rule wins.
   * @example cluster.setPodFate({ image: 'web:2' }, 'crash');
   */
  setPodFate(pods: PodChoice, fate: PodFate): Rule;
  /**
   * Adds lines to the log of a pod, or of every started pod of a workload: that of its first container by default.
   * @example cluster.writeLog('deploy/web', 'listening on :8080');
   */
  writeLog(target: string, text: string, options?: TargetOptions & { container?: string; previous?: boolean }): void;
  /**
   * Says what a pod, or each present pod of a workload, uses. metrics.k8s.io serves it, and autoscalers act on it.
   * @example await cluster.setUsage('deploy/web', { cpu: '400m', memory: '128Mi' });
   */
  setUsage(
    target: string,
    usage: { cpu?: string | number; memory?: string | number },
    options?: TargetOptions & { container?: string },
  ): Promise<void>;
  /** Ends every open watch and followed log, as a restarted proxy would. */
  dropWatches(): void;
  /** Forgets the history, so that a watch or a page from an earlier resourceVersion gets 410. */
  compact(): void;
  /**
   * A link that shows the requests so far on the timeline of the playground at `playgroundUrl`. The values of Secrets
   * and tokens become placeholders, unless `keepSecrets` is true.
   */
  link(playgroundUrl?: string, options?: { keepSecrets?: boolean }): Promise<string>;
  /** Ends its watches, holds, delays and controllers. Calling it again does nothing. */
  readonly stop: () => void;
}

/** What the server sends. An admission webhook gets the first group of fields, and a conversion webhook the second. */
export interface WebhookReview {
  kind: 'AdmissionReview' | 'ConversionReview';
  apiVersion: string;
  request: {
    uid: string;

    operation: 'CREATE' | 'UPDATE' | 'DELETE';
    kind: { group: string; version: string; kind: string };
    resource: { group: string; version: string; resource: string };
    subResource?: string;
    name?: string;
    namespace?: string;
    userInfo: { username: string; groups: string[] };
    /** `null` for a DELETE. */
    object: KubeObject;
    oldObject: KubeObject | null;
    dryRun: boolean;

    desiredAPIVersion: string;
    objects: KubeObject[];
  };
}

export type WebhookResponse =
  | {
      allowed: boolean;
      status?: { code?: number; message?: string; reason?: string };
      warnings?: string[];
      /** JSON patch operations. */
      patch?: { op: string; path: string; from?: string; value?: unknown }[];
    }
  | { convertedObjects: object[] };

/** Gives the response alone, or the whole review that an HTTP handler would answer with. Throwing fails the call. */
export type WebhookHandler = (
  review: WebhookReview,
) => WebhookResponse | { response: object } | Promise<WebhookResponse | { response: object }>;

export interface WebhookOptions {
  /** Makes the configuration too, for these resources, such as `pods` or `deployments/scale`. */
  for: string | readonly string[];
  /** CREATE and UPDATE by default. */
  operations?: readonly ('CREATE' | 'UPDATE' | 'DELETE')[];
  /** `mutating` by default. */
  type?: 'mutating' | 'validating';
}
