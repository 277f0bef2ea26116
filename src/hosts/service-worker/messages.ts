// Between the Fetch API's objects and the server's plain data.
import type { ApiRequest, ApiResponse } from '../../apiserver/index.ts';
import { HEADER, ROUTE } from './protocol.ts';

/** The headers that the server reads. The rest are ours or the browser's. */
const PASSED_ON = /^(accept|authorization|content-type|impersonate-.*)$/;

export async function fromFetchRequest(request: Request, base: string): Promise<ApiRequest> {
  const url = new URL(request.url);
  const route = url.pathname.slice(base.length);
  const body = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await request.arrayBuffer());
  return {
    method: request.method,
    path: route === ROUTE.verbatim ? (url.searchParams.get('path') ?? '') : `/${route}${url.search}`,
    headers: {
      ...Object.fromEntries([...request.headers].filter(([name]) => PASSED_ON.test(name))),
      'user-agent': decodeURIComponent(request.headers.get(HEADER.agent) ?? ''),
    },
    ...(body && { body }),
  };
}

export function toFetchResponse({ status, headers, body }: ApiResponse, events?: ReadableStream): Response {
  const sent = new Headers(headers);
  if (events) sent.set(HEADER.watch, 'open');
  return new Response(events ?? (body || null), { status, headers: sent });
}
