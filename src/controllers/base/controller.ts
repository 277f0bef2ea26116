// What a controller is. It does no I/O and remembers nothing: all of its state is in the cluster's objects.
import type { Change } from '../../apiserver/index.ts';
import type { Kind } from './kinds.ts';
import type { View } from './view.ts';
import type { Write } from './writes.ts';

export interface Plan {
  /** Sent in order. Others may write in between, and a refusal drops the rest. */
  readonly writes: readonly Write[];
  /** Milliseconds after which the key is reconciled again although nothing has changed. */
  readonly requeueAfter?: number;
}

/** The write at which the last attempt at a key ended. */
export interface Refused {
  /** Absent if the write was only stale. */
  readonly verb: Write['verb'] | undefined;
  readonly message: string;
}

export interface Controller {
  /** The source of its Events. */
  readonly component: string;
  /** Its field manager, if that is not `kube-controller-manager`. */
  readonly manager?: string;
  readonly watches: readonly Kind[] | 'everything';
  /** It lets some changes pass on purpose, so which of its keys are queued is part of the state. */
  readonly isEdgeTriggered?: boolean;
  /**
   * Every key whose plan the change may alter. Too many cost only time. Unless it is edge-triggered, too few are a
   * fault: the explorer relies on a key that is not queued having nothing to write.
   */
  keysFor(change: Change, view: View): readonly string[];
  reconcile(view: View, key: string, now: number, refused?: Refused): Plan;
}

export const NOTHING: Plan = { writes: [] };

/** The `requeueAfter` for the first of these times that is still to come. */
export function untilFirst(now: number, times: readonly (number | undefined)[]): number | undefined {
  const first = times.reduce<number>(
    (least, time = Infinity) => (time > now ? Math.min(least, time) : least),
    Infinity,
  );
  return first === Infinity ? undefined : first - now;
}
