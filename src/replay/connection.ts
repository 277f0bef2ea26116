// HTTP to the cluster that a kubeconfig names.
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { KubeConfig } from '@kubernetes/client-node';
import { type ApiRequest, warningsOf } from '../apiserver/index.ts';
import { isSuccess } from '../client/http.ts';
import type { Json, JsonObject } from '../json/json.ts';
import { objectIn, textIn } from '../json/loose.ts';
import { printJson, readJson } from '../json/text.ts';
import { ReplayError } from './error.ts';

export interface Answer {
  readonly status: number;
  /** The text itself, where it is not JSON. */
  readonly body: Json;
  readonly warnings: string[];
}

export interface Connection {
  readonly server: string;
  /** Resolves when the headers have come. */
  open(request: ApiRequest): Promise<http.IncomingMessage>;
  /** A request of the replay's own. A PATCH is a merge patch. */
  call(method: string, path: string, body?: Json): Promise<Answer>;
}

const PATIENCE_MS = 30_000;

export function answerOf(status: number, warning: string | undefined, content: string): Answer {
  const warnings = warningsOf({ headers: { warning: warning ?? '' } });
  try {
    return { status, warnings, body: readJson(content) };
  } catch {
    return { status, warnings, body: content };
  }
}

export async function readAnswer(response: http.IncomingMessage): Promise<Answer> {
  const content = await text(response).catch((error: Error) => {
    throw new ReplayError(`the cluster's answer broke off: ${error.message}`);
  });
  return answerOf(response.statusCode ?? 0, response.headers.warning, content);
}

/** Gives the body of a success, and otherwise says what could not be done. */
export function demand(answer: Answer, purpose: string): JsonObject {
  const body = objectIn(answer.body);
  if (isSuccess(answer.status)) return body;
  throw new ReplayError(`cannot ${purpose}: the cluster answered ${answer.status} ${textIn(body.message)}`.trim());
}

async function readKubeconfig(file: string, context: string | undefined) {
  const config = new KubeConfig();
  config.loadFromFile(file);
  if (context !== undefined) config.setCurrentContext(context);
  const cluster = config.getCurrentCluster();
  if (!cluster) {
    const wanted = config.currentContext
      ? `no cluster for the context "${config.currentContext}"`
      : 'no current context';
    const known = config.contexts.map(({ name }) => name).join(', ');
    throw new Error(`it has ${wanted}.${known && ` Choose with --context: ${known}.`}`);
  }
  const options: https.RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  return { server: new URL(cluster.server).href.replace(/\/$/, ''), options };
}

/** Reads that file alone, and sends nothing yet. */
export async function connect(kubeconfig: string, context?: string): Promise<Connection> {
  const { server, options } = await readKubeconfig(kubeconfig, context).catch((error: Error) => {
    // A YAML error goes on to quote the file, credentials and all.
    throw new ReplayError(`cannot use the kubeconfig ${kubeconfig}: ${error.message.split('\n\n')[0]?.trim()}`);
  });
  const open = ({ method, path, headers, body }: ApiRequest) =>
    new Promise<http.IncomingMessage>((resolve, reject) => {
      const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
      const request = (server.startsWith('https:') ? https : http).request(
        server + path,
        {
          ...options,
          method,
          timeout: PATIENCE_MS,
          headers: {
            'user-agent': 'kuberace',
            ...length,
            ...headers,
            ...(options.headers as http.OutgoingHttpHeaders),
          },
        },
        resolve,
      );
      request.on('timeout', () => request.destroy(new Error(`nothing came for ${PATIENCE_MS / 1000} s`)));
      request.on('error', ({ message, code }: NodeJS.ErrnoException) =>
        reject(new ReplayError(`no answer from ${server}: ${message || code}`)),
      );
      request.end(body);
    });
  return {
    server,
    open,
    async call(method, path, body) {
      const headers = { 'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json' };
      return readAnswer(await open({ method, path, ...(body !== undefined && { headers, body: printJson(body) }) }));
    },
  };
}
