// The work queue that drives controllers, in scenarios and live clusters alike. It is immutable plain data, and sends
// nothing itself. Its owner repeats:
//
//   1. `nextWrite`, which reads the cluster's new changes, and reconciles queued keys until one has something to write;
//   2. send that request, in as many steps as it likes;
//   3. `withAnswer`, and send the Events that it gives.
//
// Keys are taken in sweeps: controller by controller in the order of `CONTROLLERS`, and key by key within each. A key
// that is queued behind the cursor waits for the next sweep. So the order is fixed, nobody starves, and a ReplicaSet
// counts its thousand pods once in a sweep, not once for each of them.
import { allStored, type ApiResponse, type Change, changesAfter, type ClusterState } from '../apiserver/index.ts';
import { lookUp, type Tree, valuesUnder, withEntry, withoutEntry } from '../apiserver/store/tree.ts';
import { isSuccess, jsonOf, objectsIn, saidIn } from '../client/http.ts';
import {
  type Agenda,
  atTime,
  dueTimeOf,
  EMPTY_AGENDA,
  firstTimer,
  isWaiting,
  itemAfter,
  withItem,
  withoutItem,
  withTimer,
} from './agenda.ts';
import type { Refused } from './base/controller.ts';
import { recordEvent } from './base/events.ts';
import type { FateRule } from './base/fates.ts';
import { type Indexes, NO_INDEXES, withChange } from './base/indexes.ts';
import { isAbout } from './base/kinds.ts';
import { View } from './base/view.ts';
import type { PlannedEvent, Write } from './base/writes.ts';
import { type ControllerName, CONTROLLERS } from './names.ts';
import { REGISTRY } from './registry.ts';
import { type ControllerWrite, requestFor } from './requests.ts';

/** A key whose last attempt was refused. */
interface Stall extends Refused {
  readonly item: string;
  /** That of the refused write. */
  readonly namespace: string | undefined;
  /** How many waits it has been given. */
  readonly waits: number;
  readonly retryAt: number;
}

export interface WorkQueue {
  readonly controllers: readonly ControllerName[];
  readonly fates: readonly FateRule[];
  /** The store's revision up to which changes have been read. Absent until the whole store has been. */
  readonly revision?: number;
  readonly indexes: Indexes;
  readonly agenda: Agenda;
  /** The item that was reconciled last, or nothing at rest. An item is a controller's number and one of its keys. */
  readonly cursor: string;
  /** That item's writes, and how many of them have been answered. */
  readonly plan?: { readonly writes: readonly Write[]; readonly sent: number };
  readonly stalls: Tree<Stall>;
}

const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 1_000_000;

/** A change to one of these may let in what was refused, so the wait ends early. */
const ADMISSION_INPUTS =
  /^(serviceaccounts|limitranges|priorityclasses|runtimeclasses|namespaces|(validating|mutating).*)$/;

const itemOf = (name: ControllerName, key: string) => `${String(CONTROLLERS.indexOf(name)).padStart(2, '0')}${key}`;
const controllerIn = (item: string) => CONTROLLERS[Number(item.slice(0, 2))] ?? CONTROLLERS[0];
const keyIn = (item: string) => item.slice(2);

/** A change within a namespace matters only there. */
function reaches({ ref }: Change, { namespace }: Stall): boolean {
  const scope = ref.resource === 'namespaces' ? ref.name : ref.namespace;
  return !scope || scope === namespace;
}

export function startQueue(controllers: readonly ControllerName[], fates: readonly FateRule[] = []): WorkQueue {
  return { controllers, fates, indexes: NO_INDEXES, agenda: EMPTY_AGENDA, cursor: '', stalls: undefined };
}

/** Every pod is looked at again. */
export const withFates = (queue: WorkQueue, fates: readonly FateRule[]): WorkQueue => ({
  ...queue,
  fates,
  revision: undefined,
});

/** Everything that is stored, as if it had just been added. */
const listAll = (cluster: ClusterState) =>
  allStored(cluster).map(({ ref, object }): Change => ({
    revision: cluster.revision,
    type: 'ADDED',
    ref,
    object,
    previous: undefined,
  }));

/** Queues the keys that the cluster's new changes touch. If its history no longer has them all, it lists again. */
export function catchUp(queue: WorkQueue, cluster: ClusterState): WorkQueue {
  const { revision } = queue;
  if (revision === cluster.revision) return queue;
  const canFollow = revision !== undefined && revision >= cluster.history.compacted;
  const changes = canFollow ? changesAfter(cluster.history, revision) : listAll(cluster);
  const indexes = changes.reduce(withChange, canFollow ? queue.indexes : NO_INDEXES);
  const view = new View(cluster, indexes, queue.fates);
  let { agenda } = queue;
  for (const name of queue.controllers) {
    const controller = REGISTRY[name];
    const { watches } = controller;
    for (const change of changes) {
      if (watches !== 'everything' && !watches.some((kind) => isAbout(change, kind))) continue;
      for (const key of controller.keysFor(change, view)) agenda = withItem(agenda, itemOf(name, key));
    }
  }
  for (const change of changes.filter(({ ref }) => ADMISSION_INPUTS.test(ref.resource)))
    for (const stall of valuesUnder(queue.stalls, ''))
      if (reaches(change, stall)) agenda = withItem(agenda, stall.item);
  return { ...queue, revision: cluster.revision, indexes, agenda };
}

const withoutStall = (queue: WorkQueue): WorkQueue =>
  queue.stalls ? { ...queue, stalls: withoutEntry(queue.stalls, queue.cursor) } : queue;

function afterWrite(queue: WorkQueue): WorkQueue {
  const { writes = [], sent = 0 } = queue.plan ?? {};
  return sent + 1 < writes.length
    ? { ...queue, plan: { writes, sent: sent + 1 } }
    : withoutStall({ ...queue, plan: undefined });
}

function reconcile(queue: WorkQueue, view: View, item: string): WorkQueue {
  const { now } = view.cluster;
  const refused = lookUp(queue.stalls, item);
  const { writes, requeueAfter } = REGISTRY[controllerIn(item)].reconcile(view, keyIn(item), now, refused);
  const agenda = withTimer(
    withoutItem(queue.agenda, item),
    item,
    requeueAfter === undefined ? undefined : now + requeueAfter,
  );
  const next = { ...queue, agenda, cursor: item };
  return writes.length > 0 ? { ...next, plan: { writes, sent: 0 } } : withoutStall(next);
}

/**
 * The request to send next, at the cluster's time, or none if the controllers are at rest. Asking again before
 * `withAnswer` gives the same one. To look without moving, keep the old queue.
 */
export function nextWrite(before: WorkQueue, cluster: ClusterState): { queue: WorkQueue; write?: ControllerWrite } {
  let queue = catchUp(before, cluster);
  const agenda = atTime(queue.agenda, cluster.now);
  if (agenda !== queue.agenda) queue = { ...queue, agenda };
  const view = new View(cluster, queue.indexes, queue.fates);
  for (;;) {
    const planned = queue.plan?.writes[queue.plan.sent];
    if (planned) {
      const write = requestFor(cluster, controllerIn(queue.cursor), planned);
      if (write) return { queue, write };
      queue = afterWrite(queue);
      continue;
    }
    const item = itemAfter(queue.agenda, queue.cursor);
    if (item === undefined) return { queue: queue.cursor ? { ...queue, cursor: '' } : queue };
    queue = reconcile(queue, view, item);
  }
}

/** A refused key is tried once more in the next sweep, and after that when something changes or a growing wait ends. */
function afterRefusal(queue: WorkQueue, refused: Refused & Pick<Stall, 'namespace'>, now: number): WorkQueue {
  const item = queue.cursor;
  const old = lookUp(queue.stalls, item);
  let { waits = 0, retryAt = now } = old ?? {};
  if (old && retryAt <= now) retryAt = now + Math.min(FIRST_WAIT_MS * 2 ** waits++, LONGEST_WAIT_MS);
  const dueAt = Math.min(retryAt, dueTimeOf(queue.agenda, item) ?? Infinity);
  return {
    ...queue,
    plan: undefined,
    agenda: old ? withTimer(queue.agenda, item, dueAt) : withItem(queue.agenda, item),
    stalls: withEntry(queue.stalls, item, { ...refused, item, waits, retryAt }),
  };
}

/**
 * Takes the answer to the write that `nextWrite` gave, or none if it was lost. `events` record what happened. They are
 * to be sent at once, and their answers do not matter.
 */
export function withAnswer(
  queue: WorkQueue,
  cluster: ClusterState,
  response: ApiResponse | undefined,
): { queue: WorkQueue; events: ControllerWrite[] } {
  const write = queue.plan?.writes[queue.plan.sent];
  if (!write) return { queue, events: [] };
  const name = controllerIn(queue.cursor);
  const view = new View(cluster, queue.indexes, queue.fates);
  const record = (events: readonly PlannedEvent[]) =>
    events
      .flatMap((event) => recordEvent(view, event, REGISTRY[name].component))
      .flatMap((event) => requestFor(cluster, name, event) ?? []);
  const endingWith = (event: PlannedEvent, text = '') => ({ ...event, message: event.message + text });

  if (response && isSuccess(response.status)) {
    const named = (event: PlannedEvent) => endingWith(event, objectsIn(jsonOf(response))[0]?.metadata.name);
    const events = (write.events ?? []).map((event) => (event.endsWithName ? named(event) : event));
    return { queue: afterWrite(queue), events: record(events) };
  }
  if (response?.status === 404 && write.verb === 'delete') return { queue: afterWrite(queue), events: [] };
  // Another write came between, which is no failure: the key is reconciled from what is there now.
  const isStale = saidIn(response, 'reason') === 'Conflict';
  const message = saidIn(response, 'message');
  const { eventIfRefused } = write;
  return {
    queue: afterRefusal(
      queue,
      { verb: isStale ? undefined : write.verb, message, namespace: write.target.namespace },
      cluster.now,
    ),
    events: eventIfRefused && response && !isStale ? record([endingWith(eventIfRefused, message)]) : [],
  };
}

/** When a controller next has something to look at although nothing changes, in milliseconds since 1970. */
export const nextDueTime = (queue: WorkQueue) => firstTimer(queue.agenda)?.dueAt;

/**
 * All that decides a queue's future beside the cluster and its clock, for comparing states. The rest only saves work:
 * the indexes and timers follow from the objects, and a queued key that has nothing to write makes no difference.
 */
export function essenceOf({ controllers, cursor, plan, stalls, agenda }: WorkQueue): object {
  const stalled = [...valuesUnder(stalls, '')].map((stall) => ({ ...stall, isWaiting: isWaiting(agenda, stall.item) }));
  const triggered = controllers
    .filter((name) => REGISTRY[name].isEdgeTriggered)
    .flatMap((name) => [...valuesUnder(agenda.waiting, itemOf(name, ''))]);
  return { cursor, writes: plan?.writes.slice(plan.sent), stalled, triggered };
}
