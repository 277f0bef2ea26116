// Following one given order, and making a failing order simpler.
import type { Ending, Execute } from './ending.ts';
import { type Choose, type Decision, entriesOf, firstOption } from './scheduler.ts';

/** An entry that cannot move when its turn comes is skipped. After the last, nobody is preempted. */
export function following(order: readonly string[]): Choose {
  let position = 0;
  return (options) => {
    while (position < order.length) {
      const wanted = order[position++];
      const option = options.find(({ entry }) => entry === wanted);
      if (option) return option;
    }
    return firstOption(options);
  };
}

/** Faults count most, then steps, then changes of client. */
function costsOf(history: readonly Decision[]): number[] {
  const switches = history.filter(({ chosen }, index) => chosen.client !== history[index - 1]?.chosen.client);
  return [history.filter(({ chosen }) => chosen.isFault).length, history.length, switches.length];
}

export function isSimpler(ending: Ending, than: Ending): boolean {
  const [costs, others] = [costsOf(ending.history), costsOf(than.history)];
  const first = costs.findIndex((cost, index) => cost !== others[index]);
  return first >= 0 && costs[first]! < others[first]!;
}

/** Orders to try in place of this one: without a fault, cut short, or with two of a client's turns joined. */
function* simplifications(history: readonly Decision[]): Iterable<string[]> {
  const order = entriesOf(history);
  for (const [index, { chosen }] of history.entries()) {
    if (chosen.isFault) yield* [order.with(index, chosen.client), order.toSpliced(index, 1)];
  }
  for (const [index, { chosen, options }] of history.entries()) {
    if (chosen !== firstOption(options)) yield order.slice(0, index);
  }
  const clients = history.map(({ chosen }) => chosen.client);
  const starts = [...clients.keys()].filter((index) => clients[index] !== clients[index - 1]);
  for (const [turn, start] of starts.entries()) {
    const [middle, end] = [starts[turn + 1], starts[turn + 2]];
    if (middle === undefined) return;
    const [before, after] = [order.slice(0, start), end === undefined ? [] : order.slice(end)];
    yield [...before, ...order.slice(middle, end), ...order.slice(start, middle), ...after];
  }
}

/** The simplest order that fails for the same reason, among at most `attempts` more. */
export async function shrink<E extends Ending>(execute: Execute<E>, failed: E, attempts: number): Promise<E> {
  const tried = new Set<string>();
  async function simpler(than: E): Promise<E | undefined> {
    for (const order of simplifications(than.history)) {
      if (tried.size >= attempts) break;
      if (tried.has(order.join())) continue;
      tried.add(order.join());
      const ending = await execute(following(order));
      if (ending.failure?.origin === failed.failure?.origin && isSimpler(ending, than)) return ending;
    }
    return undefined;
  }
  let best = failed;
  for (let next = await simpler(best); next; next = await simpler(best)) best = next;
  return best;
}
