import type { ApiResponse, Refusal, WatchEvent } from '../../apiserver/index.ts';

/** A response, with its events if it opened a watch. */
export interface Reply extends ApiResponse {
  readonly events?: AsyncIterable<WatchEvent[]>;
}

export function refuse(refusal: Refusal, headers?: Record<string, string>): Reply {
  const body = JSON.stringify(refusal.toStatus());
  return { status: refusal.code, headers: { 'content-type': 'application/json', ...headers }, body };
}
