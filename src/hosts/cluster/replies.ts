import type { ApiResponse, WatchEvent } from '../../apiserver/index.ts';

/** A response, with its events if it opened a watch. */
export interface Reply extends ApiResponse {
  readonly events?: AsyncIterable<WatchEvent[]>;
}
