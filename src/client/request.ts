// What a client means to ask, and the one place that turns it into HTTP.
import { printJson } from '../json/text.ts';
import type { ApiRequest } from '../apiserver/index.ts';
import type { Json } from '../json/json.ts';
import { contentTypeOf, METHODS } from './http.ts';
import type { PatchType, Verb } from './verbs.ts';

/** The parameters let a saved request hold references to earlier answers where this one holds values. */
export interface ClientRequest<Body = Json, Parameter = string | undefined> {
  readonly verb: Verb;
  /** Of a patch. A merge patch by default. */
  readonly type?: PatchType;
  /** It may have a query of its own, which `query` adds to. */
  readonly path: string;
  readonly query?: Readonly<Record<string, Parameter>>;
  /** Names are lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  /** A string is raw text. */
  readonly body?: Body;
}

/** A request that is ready to send, and why it is sent. */
export interface PreparedRequest {
  readonly request: ApiRequest;
  readonly verb: Verb;
  readonly note?: string;
  /** Which built-in controller sends it. Several may share one client. */
  readonly controller?: string;
}

export function toHttp({ verb, type, path, query = {}, headers, body }: ClientRequest): ApiRequest & { body?: string } {
  const [route = '', written] = path.split(/\?(.*)/s);
  const parameters = new URLSearchParams(written);
  for (const [key, value] of Object.entries(query)) if (value !== undefined) parameters.set(key, value);
  if (verb === 'watch') parameters.set('watch', 'true');
  const request = { method: METHODS[verb], path: parameters.size > 0 ? `${route}?${parameters.toString()}` : route };
  if (body === undefined) return headers ? { ...request, headers } : request;
  return {
    ...request,
    headers: { 'content-type': contentTypeOf(verb, type), ...headers },
    body: typeof body === 'string' ? body : printJson(body),
  };
}
