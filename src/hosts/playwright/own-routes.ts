// A test's own route handlers come before the cluster's. Where they would go to the network, they get the cluster.
import type { APIResponse, BrowserContext, Page, Request, Route, WebSocketRoute } from '@playwright/test';
import { listen } from '../node/listen.ts';
import { reportBlocked } from './escapes.ts';
import { type Mount, type Overrides, requestOf } from './mount.ts';

interface Mounts {
  mountFor(url: string): Mount | undefined;
  answer(route: Route, overrides?: Overrides): Promise<void>;
}

type RouteHandler = (route: Route, request: Request) => unknown;
type FetchOptions = Parameters<Route['fetch']>[0];

/** Only a real exchange makes an APIResponse, so the answer is served on a port of its own, once. */
async function fetchFrom(
  mount: Mount,
  route: Route,
  fetch: Route['fetch'],
  options: FetchOptions,
): Promise<APIResponse> {
  const request = requestOf(route, options);
  const listener = await listen(async (_, response, lifetime) => {
    const answer = await mount.answer(request, lifetime);
    if (answer) response.writeHead(answer.status, answer.headers).end(answer.body);
    else response.destroy();
  });
  try {
    return await fetch({ timeout: options?.timeout, url: listener.url, method: 'GET', headers: {}, postData: '' });
  } finally {
    await listener.stop();
  }
}

function keepHome(route: Route, mounts: Mounts): void {
  const [proceed, fetch] = [route.continue.bind(route), route.fetch.bind(route)];
  const mountFor = (options?: { url?: string }) => mounts.mountFor(options?.url ?? route.request().url());
  route.continue = (options) => (mountFor(options) ? mounts.answer(route, options) : proceed(options));
  route.fetch = (options) => {
    const mount = mountFor(options);
    return mount ? fetchFrom(mount, route, fetch, options) : fetch(options);
  };
}

function keepSocketHome(socket: WebSocketRoute): void {
  socket.connectToServer = () => {
    const why = 'connectToServer() would reach the real backend';
    reportBlocked(socket.url(), why);
    throw new Error(`${why}. Leave Kubernetes WebSockets to the cluster.`);
  };
}

export function guardOwnRoutes(target: BrowserContext | Page, mounts: Mounts): void {
  const route = target.route.bind(target);
  const unroute = target.unroute.bind(target);
  const routeWebSocket = target.routeWebSocket.bind(target);
  /** `unroute` finds a handler by its identity. */
  const guarded = new WeakMap<RouteHandler, RouteHandler>();
  /** Each handler in a chain of fallbacks gets the same route. */
  const kept = new WeakSet<Route>();

  function guard(handler: RouteHandler): RouteHandler {
    const wrapper: RouteHandler = (intercepted, request) => {
      if (!kept.has(intercepted)) keepHome(intercepted, mounts);
      kept.add(intercepted);
      return handler(intercepted, request);
    };
    if (!guarded.has(handler)) guarded.set(handler, wrapper);
    return guarded.get(handler)!;
  }

  target.route = (url, handler, options) => route(url, guard(handler), options);
  target.unroute = (url: Parameters<Page['route']>[0], handler?: RouteHandler) =>
    unroute(url, handler && (guarded.get(handler) ?? handler));
  target.routeWebSocket = (...[url, handler]: Parameters<BrowserContext['routeWebSocket']>) =>
    routeWebSocket(url, (socket) => {
      if (mounts.mountFor(socket.url())) keepSocketHome(socket);
      return handler(socket);
    });
}
