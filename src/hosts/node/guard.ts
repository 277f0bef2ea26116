// Whoever sends no credentials is the administrator, so a web page that the user merely visits must not be answered.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal } from '../../apiserver/status.ts';
import { remembering } from '../../json/remember.ts';
import type { ListenOptions } from './listen-options.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

const hostName = remembering((host: string) => host.replace(/:\d+$/, '').toLowerCase(), 16);

function originOf(given: string): string {
  const origin = given === '*' ? given : URL.parse(given)?.origin;
  if (!origin || origin === 'null') throw new Error(`"${given}" is not an origin such as http://localhost:5173.`);
  return origin;
}

const forbidden = (message: string) => new Refusal(403, 'Forbidden', message);

/** The names by which the server may be reached. */
export const hostsAllowedBy = ({ allowHosts = [] }: ListenOptions) =>
  new Set([...LOOPBACK, ...allowHosts.map(hostName)]);

/** The result gives the refusal for a foreign request, and adds CORS headers for an allowed origin. */
export function createGuard({ allowHosts, allowOrigins = [] }: ListenOptions) {
  const hosts = hostsAllowedBy({ allowHosts });
  const origins = new Set(allowOrigins.map(originOf));

  return ({ headers }: IncomingMessage, response: ServerResponse): Refusal | undefined => {
    const { host = '', origin } = headers;
    if (!hosts.has(hostName(host)) && !hosts.has('*')) {
      return forbidden(`kuberace does not answer for the host "${host}" unless --allow-host (allowHosts) names it`);
    }
    if (origin === undefined || URL.parse(origin)?.host === host) return undefined;
    if (!origins.has(origin) && !origins.has('*')) {
      return forbidden(`kuberace does not answer pages from "${origin}" unless --allow-origin (allowOrigins) names it`);
    }
    allowOrigin(headers, response);
    return undefined;
  };
}

function allowOrigin(headers: IncomingMessage['headers'], response: ServerResponse): void {
  response.setHeader('vary', 'origin');
  response.setHeader('access-control-allow-origin', headers.origin ?? '*');
  response.setHeader('access-control-allow-credentials', 'true');
  response.setHeader('access-control-allow-methods', 'GET, POST, PUT, PATCH, DELETE');
  response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
  response.setHeader('access-control-expose-headers', 'warning, retry-after');
}
