// A scenario once it has been read and checked. docs/scenarios.md describes the YAML that it comes from.
import type { Concurrency, Quirk } from '../../apiserver/index.ts';
import type { PatchType, Verb } from '../../client/verbs.ts';
import type { ControllerName } from '../../controllers/names.ts';
import type { Json, JsonObject } from '../../json/json.ts';
import type { SourcePath } from '../../text/error.ts';
import type { FaultKind } from '../../trace/trace.ts';
import type { DeclaredWebhook } from '../webhooks/declared.ts';

interface BaseStep {
  readonly path: SourcePath;
  /** CEL. The step is skipped when it is false. */
  readonly if?: string;
}

export interface RequestStep extends BaseStep {
  readonly kind: 'request';
  readonly verb: Verb;
  /** As written: `cm/counter`, `pods` or an API path. */
  readonly target: string;
  readonly namespace?: string;
  readonly query?: JsonObject;
  readonly as?: string;
  readonly from?: string;
  readonly body?: Json;
  readonly set?: JsonObject;
  readonly type?: PatchType;
  readonly force?: boolean;
  /** The field manager, where it is not the client's name. */
  readonly manager?: string;
  /** False reads from the server although the client has a cache. */
  readonly cached?: boolean;
  /** The author's remark, shown with the request. */
  readonly note?: string;
}

export interface CommandStep extends BaseStep, Pick<RequestStep, 'as' | 'from' | 'body' | 'set' | 'note'> {
  readonly kind: 'kubectl';
  /** As written, without the word `kubectl`. */
  readonly line: string;
  /** Each is a template. */
  readonly words: readonly string[];
  /** Such as `rollout status`. */
  readonly command: string;
}

export interface RetryStep extends BaseStep {
  readonly kind: 'retry';
  /** An answer with one of these statuses, or with one of these reasons, starts it again. */
  readonly codes: readonly number[];
  readonly reasons: readonly string[];
  readonly attempts: number;
  /** Milliseconds before the second attempt. It doubles each time. */
  readonly backoff: number;
  /** A signal that interrupts the back-off and ends the client. */
  readonly until?: string;
  readonly steps: readonly Step[];
}

export interface LoopStep extends BaseStep {
  readonly kind: 'loop';
  readonly times?: number;
  /** CEL, tested before each round. */
  readonly while?: string;
  /** Milliseconds between rounds. */
  readonly every: number;
  /** A signal that ends the loop. */
  readonly until?: string;
  readonly steps: readonly Step[];
}

export interface EachStep extends BaseStep {
  readonly kind: 'each';
  /** A list, or a `${{ }}` that gives one. */
  readonly items: Json;
  readonly as: string;
  readonly steps: readonly Step[];
}

export interface GroupStep extends BaseStep {
  readonly kind: 'group';
  readonly steps: readonly Step[];
  readonly else: readonly Step[];
}

export type Step =
  | RequestStep
  | CommandStep
  | RetryStep
  | LoopStep
  | EachStep
  | GroupStep
  | (BaseStep & { readonly kind: 'let' | 'share'; readonly values: JsonObject })
  | (BaseStep & { readonly kind: 'wait' | 'requeue'; readonly duration: number; readonly note?: string })
  | (BaseStep & { readonly kind: 'await'; readonly condition: string })
  | (BaseStep & { readonly kind: 'send' | 'close'; readonly signal: string })
  | (BaseStep & { readonly kind: 'unwatch'; readonly name: string })
  | (BaseStep & { readonly kind: 'return' });

export interface Reconcile {
  /** An object or a collection. */
  readonly for: string;
  readonly owns: readonly string[];
  /** CEL over `old` and `new`. An update of a `for` object is queued only when it is true. */
  readonly when?: string;
  /** How many objects it reconciles at once. */
  readonly workers: number;
}

export interface Client {
  /** With its number, if it is a copy: `alice-2`. */
  readonly name: string;
  /** Its key under `clients`. */
  readonly family: string;
  /** Counted from 1. */
  readonly index: number;
  readonly steps: readonly Step[];
  /** The collections that it reads through an informer cache. */
  readonly cache: readonly string[];
  readonly reconcile?: Reconcile;
  /** Its timers do not keep the run going. */
  readonly background: boolean;
  /** Whom its requests impersonate. Without one, it is the administrator. */
  readonly user?: { readonly name: string; readonly groups: readonly string[] };
}

export interface Check {
  readonly name: string;
  readonly when: 'finally' | 'always';
  readonly expression: string;
  readonly path: SourcePath;
}

export interface Fault {
  readonly kind: FaultKind;
  /** The clients that it may strike. */
  readonly clients: readonly string[];
  readonly times: number;
  /** The rest is for a status. Whether a write that gets it was carried out: if absent, either may be so. */
  readonly stored?: boolean;
  readonly reason?: string;
  readonly message?: string;
  /** Seconds. */
  readonly retryAfter?: number;
}

export interface Scenario {
  /** The YAML that it was read from. */
  readonly source: string;
  readonly title: string;
  readonly description: string;
  readonly server: {
    readonly concurrency: Concurrency;
    readonly quirks: readonly Quirk[];
    /** Each of these is a client of its own. */
    readonly controllers: readonly ControllerName[];
    /** All the others run too, as one client. */
    readonly workloads?: boolean;
  };
  readonly given: readonly JsonObject[];
  /** The fields of starting objects that their kinds do not have. The server drops them. */
  readonly warnings: readonly { readonly message: string; readonly path: SourcePath }[];
  /** With copies made. */
  readonly clients: readonly Client[];
  readonly webhooks: readonly DeclaredWebhook[];
  readonly faults: readonly Fault[];
  readonly checks: readonly Check[];
  readonly order: readonly string[];
  /** Leaks that the scenario exempts: a client's name, or a leak's id. */
  readonly allowedLeaks: readonly string[];
  /** How many rounds a loop gets before it counts as never ending. */
  readonly rounds: number;
  /** What the author chose. A verdict may rest on a choice, but not on a default. */
  readonly stated: { readonly concurrency: boolean; readonly rounds: boolean };
  /** Its steps were written from recorded traffic, with the values that were sent then. */
  readonly recorded: boolean;
  /** Passed on as written. */
  readonly lesson?: JsonObject;
}

/** A client's first worker has its name, and the others a number too. */
export const workerNames = ({ name, reconcile }: Client) =>
  Array.from({ length: reconcile?.workers ?? 1 }, (_, i) => (i === 0 ? name : `${name}#${i + 1}`));

/** Every step, with those inside others. */
export const allSteps = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => [
    step,
    ...('steps' in step ? allSteps(step.steps) : []),
    ...(step.kind === 'group' ? allSteps(step.else) : []),
  ]);
