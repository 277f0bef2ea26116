// How the server's steps go when its webhooks are a scenario's.
import {
  type Advance,
  advance,
  type Call,
  type CallOutReply,
  type ClusterState,
  type Webhooks,
  withReply,
} from '../../apiserver/index.ts';
import type { Meter } from '../../cel/meter.ts';
import { objectIn } from '../../json/loose.ts';
import type { ServerStep } from '../../trace/trace.ts';
import { declarationFor, type DeclaredWebhook, replyTo, WebhookError } from './declared.ts';

export interface Stepped extends Omit<Advance, 'step'> {
  readonly step: ServerStep;
  /** For a `call`: who answered, and what. */
  readonly text?: string;
}

export interface CallingOptions {
  readonly meter?: Meter;
  readonly onMistake?: (error: WebhookError) => void;
  readonly takeStep?: typeof advance;
}

/** A mistake in a declaration is a failed call. */
export function answering(
  declared: readonly DeclaredWebhook[],
  cluster: ClusterState,
  { meter, onMistake }: CallingOptions = {},
): Webhooks {
  return (callOut) => {
    try {
      return replyTo(declared, callOut, cluster, meter);
    } catch (error) {
      if (!(error instanceof WebhookError)) throw error;
      onMistake?.(error);
      return { error: error.message };
    }
  };
}

function verdictIn(reply: CallOutReply): string {
  if ('error' in reply) return 'fails';
  const { allowed, patch } = objectIn(objectIn(reply.review).response);
  if (!allowed) return 'denies it';
  return patch ? 'changes it' : 'allows it';
}

/**
 * One step of a call. Asking a declared admission webhook is a step of its own, since others can move between its answer
 * and the store. A conversion depends on nothing but the object, so it takes no step.
 */
export function advanceCalling(
  declared: readonly DeclaredWebhook[],
  before: ClusterState,
  first: Call,
  options: CallingOptions = {},
): Stepped {
  const { takeStep = advance } = options;
  for (let taken = takeStep(before, first); ;) {
    const { callOut, cluster } = taken;
    if (!callOut) return taken;
    const reply = answering(declared, cluster, options)(callOut);
    const call = withReply(taken.call, callOut, reply);
    if (callOut.type !== 'conversion' && declarationFor(declared, callOut))
      return { ...taken, call, step: 'call', text: `${callOut.webhook} ${verdictIn(reply)}` };
    taken = takeStep(cluster, call);
  }
}
