// The API with the live timeline beside it: the page under /ui/, and the requests that it draws at /feed.
import { printJson } from '../../json/text.ts';
import type { Host } from '../cluster/host.ts';
import type { FeedMessage } from '../cluster/request-log.ts';
import { serveApi } from './api.ts';
import type { Handler } from './listen.ts';
import { sendStream } from './respond.ts';
import { serveSite } from './site.ts';

const BASE = '/ui/';
export const LIVE_PATH = `${BASE}#/live`;

async function* serverSentEvents(messages: AsyncIterable<FeedMessage>): AsyncIterable<string> {
  for await (const message of messages) yield `data: ${printJson(message)}\n\n`;
}

export function serveApiAndTimeline(host: Host, siteDirectory: string): Handler {
  const api = serveApi(host);
  const site = serveSite(siteDirectory, BASE);
  return async (request, response, lifetime) => {
    const { url = '', headers } = request;
    if (url.startsWith(BASE)) return site(request, response, lifetime);
    if (url === '/feed') {
      const events = serverSentEvents(host.log.feed(lifetime));
      return sendStream(response, { 'content-type': 'text/event-stream' }, events, lifetime);
    }
    const isVisit = url === '/ui' || (url === '/' && headers.accept?.includes('text/html'));
    return isVisit ? void response.writeHead(302, { location: LIVE_PATH }).end() : api(request, response, lifetime);
  };
}
