// A test's own answers, for what the server does not have: a service's proxy, an aggregated API.
import type { ApiRequest } from '../../apiserver/index.ts';
import type { RouteHandler, Rule } from '../types.ts';
import { checkValue } from './options.ts';
import { literal } from './prefix.ts';
import type { Reply } from './replies.ts';

const isPath = (path: unknown) => path instanceof RegExp || (typeof path === 'string' && /^\/[^?]*$/.test(path));

function asFetchRequest({ method, path, headers, body }: ApiRequest): Request {
  const content = method === 'GET' || method === 'HEAD' ? undefined : (body as BodyInit | undefined);
  return new Request(`http://kuberace${path}`, { method, headers, body: content });
}

async function asReply(response: Response): Promise<Reply> {
  const bytes = new Uint8Array(await response.arrayBuffer());
  // These describe how the answer travelled, if the handler fetched it from elsewhere.
  const headers = [...response.headers].filter(([name]) => !/^(content-length|\w+-encoding)$/.test(name));
  return {
    status: response.status,
    headers: Object.fromEntries(headers),
    body: new TextDecoder().decode(bytes),
    bytes,
  };
}

export class CustomRoutes {
  /** Newest first. */
  #routes: { pattern: RegExp; handler: RouteHandler }[] = [];

  get isEmpty(): boolean {
    return this.#routes.length === 0;
  }

  add(path: string | RegExp, handler: RouteHandler): Rule {
    checkValue('route', path, ['a path that starts with / and has no query, or a RegExp', isPath]);
    checkValue("A route's handler", handler, ['a function', (given) => typeof given === 'function']);
    const pattern = typeof path === 'string' ? new RegExp(`^${path.split('*').map(literal).join('.*')}$`) : path;
    const route = { pattern, handler };
    this.#routes = [route, ...this.#routes];
    return { remove: () => void (this.#routes = this.#routes.filter((other) => other !== route)) };
  }

  #routesFor({ path }: ApiRequest) {
    const [pathname = ''] = path.split('?');
    return this.#routes.filter(({ pattern }) => pathname.search(pattern) >= 0);
  }

  covers(request: ApiRequest): boolean {
    return this.#routesFor(request).length > 0;
  }

  /** The answer of the newest route that gives one. */
  async answer(request: ApiRequest): Promise<Reply | undefined> {
    for (const { handler } of this.#routesFor(request)) {
      const response = await handler(asFetchRequest(request));
      if (response === undefined) continue;
      checkValue("A route's answer", response, ['a Response or undefined', (given) => given instanceof Response]);
      return asReply(response);
    }
    return undefined;
  }
}
