// How the server, which has no I/O, gets an answer from a webhook.
import type { Json, JsonObject } from '../json/json.ts';
import type { admissionregistration } from './generated/types.ts';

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
