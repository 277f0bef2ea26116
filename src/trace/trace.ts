// What happened in a run, as plain data that survives `structuredClone`. Requests and moves refer to each other by index.
import type { ApiRequest, ApiResponse, Change, Denial, KubeObject, ObjectRef, WatchEvent } from '../apiserver/index.ts';
import type { PreparedRequest } from '../client/request.ts';
import type { JsonObject } from '../json/json.ts';
import type { SourcePath } from '../text/error.ts';
import type { TracedCommand } from './commands.ts';

export interface Lane {
  readonly name: string;
  readonly kind: 'client' | 'controller' | 'server';
}

/** An object that some request named or changed. */
export interface TracedObject {
  readonly key: string;
  readonly ref: ObjectRef;
  /** Such as `configmap/counter`. */
  readonly label: string;
  /** As it was before the first move, if it existed. */
  readonly initial?: KubeObject;
}

/** The steps of a request inside the server. A request that writes nothing is a single `answer`. A `call` asks a webhook. */
export type ServerStep = 'wait' | 'read' | 'call' | 'miss' | 'store' | 'answer';

export type MoveKind =
  | ServerStep
  /** A read answered by the client's own cache. */
  | 'cache'
  /** A watch event reaches its client, or a cache lists again. */
  | 'deliver'
  /** A `wait`, a back-off, a loop's pause or a requeue ends. */
  | 'timer'
  /** A signal is sent, closed or received, or a value is shared. */
  | 'signal'
  | 'fault'
  | 'panic';

/** How far a cache or a watch is behind the server. */
export interface Lag {
  readonly client: string;
  readonly stream: string;
  /** Events that it has yet to receive. */
  readonly behind: number;
  /** The revision that it has reached. */
  readonly revision: number;
}

export interface Move {
  readonly lane: string;
  readonly kind: MoveKind;
  /** The order entry that makes exactly this move. */
  readonly entry: string;
  /** A few words for a move that is not a step of a request, or for a webhook's answer. */
  readonly text?: string;
  readonly request?: number;
  readonly changes: readonly Change[];
  /** The clock after the move, in milliseconds since 1970. */
  readonly now: number;
  /** The request that holds the write lock after the move, and those that wait for it. */
  readonly lock?: number;
  readonly waiting: readonly number[];
  readonly fault?: FaultKind;
  readonly event?: WatchEvent;
  /** Every cache and open watch, after the move. */
  readonly lag: readonly Lag[];
}

export interface LostField {
  /** Such as `data.count`. */
  readonly path: string;
  /** Each as JSON text, or absent. */
  readonly read?: string;
  readonly overwritten?: string;
  readonly written?: string;
}

/** A request, and what it is about. */
export interface DescribedRequest extends PreparedRequest {
  /** Such as `configmap/counter`, `deployment/web/scale` or `pods`. */
  readonly label: string;
  /** Absent for a path that names no resource. The name is empty for a collection. */
  readonly ref?: ObjectRef;
  readonly subresource?: string;
  /** The requests with which its controller then recorded Events, in the same move. */
  readonly events?: readonly ApiRequest[];
  /** It asks whether the object exists, so a 404 is an answer like any other. */
  readonly isProbe?: boolean;
}

export interface TracedRequest extends DescribedRequest, Pick<Exchange, 'isPartial'> {
  readonly index: number;
  readonly client: string;
  /** The key of its `TracedObject`, if it is about one object. */
  readonly object?: string;
  readonly step?: SourcePath;
  /** Counted from 1 inside a `retry`. */
  readonly attempt: number;
  /** Absent while it is in flight. */
  readonly response?: ApiResponse;
  /** The resourceVersions in the request's and the response's body. */
  readonly sentVersion?: string;
  readonly version?: string;
  /** The earlier request whose answer it was computed from. */
  readonly basis?: number;
  /** It never reached the server: the client's cache answered. */
  readonly cached?: boolean;
  /** With `lost-response`, `response` is the answer that the client never saw. */
  readonly fault?: FaultKind;
  /** What the server answered, where a fault has put another `response` in its place. */
  readonly unaltered?: ApiResponse;
  /** Its moves, in order. */
  readonly moves: readonly number[];
  /** What the server read, and what was stored just before the request's last move. */
  readonly seen?: KubeObject;
  readonly current?: KubeObject;
  readonly changes: readonly Change[];
  /** Set when it is a lost update. `read` is the stale object that it was computed from. */
  readonly lostUpdate?: { readonly read: KubeObject; readonly fields: readonly LostField[] };
}

export interface Notice {
  readonly message: string;
  /** How many moves came before it. */
  readonly move: number;
  /** `error`: a step could not be carried out, which ended its client. */
  readonly level: 'info' | 'error';
  readonly path?: SourcePath;
}

export interface CheckResult {
  readonly name: string;
  readonly when: 'finally' | 'always';
  readonly expression: string;
  /** `pending` until the run has finished. */
  readonly result: 'holds' | 'fails' | 'pending';
  /** How many moves had been made when it failed. */
  readonly move?: number;
  /** What the expression found, or why it could not be evaluated. */
  readonly detail?: string;
}

export const FINDINGS = {
  'lost-update': 'A lost update',
  'shared-version': 'Two writes with one version',
  'not-serial': 'An outcome that no one-at-a-time order gives',
  'never-ends': 'A client that never ends',
  fight: 'A fight over a field',
  panic: 'A controller that panics',
  'step-error': 'A step that cannot be carried out',
} as const;
export type FindingKind = keyof typeof FINDINGS;

export interface Finding {
  readonly kind: FindingKind;
  readonly message: string;
  readonly client?: string;
  readonly request?: number;
}

export interface Leak {
  /** `client:kind`, as `leaks.allow` names it. */
  readonly id: string;
  readonly kind: 'watch' | 'backoff' | 'loop' | 'timer' | 'lock' | 'request';
  readonly client: string;
  readonly message: string;
  readonly step?: SourcePath;
  readonly allowed: boolean;
}

/** `holds` needs more than checks that did not fail: there must be no doubt. */
export type Verdict = 'holds' | 'fails' | 'not-proved';

/** Why checks that did not fail are not proved either. */
export interface Doubt {
  readonly kind:
    | 'step-error'
    | 'never-sent'
    | 'missing-namespace'
    | 'limit'
    | 'rounds'
    | 'never-settles'
    | 'budget'
    | 'real-server';
  /** The reason, and what to change. */
  readonly message: string;
  readonly path?: SourcePath;
  readonly line?: number;
}

export function verdictOf(hasFailed: boolean, doubts: readonly Doubt[]): Verdict {
  if (hasFailed) return 'fails';
  return doubts.length > 0 ? 'not-proved' : 'holds';
}

export interface Trace {
  readonly lanes: readonly Lane[];
  readonly objects: readonly TracedObject[];
  readonly moves: readonly Move[];
  readonly requests: readonly TracedRequest[];
  /** Its kubectl commands, in the order in which they started. */
  readonly commands?: readonly TracedCommand[];
  /** The order that was taken. Running it again gives the same moves. */
  readonly order: readonly string[];
  readonly notices: readonly Notice[];
  readonly checks: readonly CheckResult[];
  readonly findings: readonly Finding[];
  readonly leaks: readonly Leak[];
  /** These two are absent for a recording, which has no checks. */
  readonly verdict?: Verdict;
  readonly doubts?: readonly Doubt[];
  /** False when only a prefix was run. */
  readonly finished: boolean;
  /** The entries that could come next. */
  readonly next: readonly string[];
}

/** A whole request that came from outside a scenario: a console, a real client, an audit log. */
export interface Exchange {
  /** By default the field manager, or the user agent up to its first slash. */
  readonly client?: string;
  /** Who the server took the sender to be, where the request said. */
  readonly user?: string;
  readonly request: ApiRequest;
  readonly response: ApiResponse;
  readonly changes?: readonly Change[];
  /** When it was answered, and when it arrived, in milliseconds since 1970. */
  readonly now: number;
  readonly started?: number;
  /** It comes from a log that leaves out the answer's body, and perhaps the request's. */
  readonly isPartial?: boolean;
  /** `injected`: a test gave this response in the server's place. `lost-response`: the client never got it. */
  readonly fault?: 'injected' | 'lost-response';
}

/** The version of an object that is known to exist, but that a recording does not show. */
export const UNKNOWN_VERSION = '?';

/** Of an object that a recording does not show, at most the version is known. Anything that was really stored has a uid. */
export const isUnknown = (object: KubeObject | undefined) =>
  !!object &&
  (object.metadata.resourceVersion === UNKNOWN_VERSION || Object.keys(object.metadata).every(isKnownFromAPath));

const isKnownFromAPath = (field: string) => ['name', 'namespace', 'resourceVersion'].includes(field);

export interface Explanation {
  readonly tone: 'ok' | 'refused' | 'warning' | 'pending';
  readonly headline: string;
  /** Sentences, in reading order. */
  readonly details: readonly string[];
  /** What to do about it. */
  readonly advice?: string;
  /** The manifests that the advice speaks of, which would let the request through. */
  readonly remedy?: readonly JsonObject[];
  /** The policy or the webhook that refused it. */
  readonly denial?: Denial;
  /** The request whose write made this one stale, or was lost to it. */
  readonly culprit?: number;
  /** The object that the request was computed from, what was stored when it arrived, and what it left. */
  readonly read?: KubeObject;
  readonly current?: KubeObject;
  readonly stored?: KubeObject;
  /** The fields that a 422 or an apply conflict names. */
  readonly fields: readonly { readonly path: string; readonly message: string }[];
}

/** The faults that have a name. Any status from 400 to 599 is one too. */
export const FAULTS = [
  'lost-response',
  'dropped-watch',
  'compaction',
  'resync',
  'shuffled-list',
  'stop',
  'restart',
  'stale-restart',
] as const;

/** `503` turns a request away. `503-stored` carries a write out, and then answers 503. */
export type FaultKind = (typeof FAULTS)[number] | `${number}` | `${number}-stored`;

/** The status that a fault answers with, if it is of that sort. */
export const injectedStatus = (fault: string | undefined) =>
  /^[45]\d\d(-stored)?$/.test(fault ?? '') ? Number(fault?.slice(0, 3)) : undefined;

/** The status that a client sees when no response reaches it. */
export const NO_RESPONSE = 0;

/** The lane of moves that belong to no client, such as a compaction. */
export const SERVER = 'server';

export const isRefused = ({ response, isProbe }: TracedRequest) =>
  response !== undefined && response.status >= 400 && !(isProbe && response.status === 404);
