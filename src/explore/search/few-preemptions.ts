// Orders by their number of preemptions, fewest first. A preemption is a fault, or any step but the last client's next
// while that could have gone on. Most races need only one or two.
import { type Decision, firstOption, type Option, owns, type Scheduler, type Shard } from './scheduler.ts';

/** An order that follows an earlier one up to `depth`, and then takes another option. */
interface Detour {
  readonly history: readonly Decision[];
  readonly depth: number;
  readonly chosen: Option;
}

function preempts(option: Option, options: readonly Option[], last: Decision | undefined): boolean {
  const couldGoOn = firstOption(options).client === last?.chosen.client;
  return Boolean(option.isFault) || (couldGoOn && option !== firstOption(options));
}

export class FewPreemptions implements Scheduler {
  readonly choose = firstOption;
  readonly #shard: Shard;
  /** Those with `#preemptions`, and those with one more. */
  #now: Detour[] = [];
  #later: Detour[] = [];
  #preemptions = 0;
  #prefix: readonly Decision[] | undefined = [];

  constructor(shard: Shard) {
    this.#shard = shard;
  }

  /** Every order with up to this many preemptions has been run. It is -1 at first. */
  get covered(): number {
    return this.#preemptions - 1;
  }

  next(): readonly Decision[] | undefined {
    return this.#prefix;
  }

  record(history: readonly Decision[]): void {
    const start = this.#prefix?.length ?? 0;
    let detours = 0;
    for (const [depth, { options, chosen: taken }] of history.entries()) {
      if (depth < start) continue;
      for (const chosen of options) {
        if (chosen === taken || (start === 0 && !owns(this.#shard, detours++))) continue;
        (preempts(chosen, options, history[depth - 1]) ? this.#later : this.#now).push({ history, depth, chosen });
      }
    }
    if (this.#now.length === 0) {
      [this.#now, this.#later] = [this.#later, []];
      this.#preemptions++;
    }
    const detour = this.#now.shift();
    this.#prefix = detour && [
      ...detour.history.slice(0, detour.depth),
      { ...detour.history[detour.depth]!, chosen: detour.chosen },
    ];
  }
}
