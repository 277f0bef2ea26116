// Splits one program's requests among several clients, so that they can race each other.
import { isWrite } from '../client/http.ts';
import { groupBy } from '../json/group-by.ts';
import { kubectlRunOf } from './kubectl-runs.ts';
import type { Exchange, TracedRequest } from './trace.ts';

/** Requests that one thread sent, one after another: a read and the write that follows from it, or one kubectl run. */
type Task = TracedRequest[];

const lastOf = (task: Task) => task.at(-1)!;

function tasksOf(requests: readonly TracedRequest[]): Task[] {
  const runs = groupBy(requests, ({ request, index }) => kubectlRunOf(request) ?? index);
  const tasks: Task[] = [];
  for (const run of runs.values()) {
    const write = run.find(({ verb, object }) => isWrite(verb) && object);
    const unused = tasks.filter((task) => write && lastOf(task).object === write.object && isOpen(task));
    const before = unused.findLast((task) => lastOf(task).version === write?.sentVersion) ?? unused.at(-1);
    if (before) before.push(...run);
    else tasks.push(run);
  }
  return withRetries(tasks);
}

/** It has read an object, and not yet written it. */
const isOpen = (task: Task) => task.every(({ verb }) => !isWrite(verb));

/** What starts on an object after a 409 for it is taken to be the retry. */
function withRetries(tasks: readonly Task[]): Task[] {
  const joined: Task[] = [];
  for (const task of tasks) {
    const { object, index } = task[0]!;
    const refused = joined.find((earlier) => {
      const last = lastOf(earlier);
      return last.response?.status === 409 && last.object === object && last.index < index;
    });
    if (refused) refused.push(...task);
    else joined.push(task);
  }
  return joined;
}

/**
 * Numbers each request's client from 1, by the request's index. With `concurrent`, tasks share a client unless they
 * were under way at the same time. With `all`, each task has its own.
 */
export function splitLane(
  requests: readonly TracedRequest[],
  exchanges: readonly Exchange[],
  mode: 'concurrent' | 'all',
): Map<number, number> {
  const numbers = new Map<number, number>();
  const latest: TracedRequest[] = [];
  for (const task of tasksOf(requests)) {
    const { index } = task[0]!;
    const started = exchanges[index]?.started ?? Infinity;
    const hasEnded = (last: TracedRequest) => last.index < index && (exchanges[last.index]?.now ?? 0) <= started;
    const free = mode === 'concurrent' ? latest.findIndex(hasEnded) : -1;
    const client = free < 0 ? latest.length : free;
    latest[client] = lastOf(task);
    for (const request of task) numbers.set(request.index, client + 1);
  }
  return numbers;
}
