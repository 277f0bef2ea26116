import type { ApiResponse, Change, KubeObject, WatchEvent } from '../apiserver/index.ts';
import type { Basis } from './lost-update.ts';
import type { DescribedRequest, FaultKind, MoveKind, TracedRequest } from './trace.ts';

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

/** A request on its way, with what the recorder needs besides. */
export interface Sent extends DescribedRequest {
  readonly singular: string;
  readonly bases: readonly Basis[];
  readonly unaltered?: TracedRequest['unaltered'];
}
