// Playwright cannot fulfil a request with a stream, and browsers keep most pages from reaching a loopback port that
// could. So a watch is fulfilled with a ticket, and a wrapper around the page's `fetch` draws the events with that.
import type { BrowserContext } from '@playwright/test';
import { printJson } from '../../json/text.ts';
import type { Lifetime } from '../streams/lifetime.ts';
import type { BrowserAnswer } from './mount.ts';

const NAMES = {
  /** The request header by which the wrapper says that it is there. */
  header: 'x-kuberace-stream',
  ticketType: 'application/x-kuberace-ticket',
  binding: '__kuberaceStream',
};

type Binding = (ticket: string, action: 'read' | 'close') => Promise<string | undefined>;

/** Runs in the page, so it can use nothing from this module. */
function wrapFetch({ header, ticketType, binding, apiPattern }: typeof NAMES & { apiPattern: string }): void {
  const { fetch } = globalThis;
  const draw: Binding = (...args) => (Reflect.get(globalThis, binding) as Binding)(...args);

  globalThis.fetch = async (input, init) => {
    const url = input instanceof Request ? input.url : String(input);
    if (!/watch|follow/.test(url) || !new RegExp(apiPattern).test(new URL(url, document.baseURI).href))
      return fetch(input, init);
    const request = new Request(input, init);
    request.headers.set(header, 'true');
    const response = await fetch(request);
    if (response.headers.get('content-type') !== ticketType) return response;

    const { ticket, headers } = (await response.json()) as { ticket: string; headers: Record<string, string> };
    const close = () => void draw(ticket, 'close');
    request.signal.addEventListener('abort', close);
    const body = new ReadableStream({
      async pull(stream) {
        const lines = await draw(ticket, 'read');
        request.signal.throwIfAborted();
        if (lines === undefined) stream.close();
        else stream.enqueue(new TextEncoder().encode(lines));
      },
      cancel: close,
    });
    return new Response(body, { statusText: 'OK', headers });
  };
}

export class PageStreams {
  readonly #open = new Map<string, { lines: AsyncIterator<string, undefined>; lifetime: Lifetime }>();
  #exposed: Promise<unknown> | undefined;

  async install(context: BrowserContext, apiPattern: RegExp): Promise<void> {
    const draw: Binding = async (ticket, action) => {
      const stream = this.#open.get(ticket);
      if (action === 'read') return (await stream?.lines.next())?.value;
      stream?.lifetime.end();
      return undefined;
    };
    await (this.#exposed ??= context.exposeFunction(NAMES.binding, draw));
    await context.addInitScript(wrapFetch, { ...NAMES, apiPattern: apiPattern.source });
  }

  /** What to fulfil a watch with, if it came through the wrapper. */
  ticketFor(
    sent: Record<string, string>,
    headers: Record<string, string>,
    lines: AsyncIterable<string>,
    lifetime: Lifetime,
  ): BrowserAnswer | undefined {
    if (!sent[NAMES.header]) return undefined;
    const ticket = crypto.randomUUID();
    this.#open.set(ticket, { lines: lines[Symbol.asyncIterator](), lifetime });
    lifetime.onEnd(() => this.#open.delete(ticket));
    return {
      status: 200,
      headers: { 'content-type': NAMES.ticketType },
      body: Buffer.from(printJson({ ticket, headers })),
    };
  }
}
