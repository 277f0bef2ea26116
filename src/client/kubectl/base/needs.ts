// A command is a generator. It yields what it needs from outside, and whoever drives it hands that in.
import type { KubeObject, WatchEvent } from '../../../apiserver/index.ts';
import type { Json } from '../../../json/json.ts';
import type { ClientRequest } from '../../request.ts';

/** What the server said. The status is 0 when the answer was lost. */
export interface Answer {
  readonly status: number;
  readonly body: Json;
  readonly warnings?: readonly string[];
}

/** What a trace should know about a request, beyond what is sent. */
export interface Purpose {
  /** The object that a person made the request from. */
  readonly read?: KubeObject;
  /** It asks whether the object exists. */
  readonly isProbe?: boolean;
}

export const PROBE: Purpose = { isProbe: true };

export type Need =
  | ({ readonly kind: 'answer'; readonly request: ClientRequest } & Purpose)
  /** The next event of the watch that the last request opened. The timeout runs from the first such need. */
  | { readonly kind: 'event'; readonly timeout?: number }
  /** kubectl repeats a request until its answer will do. The tries in between change nothing, so they are left out. */
  | {
      readonly kind: 'poll';
      readonly request: ClientRequest;
      readonly willDo: (answer: Answer) => boolean;
      readonly timeout?: number;
    }
  | { readonly kind: 'pause'; readonly duration: number }
  | { readonly kind: 'edit'; readonly object: KubeObject }
  | { readonly kind: 'clock' };

/** What meets each kind of need. All of it is plain data. */
export interface Inputs {
  answer: Answer;
  event: WatchEvent | 'closed' | 'timeout';
  poll: 'ready' | 'timeout';
  pause: 'timeout';
  edit: Json;
  clock: number;
}

export type Input = Inputs[keyof Inputs];

export type Work<Result = void> = Generator<Need, Result, Input>;

export function* obtain<Asked extends Need>(need: Asked): Work<Inputs[Asked['kind']]> {
  return (yield need) as Inputs[Asked['kind']];
}

const isWork = <Result>(value: Result | Work<Result>): value is Work<Result> =>
  Object.prototype.toString.call(value) === '[object Generator]';

/** For a hook that may or may not need anything to give its result. */
export function* resultOf<Result>(value: Result | Work<Result>): Work<Result> {
  return isWork(value) ? yield* value : value;
}
