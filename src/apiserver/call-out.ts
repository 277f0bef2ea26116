// How the server, which has no I/O, gets an answer from a webhook.
import type { Json, JsonObject } from '../json/json.ts';
import { itemsIn, objectIn } from '../json/loose.ts';
import type { admissionregistration } from './generated/types.ts';
import { randomSequence, uidFrom } from './random.ts';

/** A question for a webhook. The server has no I/O, so it stops and hands this to whoever drives it. */
export interface CallOut {
  /** Tells the questions of one request apart. */
  readonly key: string;
  readonly type: 'mutating' | 'validating' | 'conversion';
  /** The webhook's name, or for a conversion the definition's. */
  readonly webhook: string;
  readonly clientConfig: admissionregistration.WebhookClientConfig;
  readonly timeoutSeconds: number;
  /** An AdmissionReview or a ConversionReview. */
  readonly review: JsonObject;
}

/** The review that came back, or why none did. */
export type CallOutReply = { readonly review: Json } | { readonly error: string };

/** Ends a step that needs a reply which its call does not have yet. */
export class AwaitsReply extends Error {
  readonly callOut: CallOut;

  constructor(callOut: CallOut) {
    super(`The webhook ${callOut.webhook} has not replied.`);
    this.callOut = callOut;
  }
}

/** Whoever can put a question to a webhook. */
export interface Caller {
  /** The reply. If there is none yet, this may throw `AwaitsReply`. */
  ask(callOut: CallOut): CallOutReply;
  /** The uid of the review for a call-out's key. */
  uidFor(key: string): string;
}

/** A call, or a watch, to go on with once a webhook has replied. */
export const withReply = <T extends { readonly replies?: Readonly<Record<string, CallOutReply>> }>(
  waiting: T,
  { key }: CallOut,
  reply: CallOutReply,
): T => ({ ...waiting, replies: { ...waiting.replies, [key]: reply } });

export const reviewUid = (revision: number, key: string) => uidFrom(randomSequence(0, revision, key));

/** Answers a call-out at once. */
export type Webhooks = (callOut: CallOut) => CallOutReply;

/** A whole review around a response, which is given the request's uid. */
export function replyWith({ review: { apiVersion, kind, request } }: CallOut, response: JsonObject): CallOutReply {
  return { review: { apiVersion, kind, response: { uid: objectIn(request).uid, ...response } } };
}

/** Stands in where no webhook can be called: every write is allowed, and a conversion only changes `apiVersion`. */
export const withoutEffect: Webhooks = (callOut) => {
  if (callOut.type !== 'conversion') return replyWith(callOut, { allowed: true });
  const { objects, desiredAPIVersion: apiVersion } = objectIn(callOut.review.request);
  const convertedObjects = itemsIn(objects).map((object) => ({ ...object, apiVersion }));
  return replyWith(callOut, { result: { status: 'Success' }, convertedObjects });
};
