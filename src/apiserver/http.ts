import type { CallOutReply } from './call-out.ts';
import type { JsonObject } from '../json/json.ts';
import type { Presentation } from './accept.ts';
import type { Note } from './notes.ts';
import type { KubeObject, ObjectRef } from './object.ts';
import type { Selection } from './selectors/selection.ts';
import type { Change } from './store/history.ts';
import type { User } from './user.ts';

/** An HTTP request as plain data. */
export interface ApiRequest {
  readonly method: string;
  /** The path and the query, such as `/api/v1/namespaces/default/pods?limit=5`. */
  readonly path: string;
  /** Names are lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Text, or bytes as they came off the wire. */
  readonly body?: string | Uint8Array;
  /**
   * In place of the JSON body of a POST or a PUT, from a client in this process. It is within the limits on size and
   * depth, and nobody changes it. The answer may then be a `value` too.
   */
  readonly value?: JsonObject;
  /** Who sends it, where the host knows that without a token. With neither, it is the administrator. */
  readonly user?: User;
}

/** An HTTP response as plain data. */
export interface ApiResponse {
  readonly status: number;
  /** Names are lower case. Several `warning` headers are joined with a comma. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** In place of a JSON body. It shares parts with the store, so a client gets a copy. */
  readonly value?: object;
  /** Set when the request opened a watch. The body is then empty, and `pollWatch` gives the events. */
  readonly watch?: Watch;
  readonly notes?: readonly Note[];
  /** Set when the body is a container's log. */
  readonly log?: OpenLog;
}

export interface OpenLog {
  readonly ref: ObjectRef;
  readonly container: string;
  readonly options: LogOptions;
}

export interface LogOptions {
  readonly follow: boolean;
  readonly previous: boolean;
  readonly timestamps: boolean;
  /** Milliseconds since 1970. */
  readonly since?: number;
  readonly tailLines?: number;
  readonly limitBytes?: number;
}

/** The real server's limit. */
export const MAX_BODY_BYTES = 3 * 1024 * 1024;

export interface WatchEvent {
  readonly type: Change['type'] | 'BOOKMARK' | 'ERROR';
  /** Frozen in part. An ERROR carries a Status. */
  readonly object: KubeObject;
}

/** A cursor into the store's history. Whoever holds it asks for the events since, so nothing is left running. */
export interface Watch {
  readonly apiVersion: string;
  readonly kind: string;
  readonly ref: ObjectRef;
  readonly selection: Selection;
  readonly presentation: Presentation;
  /** Changes up to this revision have been delivered, or are in `pending`. */
  readonly revision: number;
  /** The initial events that are still to be delivered. */
  readonly pending: readonly WatchEvent[];
  /** What conversion webhooks have said of the next change. */
  readonly replies?: Readonly<Record<string, CallOutReply>>;
  readonly bookmarks: boolean;
  readonly timeoutSeconds?: number;
}
