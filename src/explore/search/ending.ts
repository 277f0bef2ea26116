import type { Choose, Decision } from './scheduler.ts';

export interface Failure {
  /** `assertion` is anything that the test or a client threw. */
  readonly kind: 'assertion' | 'nondeterminism' | 'hang' | 'leak';
  readonly message: string;
  readonly cause?: unknown;
  /** Failures with the same origin are the same bug. */
  readonly origin: string;
  /** It took a real time limit to see, so it is not run again. */
  readonly isSlow?: boolean;
}

/** How one execution went. */
export interface Ending {
  readonly history: readonly Decision[];
  readonly failure?: Failure;
  /** Why a search that holds this execution cannot be complete, each as a sentence. */
  readonly doubts: readonly string[];
}

export type Execute<E extends Ending> = (choose: Choose) => Promise<E>;

/** The same `expect` that fails with other values has the same origin. */
export function failureOf(cause: unknown, who?: string): Failure {
  const text = cause instanceof Error ? cause.message : String(cause);
  const frames = (cause instanceof Error && cause.stack?.match(/^\s+at .*/gm)) || [];
  const origin = frames.find((frame) => !/node_modules|node:/.test(frame)) ?? text;
  return { kind: 'assertion', message: who ? `${who}: ${text}` : text, cause, origin };
}
