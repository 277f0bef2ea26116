// Watches and informers: events queue up as the store changes, and delivering one is a move.
import { type Change, compact, keyOf, pollWatch, type Watch, type WatchEvent } from '../../apiserver/index.ts';
import { labelOfObject } from '../../client/target.ts';
import { own } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import type { Lag } from '../../trace/trace.ts';
import { answering } from '../webhooks/calling.ts';
import { netChanges, revisionOf, withChanges } from './informers.ts';
import type { Machine } from './machine.ts';
import { eventsForCached, queueChanges } from './queue.ts';
import type { Turn } from './turn.ts';
import { bind, type ClientState, type Informer, itemAt, type OpenWatch, type World } from './world.ts';

interface Delivery {
  readonly text: string;
  readonly event?: WatchEvent;
}

function polled({ world: { cluster }, machine }: Turn, open: OpenWatch): OpenWatch {
  if (open.pending.at(-1)?.type === 'ERROR') return open;
  const { watch, events } = pollWatch(cluster, open.watch, Infinity, answering(machine.scenario.webhooks, cluster));
  return { ...open, watch, pending: events.length > 0 ? [...open.pending, ...events] : open.pending };
}

export function closeWatch(turn: Turn, id: number, name: string): void {
  turn.update(id, { watches: turn.state(id).watches.filter((open) => open.name !== name) });
}

export function openWatch(turn: Turn, id: number, name: string, watch: Watch): void {
  closeWatch(turn, id, name);
  const { at, watches } = turn.state(id);
  turn.update(id, {
    watches: [...watches, polled(turn, { name, at, watch, pending: [], revision: watch.revision })],
  });
}

export function queueEvents(turn: Turn, changes: readonly Change[]): void {
  const { world, machine } = turn;
  const states = world.states.map((state) => {
    if (state.watches.length + state.informers.length === 0) return state;
    for (const { pending } of [...state.watches, ...state.informers]) machine.meter.spent += 10 + (pending.length >> 4);
    const watches = state.watches.map((open) => polled(turn, open));
    return { ...state, watches, informers: state.informers.map((informer) => withChanges(informer, changes)) };
  });
  turn.change({ states });
}

/** The streams that have something to deliver, oldest news first. */
export function readyStreams({ informers, watches }: ClientState): string[] {
  if (informers.length + watches.length === 0) return [];
  const ready = [
    ...informers.flatMap(({ name, pending, connection }) =>
      pending.length > 0 || connection !== 'open' ? { name, age: pending[0]?.revision ?? 0 } : [],
    ),
    ...watches.flatMap(({ name, pending: [next] }) =>
      next ? { name, age: Number(next.object.metadata.resourceVersion ?? 0) } : [],
    ),
  ];
  return [...new Set(ready.sort((a, b) => a.age - b.age).map(({ name }) => name))];
}

function deliverToInformer(turn: Turn, id: number, informer: Informer): Delivery {
  const { name, pending, connection } = informer;
  const taken = { open: 1, dropped: 0, expired: pending.length }[connection];
  const after: Informer = { ...informer, pending: pending.slice(taken), connection: 'open' };
  turn.update(id, { informers: turn.state(id).informers.map((other) => (other === informer ? after : other)) });
  const changes = netChanges(pending.slice(0, taken));
  queueChanges(turn, id, changes);
  if (connection === 'expired') {
    const changed = new Set(changes.map(({ ref }) => keyOf(ref)));
    const unchanged = eventsForCached(turn, after, 'MODIFIED').filter(({ ref }) => !changed.has(keyOf(ref)));
    queueChanges(turn, id, unchanged);
  }
  if (connection === 'dropped') return { text: `watches ${name} again, from where it left off` };
  if (connection === 'expired') return { text: `gets 410 Gone, and lists ${name} again` };
  const { type, object, ref } = itemAt(pending, 0);
  const label = labelOfObject(object, ref);
  return {
    text: `its cache receives ${type} ${label} at version ${object.metadata.resourceVersion}`,
    event: { type, object },
  };
}

function deliverToWatch(turn: Turn, id: number, open: OpenWatch): Delivery {
  const { watches, variables } = turn.state(id);
  const event = itemAt(open.pending, 0);
  const { type, object } = event;
  const { name, resourceVersion } = object.metadata;
  const after = { ...open, pending: open.pending.slice(1), revision: Number(resourceVersion ?? open.revision) };
  const events = own(variables, open.name)?.value;
  turn.machine.meter.spent += Array.isArray(events) ? events.length : 0;
  turn.update(id, {
    watches: watches.flatMap((other) => (other !== open ? other : type === 'ERROR' ? [] : after)),
    variables: Array.isArray(events) ? { ...variables, [open.name]: bind([...events, { type, object }]) } : variables,
  });
  const what = name
    ? `${object.kind.toLowerCase()}/${name} at version ${resourceVersion}`
    : printJson(object.message ?? resourceVersion);
  return { text: `receives ${type} ${type === 'ERROR' ? `${printJson(object.code)} ` : ''}${what}`, event };
}

export function deliver(turn: Turn, id: number, stream: string): Delivery {
  const { watches, informers } = turn.state(id);
  const open = watches.find(({ name, pending }) => name === stream && pending.length > 0);
  if (open) return deliverToWatch(turn, id, open);
  const index = informers.findIndex(({ name }) => name === stream);
  return deliverToInformer(turn, id, itemAt(informers, index));
}

export const isConnected = ({ watches, informers }: ClientState) =>
  watches.length > 0 || informers.some(({ connection }) => connection === 'open');

/** The client's connection breaks. An informer will resume by itself; a `watch` step's stream just ends. */
export function dropWatches(turn: Turn, id: number): void {
  const drop = (informer: Informer): Informer =>
    informer.connection === 'open' ? { ...informer, connection: 'dropped' } : informer;
  turn.update(id, { watches: [], informers: turn.state(id).informers.map(drop) });
}

/** An open watch has its events already. Only one that has to resume notices. */
export function compactHistory(turn: Turn): void {
  const expire = (informer: Informer): Informer =>
    informer.connection === 'dropped' ? { ...informer, connection: 'expired' } : informer;
  const { cluster, states } = turn.world;
  turn.change({
    cluster: compact(cluster),
    states: states.map((state) => ({ ...state, informers: state.informers.map(expire) })),
  });
}

export function lagOf({ clients }: Machine, { states, cluster }: World): Lag[] {
  return states.flatMap(({ informers, watches }, id) =>
    [...informers, ...watches].map((stream) => ({
      client: itemAt(clients, id).name,
      stream: stream.name,
      behind: stream.pending.length,
      revision: 'watch' in stream ? stream.revision : revisionOf(stream, cluster),
    })),
  );
}
