// Seeded random orders. Choosing evenly at each step would hardly ever keep one client waiting for long, or save a
// fault for late, so each order draws its own habits first.
import { randomSequence } from '../../apiserver/random.ts';
import { type Decision, firstOption, type Option, type Scheduler } from './scheduler.ts';

const PRECISION = 1 << 20;

export class RandomOrders implements Scheduler {
  readonly #random: () => number;
  /** How eager each entry is in this order. */
  readonly #weights = new Map<string, number>();
  #length = 10;

  constructor(seed: number, salt: string) {
    const below = randomSequence(seed, 0, salt);
    this.#random = () => (below(PRECISION) + 1) / PRECISION;
  }

  next(): readonly Decision[] {
    this.#weights.clear();
    return [];
  }

  readonly choose = (options: readonly Option[]): Option => {
    const faults = options.filter(({ isFault }) => isFault);
    const strikes = faults.length > 0 && this.#random() < 2 / this.#length;
    const pool = strikes ? faults : options.filter(({ isFault }) => !isFault);
    let left = this.#random() * pool.reduce((sum, option) => sum + this.#weightOf(option), 0);
    return pool.find((option) => (left -= this.#weightOf(option)) <= 0) ?? firstOption(pool);
  };

  record(history: readonly Decision[]): void {
    this.#length = Math.max(history.length, 4);
  }

  #weightOf({ entry }: Option): number {
    const weight = this.#weights.get(entry) ?? this.#random() ** 3;
    this.#weights.set(entry, weight);
    return weight;
  }
}
