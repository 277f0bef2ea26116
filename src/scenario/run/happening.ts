import type { ApiResponse, Change, KubeObject, WatchEvent } from '../../apiserver/index.ts';
import type { FaultKind } from '../format/scenario.ts';
import type { MoveKind, TracedRequest } from '../trace/trace.ts';
import type { Sent } from './world.ts';

/** What one move did. A run records it, and a search throws it away. */
export interface Happening {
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
