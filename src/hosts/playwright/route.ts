// Answers a browser's API requests from a host, through Playwright's own interception.
import { randomUUID } from 'node:crypto';
import type { BrowserContext, Request, Route } from '@playwright/test';
import { respond } from '../cluster/fetch.ts';
import { eventLines } from '../cluster/follow.ts';
import type { Host } from '../cluster/host.ts';
import { Lifetime } from '../cluster/lifetime.ts';
import type { ApiPrefix } from '../cluster/prefix.ts';
import type { Reply } from '../cluster/replies.ts';
import { watchOverSocket } from '../cluster/socket-watch.ts';
import { listen } from '../node/listen.ts';
import { sendStream } from '../node/respond.ts';

/** The browser's lane on the timeline. */
const CLIENT = 'app';

/**
 * Playwright cannot fulfil a request with a stream, so a watch is handed over to a real port. Each gets its own,
 * because a browser opens only six connections to one.
 */
async function handOver(
  route: Route,
  { headers, events }: Required<Pick<Reply, 'headers' | 'events'>>,
  lifetime: Lifetime,
) {
  const path = `/${randomUUID()}`;
  const listener = await listen(
    async (request, response) => {
      if (request.url !== path) return void response.writeHead(404).end();
      response.on('close', lifetime.end);
      await sendStream(response, headers, eventLines(events), lifetime);
    },
    { allowHosts: ['*'], allowOrigins: ['*'] },
  );
  lifetime.onEnd(() => void listener.stop());
  const url = listener.url + path;
  // A page cannot see a changed URL, but the change must keep the protocol. From HTTPS it takes a redirect.
  if (route.request().url().startsWith('http:')) await route.continue({ url });
  else await route.fulfill({ status: 307, headers: { location: url } });
}

export async function routeApi(context: BrowserContext, host: Host, prefix: ApiPrefix): Promise<void> {
  const inFlight = new WeakMap<Request, Lifetime>();
  context.on('requestfailed', (request) => inFlight.get(request)?.end());

  await context.route(prefix.pattern, async (route, request) => {
    const lifetime = new Lifetime(host.lifetime);
    inFlight.set(request, lifetime);
    const body = request.postDataBuffer() ?? undefined;
    const sent = { method: request.method(), path: prefix.strip(request.url()), headers: request.headers(), body };
    const reply = await host.send(sent, { lifetime, client: CLIENT });
    if (reply?.events) return handOver(route, { headers: reply.headers, events: reply.events }, lifetime);
    lifetime.end();
    return reply ? route.fulfill({ status: reply.status, headers: reply.headers, body: reply.body }) : route.abort();
  });

  await context.routeWebSocket(prefix.pattern, (socket) => {
    const path = prefix.strip(socket.url());
    void watchOverSocket(
      (signal) => respond(host, new globalThis.Request('http://kuberace', { signal }), path, CLIENT),
      {
        send: (message) => socket.send(message),
        close: (code, reason) => void socket.close({ code, reason }),
        onClose: (listener) => socket.onClose(listener),
      },
    );
  });
}
