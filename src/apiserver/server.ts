// The server as a state machine: a cluster and a request go in, and a cluster and a response come out.
import { negotiate } from './accept.ts';
import { authenticate } from './auth/authenticate.ts';
import { requireAccess } from './auth/authorize.ts';
import { AwaitsReply, type CallOut, type Webhooks, withoutEffect, withReply } from './call-out.ts';
import { type Call, Handling } from './call.ts';
import { readForWrite, store } from './concurrency.ts';
import type { ApiRequest, ApiResponse } from './http.ts';
import { read, storesNothing } from './read/read.ts';
import { asking } from './resource.ts';
import { accessOf } from './routing/access.ts';
import { discover } from './routing/discovery.ts';
import { refusalResponse, withWarnings } from './routing/response.ts';
import { describeRequest, type Route, routeOf } from './routing/route.ts';
import { Refusal } from './status.ts';
import { type ClusterState, undo, withHistoryTrimmed, withLock } from './store/cluster.ts';
import { type Change, changesAfter } from './store/history.ts';
import { type Access, ADMINISTRATOR, type User } from './user.ts';
import { bindingRoute } from './write/action.ts';
import { commitAlongside } from './write/commit.ts';
import { startWrite } from './write/write.ts';

export interface Advance {
  readonly cluster: ClusterState;
  /** A request that stores nothing is a single `answer`. A `miss` is a failed compare-and-swap, and a fresh read. */
  readonly step: 'wait' | 'read' | 'miss' | 'store' | 'answer';
  readonly changes: readonly Change[];
  /** What to advance next, unless there is a response. */
  readonly call: Call;
  readonly response?: ApiResponse;
  /** Set when it waits for a webhook, not for the lock. The reply goes into the call, by `withReply`, before that is advanced again. */
  readonly callOut?: CallOut;
}

export interface Handled {
  readonly cluster: ClusterState;
  readonly response: ApiResponse;
  readonly changes: readonly Change[];
}

type Step = Omit<Advance, 'changes'>;

/**
 * Takes a step that may need a webhook. The first time that it does, it starts over from a moment that then stays fixed.
 * No lock is held while a webhook thinks, so that it can use the server itself.
 */
function callingOut(cluster: ClusterState, call: Call, take: () => Step): Step {
  try {
    return take();
  } catch (error) {
    if (!(error instanceof AwaitsReply)) throw error;
    if (call.began) return { cluster: abandon(cluster, call), call, step: 'wait', callOut: error.callOut };
    return takeStep(cluster, { ...call, began: { revision: cluster.revision, now: cluster.now } }, true);
  }
}

/** A read that has waited for a conversion is answered from the store as it found it, or it might never catch up. */
function asFound(cluster: ClusterState, { began }: Call): ClusterState {
  if (!began || began.revision < cluster.history.compacted) return cluster;
  return { ...undo(cluster, changesAfter(cluster.history, began.revision)), revision: began.revision };
}

function takeWriteStep(cluster: ClusterState, route: Route, handling: Handling, whole: boolean): Step {
  const { call } = handling;
  const afterRead = call.seen ? call : readForWrite(cluster, route, handling);
  if (call.seen || whole)
    return callingOut(cluster, afterRead, () => store(startWrite(cluster, route, handling), afterRead));
  const locks = cluster.settings.concurrency === 'locked';
  return { cluster: locks ? withLock(cluster, call.id) : cluster, call: afterRead, step: 'read' };
}

function serve(cluster: ClusterState, handling: Handling, whole: boolean): Step {
  const { call } = handling;
  const { request } = call;
  // A request is authorized once, when it arrives.
  if (!call.seen) {
    authenticate(cluster, handling);
    if (handling.user !== ADMINISTRATOR || call.denies) requireAccess(cluster, handling, accessOf(request));
  }
  const found = routeOf(cluster, request);
  if (!found) return { cluster, call, step: 'answer', response: discover(cluster, request) };
  const bound = bindingRoute(cluster, found);
  const route = bound.resource.withCaller ? { ...bound, resource: asking(bound.resource, handling) } : bound;
  const { deprecation } = route.resource.strategy;
  if (deprecation) handling.warnings.push(deprecation);
  negotiate(request.headers?.accept);
  return callingOut(cluster, call, () =>
    storesNothing(route)
      ? { cluster, call, step: 'answer', response: read(asFound(cluster, call), route, handling) }
      : takeWriteStep(cluster, route, handling, whole),
  );
}

function finished(response: ApiResponse, { warnings, notes }: Handling): ApiResponse {
  return withWarnings(notes.length > 0 ? { ...response, notes } : response, warnings);
}

/** With `whole`, a write's read and its store are one step. */
function takeStep(before: ClusterState, call: Call, whole: boolean): Advance {
  const handling = new Handling(call);
  let taken: Step;
  try {
    taken = serve(before, handling, whole);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const cluster = commitAlongside(before, handling);
    taken = { cluster, call, step: call.seen ? 'store' : 'answer', response: refusalResponse(error) };
  }
  const { cluster, step, response, callOut } = taken;
  return {
    cluster: response ? abandon(cluster, call) : cluster,
    step,
    changes: changesAfter(cluster.history, before.revision),
    call: taken.call,
    response: response && finished(response, handling),
    callOut,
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
  return mustWait(cluster, call)
    ? { cluster, call, step: 'wait', changes: [] }
    : takeStep(withHistoryTrimmed(cluster), call, false);
}

/** Takes steps until there is a response or a call-out. It does not wait for the lock; the lock's holder then reads again. */
export function advanceFully(before: ClusterState, call: Call): Advance {
  let taken = takeStep(withHistoryTrimmed(before), call, true);
  const changes = [...taken.changes];
  while (!taken.response && !taken.callOut) {
    taken = takeStep(taken.cluster, taken.call, true);
    changes.push(...taken.changes);
  }
  return { ...taken, changes };
}

/** Takes a whole request at once. */
export function handle(before: ClusterState, request: ApiRequest, webhooks: Webhooks = withoutEffect): Handled {
  const changes: Change[] = [];
  for (let taken = advanceFully(before, { id: '', request }); ;) {
    const { cluster, call, response, callOut } = taken;
    for (const change of taken.changes) changes.push(change);
    if (response) return { cluster, response, changes };
    if (callOut) taken = advanceFully(cluster, withReply(call, callOut, webhooks(callOut)));
  }
}

/** The 403 for the first of these that a user may not do, if there is one. */
export function refusalOfAccess(
  cluster: ClusterState,
  user: User,
  accesses: readonly Access[],
): ApiResponse | undefined {
  const handling = new Handling({ id: '', request: { method: 'GET', path: '/' }, user });
  try {
    for (const access of accesses) requireAccess(cluster, handling, access);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return finished(refusalResponse(error), handling);
    throw error;
  }
}
