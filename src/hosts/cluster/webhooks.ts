// Who answers a live cluster's call-outs: a function that a test gave, or else whatever the adapter can reach.
import { base64 } from '@scure/base';
import { type CallOut, type CallOutReply, replyWith } from '../../apiserver/index.ts';
import { clone, isObject, type Json, type JsonObject } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';
import { Lifetime } from '../streams/lifetime.ts';
import type { Rule, WebhookHandler } from '../types.ts';
import { exactJson } from './exact.ts';

/** Sends the review to the webhook's own address, until the lifetime ends. */
export type Reach = (callOut: CallOut, lifetime: Lifetime) => Promise<CallOutReply>;

const UNREACHABLE: Reach = async ({ webhook }) => ({
  error: `this cluster has no network, and no function stands in. Give it one with cluster.webhook('${webhook}', …)`,
});

/** A function may give the response alone, and its patch as a list of operations. */
function replyFrom(callOut: CallOut, answer: Json): CallOutReply {
  if (!isObject(answer)) return { error: 'its function returned no response' };
  if (answer.response !== undefined) return { review: answer };
  if (callOut.type === 'conversion') return replyWith(callOut, { result: { status: 'Success' }, ...answer });
  const response: JsonObject = { ...answer };
  if (Array.isArray(answer.patch)) {
    response.patch = base64.encode(new TextEncoder().encode(exactJson(answer.patch)));
    response.patchType = 'JSONPatch';
  }
  return replyWith(callOut, response);
}

async function callFunction(handler: WebhookHandler, callOut: CallOut): Promise<CallOutReply> {
  try {
    const answer = await handler(clone(callOut.review) as never);
    return replyFrom(callOut, readJson(exactJson(answer ?? null)));
  } catch (error) {
    return { error: `its function threw ${String(error)}` };
  }
}

export class LiveWebhooks {
  reach = UNREACHABLE;
  readonly #functions = new Set<{ name: string; handler: WebhookHandler }>();

  /** The newest function for a name answers. */
  add(name: string, handler: WebhookHandler): Rule {
    const entry = { name, handler };
    this.#functions.add(entry);
    return { remove: () => void this.#functions.delete(entry) };
  }

  readonly call = async (callOut: CallOut, request: Lifetime): Promise<CallOutReply> => {
    const { handler } = [...this.#functions].findLast(({ name }) => name === callOut.webhook) ?? {};
    const lifetime = new Lifetime(request);
    const timedOut = lifetime.sleep(callOut.timeoutSeconds * 1000).then(() => undefined);
    const reply = await Promise.race([
      handler ? callFunction(handler, callOut) : this.reach(callOut, lifetime),
      timedOut,
    ]);
    lifetime.end();
    return reply ?? { error: `Post "${addressOf(callOut)}": context deadline exceeded` };
  };
}

/** The URL, as the real server's errors show it. */
export function addressOf({ clientConfig: { url, service }, timeoutSeconds }: CallOut): string {
  const { name, namespace, port = 443, path = '/' } = service ?? {};
  const base = url ?? `https://${name}.${namespace}.svc:${port}${path}`;
  return `${base}${/^https:\/\/[^/]*$/.test(base) ? '/' : ''}?timeout=${timeoutSeconds}s`;
}
