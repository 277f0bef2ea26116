/**
 * The server refused a call made through a cluster's `get`, `put`, `patch` and so on.
 * @example
 * const error = await cluster.put(stale).catch((error) => error);
 * error instanceof StatusError && error.code === 409 && error.reason === 'Conflict';
 */
export class StatusError extends Error {
  override readonly name = 'StatusError';
  /** The HTTP status. */
  readonly code: number;
  /** Such as `Conflict` or `NotFound`. */
  readonly reason: string;

  constructor({ code, reason = '', message }: { code: number; reason?: string; message: string }) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}
