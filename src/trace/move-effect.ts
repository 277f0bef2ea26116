import type { ApiRequest, ApiResponse, Change, KubeObject, ObjectRef, WatchEvent } from '../apiserver/index.ts';
import type { Verb } from '../client/verbs.ts';
import type { Basis } from './lost-update.ts';
import type { FaultKind, MoveKind, TracedRequest } from './trace.ts';

/** What one move did. A run records it, and a search throws it away. */
export interface MoveEffect {
  readonly kind: MoveKind;
  readonly text?: string;
  readonly changes?: readonly Change[];
  readonly fault?: FaultKind;
  readonly event?: WatchEvent;
  /** Set for each step of a request, with `response` on its last. */
  readonly sent?: Sent;
  readonly response?: ApiResponse;
  readonly seen?: KubeObject;
  readonly current?: KubeObject;
  readonly lostUpdate?: TracedRequest['lostUpdate'];
}

/** A request, and what it is about. */
export interface Sent {
  readonly verb: Verb;
  readonly label: string;
  readonly singular: string;
  readonly ref?: ObjectRef;
  readonly subresource?: string;
  readonly request: ApiRequest;
  readonly bases: readonly Basis[];
  readonly note?: string;
  readonly controller?: string;
}
