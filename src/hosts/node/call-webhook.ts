// Calls a webhook over HTTPS. Whoever can write a configuration chooses the address, so only this machine is called
// unless a host is allowed. No other name is even looked up, and no redirect is followed.
import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP, isIPv4, type LookupFunction } from 'node:net';
import { checkServerIdentity } from 'node:tls';
import { type CallOut, type CallOutReply, type ClusterState, getObject } from '../../apiserver/index.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { printJson, readJson } from '../../json/text.ts';
import { LIMITS } from '../../text/limits.ts';
import { addressOf, type Reach } from '../cluster/webhooks.ts';

const isLoopback = (host: string) =>
  host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));

/** As a URL spells it, less an IPv6 address's brackets. */
const hostIn = ({ hostname }: URL) => hostname.replace(/^\[(.*)]$/, '$1');

/** `allowed` holds names and addresses, or `*` for any. */
export const mayCall = (host: string, allowed: readonly string[]) =>
  isLoopback(host) || allowed.some((one) => one === '*' || one.toLowerCase().replace(/^\[(.*)]$/, '$1') === host);

/** `localhost` is this machine, whatever a resolver would say. */
const toLoopback: LookupFunction = (_, __, found) =>
  found(null, [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ]);

/** The host to connect to. A Service of type ExternalName leads elsewhere, such as to `localhost`. */
function hostFor(cluster: ClusterState, { clientConfig: { service } }: CallOut, url: URL): string {
  if (!service) return hostIn(url);
  const stored = getObject(cluster, {
    group: '',
    resource: 'services',
    namespace: service.namespace,
    name: service.name,
  });
  if (!stored) throw new Error(`service "${service.name}" not found`);
  const { type, externalName } = objectIn(stored.spec);
  return type === 'ExternalName' ? textIn(externalName).replace(/\.$/, '') : hostIn(url);
}

function post(
  url: URL,
  host: string,
  { clientConfig, review }: CallOut,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const named = hostIn(url);
  const options = {
    method: 'POST',
    host,
    port: url.port || 443,
    path: url.pathname + url.search,
    headers: {
      host: url.host,
      accept: 'application/json, */*',
      'content-type': 'application/json',
      'user-agent': 'kube-apiserver-admission',
    },
    ca: clientConfig.caBundle && Buffer.from(clientConfig.caBundle, 'base64'),
    servername: isIP(named) ? '' : named,
    checkServerIdentity: (_: string, certificate: Parameters<typeof checkServerIdentity>[1]) =>
      checkServerIdentity(named, certificate),
    // Neither the environment's proxy nor its leave to trust any certificate applies.
    agent: false,
    rejectUnauthorized: true,
    ...(host === 'localhost' && { lookup: toLoopback, autoSelectFamily: true }),
    signal,
  };
  return new Promise((resolve, reject) => https.request(options, resolve).on('error', reject).end(printJson(review)));
}

async function textOf(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > LIMITS.webhookBytes)
      throw new Error(`its answer is over ${LIMITS.webhookBytes} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

const STATUS_WORDS: Record<number, string> = {
  400: 'the server rejected our request for an unknown reason',
  404: 'the server could not find the requested resource',
  503: 'the server is currently unable to handle the request',
};

function replyIn(status: number, text: string): CallOutReply {
  if (status < 200 || status > 206) {
    const said = printJson(text.trim().slice(0, 2048));
    return {
      error: STATUS_WORDS[status] ?? `an error on the server (${said}) has prevented the request from succeeding`,
    };
  }
  try {
    return { review: readJson(text) };
  } catch (error) {
    return { error: `couldn't get version/kind; json parse error: ${(error as Error).message}` };
  }
}

/** `how` says how a host is allowed, such as `--allow-webhook-host`. */
export function overHttps(source: { cluster: ClusterState }, allowed: readonly string[], how: string): Reach {
  return async (callOut, lifetime) => {
    const address = addressOf(callOut);
    const abort = new AbortController();
    lifetime.onEnd(() => abort.abort());
    try {
      const url = new URL(address);
      const host = hostFor(source.cluster, callOut, url);
      if (!mayCall(host, allowed))
        throw new Error(`kuberace calls webhooks on loopback only. Allow ${host} with ${how}`);
      const response = await post(url, host, callOut, abort.signal);
      return replyIn(response.statusCode ?? 0, await textOf(response));
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      return { error: `Post "${address}": ${code === 'ECONNREFUSED' ? 'connect: connection refused' : message}` };
    }
  };
}
