// Answers a browser's API requests from a host, through Playwright's own interception.
import type { BrowserContext, Request as PageRequest } from '@playwright/test';
import { respond } from '../cluster/fetch.ts';
import { eventLines } from '../streams/pump-watch.ts';
import type { Host } from '../cluster/host.ts';
import { Lifetime } from '../streams/lifetime.ts';
import type { ApiPrefix } from '../cluster/prefix.ts';
import { watchOverSocket } from '../cluster/socket-watch.ts';
import { PageStreams } from './page-streams.ts';

/** The browser's lane on the timeline. */
const CLIENT = 'app';

async function firstOf(chunks: AsyncIterable<string>): Promise<string> {
  for await (const chunk of chunks) return chunk;
  return '';
}

export async function routeApi(context: BrowserContext, host: Host, prefix: ApiPrefix): Promise<void> {
  const streams = new PageStreams();
  await streams.install(context, prefix.pattern);
  const inFlight = new WeakMap<PageRequest, Lifetime>();
  context.on('requestfailed', (request) => inFlight.get(request)?.end());

  await context.route(prefix.pattern, async (route, request) => {
    const lifetime = new Lifetime(host.lifetime);
    inFlight.set(request, lifetime);
    const [method, path, headers] = [request.method(), prefix.strip(request.url()), request.headers()];
    const reply = await host.send(
      { method, path, headers, body: request.postDataBuffer() ?? undefined },
      { lifetime, client: CLIENT },
    );
    if (!reply) return route.abort();
    const lines = reply.events && eventLines(reply.events);
    const ticket = lines && streams.ticketFor(headers, lines, lifetime);
    if (ticket) return route.fulfill(ticket);
    // A watch from XMLHttpRequest or a worker ends after its first events. A server may do that, and clients resume.
    const body = lines ? await firstOf(lines) : reply.body;
    lifetime.end();
    return route.fulfill({ status: reply.status, headers: reply.headers, body });
  });

  await context.routeWebSocket(prefix.pattern, (socket) => {
    const open = (signal: AbortSignal) =>
      respond(host, new Request('http://kuberace', { signal }), prefix.strip(socket.url()), CLIENT);
    void watchOverSocket(open, {
      send: (message) => socket.send(message),
      close: (code, reason) => void socket.close({ code, reason }),
      onClose: (listener) => socket.onClose(listener),
    });
  });
}
