// A cluster behind one prefix, and how it answers a browser's requests, wherever they were intercepted.
import type { Route, WebSocketRoute } from '@playwright/test';
import type { User } from '../../apiserver/index.ts';
import { equal } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import type { Host } from '../cluster/host.ts';
import type { ApiPrefix } from '../cluster/prefix.ts';
import { answerSocket, type Frame } from '../cluster/sockets.ts';
import { Lifetime } from '../streams/lifetime.ts';
import { chunksOf } from '../streams/messages.ts';
import type { PageStreams } from './page-streams.ts';

export interface BrowserRequest {
  readonly method: string;
  readonly url: string;
  /** Names are lower case. */
  readonly headers: Record<string, string>;
  readonly body?: Uint8Array | string;
}

export interface BrowserAnswer {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: Buffer;
}

/** What a test's own route handler may change about a request. */
export type Overrides = Parameters<Route['continue']>[0];

/** The browser's lane on the timeline. */
const CLIENT = 'app';

const lowerCased = (headers: Record<string, string>) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

export function requestOf(route: Route, { method, url, headers, postData }: Overrides = {}): BrowserRequest {
  const request = route.request();
  const given: unknown = postData ?? request.postDataBuffer() ?? undefined;
  const isBody = given === undefined || typeof given === 'string' || given instanceof Uint8Array;
  return {
    method: method ?? request.method(),
    url: url ?? request.url(),
    headers: lowerCased(headers ?? request.headers()),
    body: isBody ? given : printJson(given),
  };
}

async function firstOf(chunks: AsyncIterable<string>): Promise<string> {
  for await (const chunk of chunks) return chunk;
  return '';
}

export class Mount {
  readonly host: Host;
  readonly prefix: ApiPrefix;
  /** The administrator, if there is none. */
  readonly user: User | undefined;

  constructor(host: Host, prefix: ApiPrefix, user?: User) {
    this.user = user;
    this.host = host;
    this.prefix = prefix;
  }

  takes(url: string): boolean {
    return this.prefix.pattern.test(url);
  }

  /** Whether it makes no difference which of the two answers. */
  isLike(other: Mount): boolean {
    return other.host === this.host && equal(other.user, this.user);
  }

  /** There is no answer if `sender` ends, or the cluster stops, first. Only with `streams` can an answer go on. */
  async answer(sent: BrowserRequest, sender: Lifetime, streams?: PageStreams): Promise<BrowserAnswer | undefined> {
    const { method, url, headers, body } = sent;
    const lifetime = new Lifetime(this.host.lifetime, sender);
    const request = { method, path: this.prefix.strip(url), headers, body };
    const reply = await this.host.send(request, { lifetime, client: CLIENT, user: this.user });
    if (!reply) return undefined;
    const chunks = reply.stream && chunksOf(reply.stream);
    const ticket = chunks && streams?.ticketFor(headers, reply.headers, chunks, lifetime);
    if (ticket) return ticket;
    // A watch from XMLHttpRequest or a worker ends after its first events. A server may do that, and clients resume.
    const content = reply.bytes ?? (chunks ? await firstOf(chunks) : reply.body);
    lifetime.end();
    return { status: reply.status, headers: reply.headers, body: Buffer.from(content) };
  }

  answerSocket(socket: WebSocketRoute): void {
    const intercepted = {
      // Older releases of Playwright do not tell.
      protocols: socket.protocols?.() ?? [],
      send: (message: Frame) => socket.send(typeof message === 'string' ? message : Buffer.from(message)),
      close: (code: number, reason?: string) => void socket.close({ code, reason }),
      onClose: (listener: () => void) => socket.onClose(listener),
    };
    void answerSocket(this.host, this.prefix.strip(socket.url()), intercepted, { client: CLIENT, user: this.user });
  }
}
