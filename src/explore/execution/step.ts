import type { Fault } from '../../scenario/format/scenario.ts';
import type { FaultKind } from '../../trace/trace.ts';
import type { Option } from '../search/scheduler.ts';

/** The keys that a step read. A step that gives none may depend on any other. What it wrote is seen in the store. */
export type Reads = readonly string[] | void;

export interface Step extends Option {
  /** Its line on the timeline. A request needs none, because the host's log has it. */
  readonly text?: string;
  /** It is a request or a timer, which a loop may repeat for ever. */
  readonly mayRepeat?: boolean;
  readonly take: () => Reads | Promise<Reads>;
}

/** Whatever can move in an execution: the requests at the gate, timers, controllers, a scenario's clients. */
export interface Participant {
  steps(): Step[];
  /** The faults of this kind that could strike it now, whether or not any is left to spend. */
  faults?(kind: FaultKind, listed: Fault): Step[];
}

/** `alice`, `alice:timer`, and `alice#2` for the second of her waiting requests. */
export const entryFor = (client: string, qualifier = '', index = 0) =>
  `${client}${qualifier && `:${qualifier}`}${index > 0 ? `#${index + 1}` : ''}`;
