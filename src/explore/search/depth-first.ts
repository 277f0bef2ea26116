// Every order, depth first, with sleep sets: a step that has been tried first is not tried again after one that it is
// independent of. That skips orders but no state, so an invariant still sees them all. It does assume that clients
// affect each other only through the cluster.
import {
  areIndependent,
  type Decision,
  firstOption,
  type Option,
  owns,
  type Scheduler,
  type Shard,
} from './scheduler.ts';

interface Branch {
  /** Steps whose orders from here are covered already. */
  readonly asleep: Decision[];
  readonly untried: Option[];
  readonly width: number;
}

/** Subtrees differ in size, so each shard gets several. */
const SUBTREES_PER_SHARD = 8;

export class DepthFirst implements Scheduler {
  readonly #skips: boolean;
  readonly #shard: Shard;
  readonly #branches: Branch[] = [];
  #prefix: readonly Decision[] | undefined = [];
  #subtrees = 0;

  constructor(skipsIndependent: boolean, shard: Shard) {
    this.#skips = skipsIndependent;
    this.#shard = shard;
  }

  /** Roughly how much of the tree is behind it, from 0 to 1. */
  get progress(): number {
    return this.#branches.reduceRight((below, { width, untried }) => (width - untried.length - 1 + below) / width, 0);
  }

  next(): readonly Decision[] | undefined {
    return this.#prefix;
  }

  readonly choose = (options: readonly Option[], history: readonly Decision[]): Option => {
    // The rest of this order is covered elsewhere. It still runs to its end, so that the code can clean up.
    if (history.length > this.#branches.length) return firstOption(options);
    const last = history.at(-1);
    const asleep =
      this.#skips && last ? (this.#branches.at(-1)?.asleep ?? []).filter((step) => areIndependent(step, last)) : [];
    const awake = options.filter(({ entry }) => !asleep.some(({ chosen }) => chosen.entry === entry));
    const [chosen, ...untried] = awake;
    if (chosen) this.#branches.push({ asleep, untried, width: awake.length });
    return chosen ?? firstOption(options);
  };

  record(history: readonly Decision[]): void {
    this.#leaveOtherShards();
    this.#prefix = undefined;
    for (let depth = Math.min(this.#branches.length, history.length) - 1; depth >= 0; depth--) {
      const [branch, taken] = [this.#branches[depth]!, history[depth]!];
      const chosen = branch.untried.shift();
      if (!chosen) continue;
      branch.asleep.push(taken);
      this.#branches.length = depth + 1;
      this.#prefix = [...history.slice(0, depth), { ...taken, chosen }];
      return;
    }
  }

  /** Every shard walks the top of the tree, and takes its turn of the subtrees below. */
  #leaveOtherShards(): void {
    if (this.#shard.total === 1) return;
    let [top, paths] = [0, 1];
    while (top < this.#branches.length && paths < SUBTREES_PER_SHARD * this.#shard.total)
      paths *= this.#branches[top++]!.width;
    const isNewSubtree = (this.#prefix?.length ?? 0) <= top;
    if (isNewSubtree && !owns(this.#shard, this.#subtrees++)) this.#branches.length = top;
  }
}
