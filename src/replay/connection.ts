// HTTP to the cluster that a kubeconfig names.
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiRequest, warningsOf } from '../apiserver/index.ts';
import { isSuccess } from '../client/http.ts';
import { impersonatedBy } from '../client/impersonation.ts';
import { toHttp } from '../client/request.ts';
import type { Verb } from '../client/verbs.ts';
import type { Json, JsonObject } from '../json/json.ts';
import { objectIn, textIn } from '../json/loose.ts';
import { readJson } from '../json/text.ts';
import { counted } from '../text/wording.ts';
import { ReplayError } from './error.ts';
import { readKubeconfig } from './kubeconfig.ts';

export interface Answer {
  readonly status: number;
  /** The text itself, where it is not JSON. */
  readonly body: Json;
  readonly warnings: string[];
}

export interface Connection {
  readonly server: string;
  /** Waits out a server that is too busy. A watch that opens gives its `stream` and an empty body. */
  send(request: ApiRequest, isWatch?: boolean): Promise<Answer & { stream?: http.IncomingMessage }>;
  /** A request of the replay's own. A PATCH is a merge patch. */
  call(verb: Verb, path: string, body?: Json): Promise<Answer>;
}

const PATIENCE_MS = 30_000;
/** How long, and how often, one request waits for a server that answers 429. */
const THROTTLE = { ms: 120_000, attempts: 30 };

export function answerOf(status: number, warning: string | undefined, content: string): Answer {
  const warnings = warningsOf({ headers: { warning: warning ?? '' } });
  try {
    return { status, warnings, body: readJson(content) };
  } catch {
    return { status, warnings, body: content };
  }
}

async function readAnswer(response: http.IncomingMessage): Promise<Answer> {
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

/** An eviction that a budget refuses gets 429 too, but that is the server's answer, and waiting would not change it. */
const isThrottled = ({ status, body }: Answer) => status === 429 && !/\bevict\b/.test(textIn(objectIn(body).message));

/** The kubeconfig's headers. A request's own user replaces whomever that impersonates, with a header for each group. */
function identityHeaders(request: ApiRequest, configured: http.OutgoingHttpHeaders = {}): http.OutgoingHttpHeaders {
  const user = impersonatedBy(request);
  if (!user) return configured;
  const credentials = Object.entries(configured).filter(([name]) => !/^impersonate-/i.test(name));
  return { ...Object.fromEntries(credentials), 'impersonate-group': [...user.groups] };
}

/** Reads that file alone, and sends nothing yet. */
export async function connect(kubeconfig: string, context?: string): Promise<Connection> {
  const { server, options } = await readKubeconfig(kubeconfig, context).catch((error: Error) => {
    // A YAML error goes on to quote the file, credentials and all.
    throw new ReplayError(`cannot use the kubeconfig ${kubeconfig}: ${error.message.split('\n\n')[0]?.trim()}`);
  });
  const open = (sent: ApiRequest) =>
    new Promise<http.IncomingMessage>((resolve, reject) => {
      const { method, path, headers, body } = sent;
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
            ...identityHeaders(sent, options.headers as http.OutgoingHttpHeaders),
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

  async function send(request: ApiRequest, isWatch = false): ReturnType<Connection['send']> {
    for (let attempt = 1, waited = 0; ; attempt++) {
      const response = await open(request);
      if (isWatch && response.statusCode === 200)
        return { ...answerOf(200, response.headers.warning, ''), stream: response };
      const answer = await readAnswer(response);
      if (!isThrottled(answer)) return answer;
      const asked = Number(response.headers['retry-after']);
      const pause = (asked >= 0 ? asked : 1) * 1000;
      waited += pause;
      if (attempt === THROTTLE.attempts || waited > THROTTLE.ms)
        throw new ReplayError(
          `the cluster is too busy: it answered 429 to ${request.method} ${request.path} ${counted(attempt, 'time')}`,
        );
      await sleep(pause);
    }
  }

  return {
    server,
    send,
    call: (verb, path, body) => send(toHttp({ verb, path, body })),
  };
}
