import type { ApiResponse } from '../../apiserver/index.ts';
import type { MessageStream } from '../streams/messages.ts';

/** A response as a host sends it. */
export interface Reply extends ApiResponse {
  /** In place of the body, if it goes on. */
  readonly stream?: MessageStream;
  /** In place of the body, from a custom route, whose answer need not be text. */
  readonly bytes?: Uint8Array<ArrayBuffer>;
}
