// The Kubernetes requests that no cluster could answer. The first of them fails the test that is running.

/** A worker process runs one test at a time. */
let first: Error | undefined;

/** The query may hold a token. */
const withoutQuery = (url: string) => url.replace(/\?.*/, '');

export function reportEscape(method: string, url: string): void {
  first ??= new Error(`A Kubernetes request escaped to the real network: ${method} ${withoutQuery(url)}`);
}

export const reportEscapedSocket = (url: string) =>
  reportEscape('a WebSocket, which cannot be intercepted in a worker, to', url);

export function reportBlocked(url: string, why: string): void {
  first ??= new Error(`A Kubernetes request to ${withoutQuery(url)} was blocked, because ${why}.`);
}

export function takeEscape(): Error | undefined {
  const escape = first;
  first = undefined;
  return escape;
}
