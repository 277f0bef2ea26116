// Keeps one browser context's Kubernetes requests with its clusters, through Playwright's own interception.
import type { BrowserContext, Page, Request, Response, Route } from '@playwright/test';
import { Lifetime } from '../streams/lifetime.ts';
import { reportEscape, reportEscapedSocket } from './escapes.ts';
import { type Mount, type Overrides, requestOf } from './mount.ts';
import { guardOwnRoutes } from './own-routes.ts';
import { PageStreams } from './page-streams.ts';

export class ContextRoutes {
  readonly context: BrowserContext;
  /** By pattern. A mount outlasts its cluster, and then aborts whatever it takes. */
  readonly #mounts = new Map<string, Mount>();
  readonly #streams = new PageStreams();
  readonly #inFlight = new WeakMap<Request, Lifetime>();
  readonly #open = new Lifetime();

  constructor(context: BrowserContext) {
    this.context = context;
    context.on('close', this.#open.end);
    context.on('requestfailed', (request) => this.#inFlight.get(request)?.end());
    context.on('response', (response) => void this.#checkSource(response));
    context.on('page', (page) => this.#guardPage(page));
    for (const page of context.pages()) this.#guardPage(page);
    guardOwnRoutes(context, this);

    const unrouteAll = context.unrouteAll.bind(context);
    context.unrouteAll = async (options) => {
      const removal = unrouteAll(options);
      await Promise.all([removal, ...[...this.#mounts.values()].map(({ prefix }) => this.#route(prefix.pattern))]);
    };
  }

  mountFor(url: string): Mount | undefined {
    return [...this.#mounts.values()].findLast((mount) => mount.takes(url));
  }

  /** It replaces any mount with the same prefix. */
  async add(mount: Mount): Promise<void> {
    const { pattern } = mount.prefix;
    const isRouted = this.#mounts.has(pattern.source);
    this.#mounts.set(pattern.source, mount);
    if (isRouted) return;
    await this.#streams.install(this.context, pattern);
    await this.#route(pattern);
    await this.context.routeWebSocket(pattern, (socket) => this.mountFor(socket.url())?.answerSocket(socket));
  }

  /** Answers a request that one of the mounts takes. */
  async answer(route: Route, overrides?: Overrides): Promise<void> {
    const lifetime = new Lifetime(this.#open);
    this.#inFlight.set(route.request(), lifetime);
    const request = requestOf(route, overrides);
    const answer = await this.mountFor(request.url)?.answer(request, lifetime, this.#streams);
    await (answer ? route.fulfill(answer) : route.abort());
  }

  async #route(pattern: RegExp): Promise<void> {
    await this.context.route(pattern, (route) => this.answer(route));
  }

  #guardPage(page: Page): void {
    guardOwnRoutes(page, this);
    // An intercepted WebSocket is never opened, so this hears only of those that Playwright cannot intercept.
    page.on('websocket', (socket) => {
      if (this.mountFor(socket.url())) reportEscapedSocket(socket.url());
    });
  }

  /** An answer that came from an address was not the cluster's. */
  async #checkSource(response: Response): Promise<void> {
    const request = response.request();
    if (!this.mountFor(request.url()) || this.#inFlight.has(request) || response.fromServiceWorker()) return;
    const address = await response.serverAddr().catch(() => null);
    if (address?.port) reportEscape(request.method(), request.url());
  }
}
