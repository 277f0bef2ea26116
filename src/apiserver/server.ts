// The server as a state machine: a cluster and a request go in, and a cluster and a response come out.
import { negotiate } from './accept.ts';
import { type Call, readForWrite, store } from './concurrency.ts';
import type { ApiRequest, ApiResponse } from './http.ts';
import { read, storesNothing } from './read/read.ts';
import { discover } from './routing/discovery.ts';
import { refusalResponse, withWarnings } from './routing/response.ts';
import { describeRequest, routeOf } from './routing/route.ts';
import { Refusal } from './status.ts';
import { type ClusterState, withLock } from './store/cluster.ts';
import { type Change, changesAfter } from './store/history.ts';
import { bindingRoute } from './write/bindings.ts';
import { startWrite } from './write/write.ts';

export interface Advance {
  readonly cluster: ClusterState;
  /** A request that stores nothing is a single `answer`. A `miss` is a failed compare-and-swap, and a fresh read. */
  readonly step: 'wait' | 'read' | 'miss' | 'store' | 'answer';
  readonly changes: readonly Change[];
  /** What to advance next, unless there is a response. */
  readonly call: Call;
  readonly response?: ApiResponse;
}

export interface Handled {
  readonly cluster: ClusterState;
  readonly response: ApiResponse;
  readonly changes: readonly Change[];
}

function attempt(cluster: ClusterState, call: Call, whole: boolean, warnings: string[]): Omit<Advance, 'changes'> {
  const found = routeOf(cluster, call.request);
  if (!found) return { cluster, call, step: 'answer', response: discover(cluster, call.request) };
  const route = bindingRoute(cluster, found);
  const { deprecation } = route.resource.strategy;
  if (deprecation) warnings.push(deprecation);
  negotiate(call.request.headers?.accept);
  if (storesNothing(route)) return { cluster, call, step: 'answer', response: read(cluster, route, warnings) };
  const seen = call.seen ?? readForWrite(cluster, route);
  if (call.seen || whole) return store(startWrite(cluster, route, warnings), call, seen);
  const locks = cluster.settings.concurrency === 'locked';
  return {
    cluster: locks ? withLock(cluster, call.id) : cluster,
    call: { id: call.id, request: call.request, seen },
    step: 'read',
  };
}

function takeStep(before: ClusterState, call: Call, whole: boolean): Advance {
  const warnings: string[] = [];
  let taken: Omit<Advance, 'changes'>;
  try {
    taken = attempt(before, call, whole, warnings);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    taken = {
      cluster: before,
      call,
      step: call.seen ? 'store' : 'answer',
      response: refusalResponse(error),
    };
  }
  const { cluster, step, response } = taken;
  return {
    cluster: response ? abandon(cluster, call) : cluster,
    step,
    changes: changesAfter(cluster.history, before.revision),
    call: taken.call,
    response: response && withWarnings(response, warnings),
  };
}

/** Whether a call is a write that has to wait for another's lock. */
export function mustWait(cluster: ClusterState, call: Call): boolean {
  if (cluster.lock === undefined || cluster.lock === call.id) return false;
  const route = describeRequest(cluster, call.request);
  return route !== undefined && !storesNothing(route);
}

/** Gives up a call, and with it the lock if it holds it. */
export const abandon = (cluster: ClusterState, { id }: Call) =>
  cluster.lock === id ? withLock(cluster, undefined) : cluster;

/** Takes one step of a call, so that whoever drives the server chooses how calls interleave. */
export function advance(cluster: ClusterState, call: Call): Advance {
  return mustWait(cluster, call) ? { cluster, call, step: 'wait', changes: [] } : takeStep(cluster, call, false);
}

/** Takes a whole request at once. It does not wait for the lock; the lock's holder then reads again. */
export function handle(before: ClusterState, request: ApiRequest): Handled {
  let taken = takeStep(before, { id: '', request }, true);
  const changes = [...taken.changes];
  while (!taken.response) {
    taken = takeStep(taken.cluster, taken.call, true);
    changes.push(...taken.changes);
  }
  return { cluster: taken.cluster, response: taken.response, changes };
}
