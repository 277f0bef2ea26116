// Lets `fetch('api/v1/…')` reach the tab's cluster. A bare request says neither whose it is nor whether the browser
// has sent it before, and cannot reach a server in the page at all.
import { HEADER } from '../service-worker/protocol.ts';
import { followWatch } from './follow-watch.ts';
import { randomId } from './ids.ts';
import type { Outgoing } from './transport.ts';

const API_ROUTE = /^(api|apis|version|healthz|livez|readyz)(\/|$)/;

/** Also takes `/api/v1/…` on a site under a sub-path, since that is how the Kubernetes documentation spells it. */
function routeOf(input: RequestInfo | URL, site: URL): string | undefined {
  const address = input instanceof Request ? input.url : input;
  if (!URL.canParse(address, site)) return undefined;
  const { origin, pathname, search } = new URL(address, site);
  const route = pathname.slice(pathname.startsWith(site.pathname) ? site.pathname.length : 1);
  return origin === site.origin && API_ROUTE.test(route) ? route + search : undefined;
}

interface ConsoleTarget {
  /** Gives the run that it was sent to. */
  send(outgoing: Outgoing): Promise<{ response: Response; run: string }>;
  sendTo(run: string, outgoing: Outgoing): Promise<Response>;
}

export function interceptFetch(site: URL, cluster: ConsoleTarget): void {
  const browsersFetch = fetch.bind(globalThis);
  globalThis.fetch = async (input, init) => {
    const route = routeOf(input, site);
    if (route === undefined) return browsersFetch(input, init);
    const request = new Request(input, init);
    const { method, signal } = request;
    const body = new Uint8Array(await request.arrayBuffer());
    const headers = {
      ...Object.fromEntries(request.headers),
      [HEADER.request]: `console-${randomId()}`,
      [HEADER.agent]: 'console',
    };
    const outgoing = { method, path: `/${route}`, headers, signal, body };
    const { response, run } = await cluster.send(outgoing);
    if (!response.headers.has(HEADER.watch)) return response;
    const reopen = (delivered: number) =>
      cluster.sendTo(run, { ...outgoing, headers: { ...headers, [HEADER.watch]: String(delivered) } });
    return followWatch(response, reopen, signal);
  };
}
