// Watches and informers: events queue up as the store changes, and delivering one is a move.
import { type Change, compact, pollWatch, type Watch, type WatchEvent } from '../../apiserver/index.ts';
import { labelOfObject } from '../../client/target.ts';
import { own } from '../../json/json.ts';
import { StepError } from '../../text/error.ts';
import type { Lag } from '../../trace/trace.ts';
import { netChanges, revisionOf, withChanges } from './informers.ts';
import type { Machine } from './machine.ts';
import { queueChange } from './queue.ts';
import type { Turn } from './turn.ts';
import { type Actor, bind, type Informer, itemAt, type OpenWatch, type World } from './world.ts';

interface Delivery {
  readonly text: string;
  readonly event?: WatchEvent;
}

function polled({ cluster }: World, open: OpenWatch): OpenWatch {
  if (open.pending.at(-1)?.type === 'ERROR') return open;
  const { watch, events } = pollWatch(cluster, open.watch);
  return { ...open, watch, pending: events.length > 0 ? [...open.pending, ...events] : open.pending };
}

export function closeWatch(turn: Turn, lane: number, name: string): void {
  turn.update(lane, { watches: turn.actor(lane).watches.filter((open) => open.name !== name) });
}

export function openWatch(turn: Turn, lane: number, name: string, watch: Watch): void {
  closeWatch(turn, lane, name);
  const { at, watches } = turn.actor(lane);
  turn.update(lane, {
    watches: [...watches, polled(turn.world, { name, at, watch, pending: [], revision: watch.revision })],
  });
}

export function queueEvents(turn: Turn, changes: readonly Change[]): void {
  const { world, machine } = turn;
  const actors = world.actors.map((actor) => {
    if (actor.watches.length + actor.informers.length === 0) return actor;
    for (const { pending } of [...actor.watches, ...actor.informers]) machine.meter.spent += 10 + (pending.length >> 4);
    const watches = actor.watches.map((open) => polled(world, open));
    return { ...actor, watches, informers: actor.informers.map((informer) => withChanges(informer, changes)) };
  });
  turn.change({ actors });
}

/** The streams that have something to deliver, oldest news first. */
export function readyStreams({ informers, watches }: Actor): string[] {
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

function deliverToInformer(turn: Turn, lane: number, informer: Informer): Delivery {
  const { name, pending, connection } = informer;
  const taken = { open: 1, dropped: 0, expired: pending.length }[connection];
  const after: Informer = { ...informer, pending: pending.slice(taken), connection: 'open' };
  turn.update(lane, { informers: turn.actor(lane).informers.map((other) => (other === informer ? after : other)) });
  const changes = netChanges(pending.slice(0, taken));
  for (const change of changes) {
    try {
      queueChange(turn, lane, change);
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      const { name: client, client: { family = client } = {} } = turn.role(lane);
      const message = `${client} ignores an event: ${error.message}`;
      turn.tell('error', message, ['clients', family, 'reconcile', 'when']);
      turn.find('step-error', lane, message);
    }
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

function deliverToWatch(turn: Turn, lane: number, open: OpenWatch): Delivery {
  const { watches, variables } = turn.actor(lane);
  const event = itemAt(open.pending, 0);
  const { type, object } = event;
  const { name, resourceVersion } = object.metadata;
  const after = { ...open, pending: open.pending.slice(1), revision: Number(resourceVersion ?? open.revision) };
  const events = own(variables, open.name)?.value;
  turn.machine.meter.spent += Array.isArray(events) ? events.length : 0;
  turn.update(lane, {
    watches: watches.flatMap((other) => (other !== open ? other : type === 'ERROR' ? [] : after)),
    variables: Array.isArray(events) ? { ...variables, [open.name]: bind([...events, { type, object }]) } : variables,
  });
  const what = name
    ? `${object.kind.toLowerCase()}/${name} at version ${resourceVersion}`
    : JSON.stringify(object.message ?? resourceVersion);
  return { text: `receives ${type} ${type === 'ERROR' ? `${JSON.stringify(object.code)} ` : ''}${what}`, event };
}

export function deliver(turn: Turn, lane: number, stream: string): Delivery {
  const { watches, informers } = turn.actor(lane);
  const open = watches.find(({ name, pending }) => name === stream && pending.length > 0);
  if (open) return deliverToWatch(turn, lane, open);
  return deliverToInformer(
    turn,
    lane,
    itemAt(
      informers,
      informers.findIndex(({ name }) => name === stream),
    ),
  );
}

export const isConnected = ({ watches, informers }: Actor) =>
  watches.length > 0 || informers.some(({ connection }) => connection === 'open');

/** The client's connection breaks. An informer will resume by itself; a `watch` step's stream just ends. */
export function dropWatches(turn: Turn, lane: number): void {
  const drop = (informer: Informer): Informer =>
    informer.connection === 'open' ? { ...informer, connection: 'dropped' } : informer;
  turn.update(lane, { watches: [], informers: turn.actor(lane).informers.map(drop) });
}

/** An open watch has its events already. Only one that has to resume notices. */
export function compactHistory(turn: Turn): void {
  const expire = (informer: Informer): Informer =>
    informer.connection === 'dropped' && informer.pending.length > 0
      ? { ...informer, connection: 'expired' }
      : informer;
  const { cluster, actors } = turn.world;
  turn.change({
    cluster: compact(cluster),
    actors: actors.map((actor) => ({ ...actor, informers: actor.informers.map(expire) })),
  });
}

export function lagOf({ roles }: Machine, { actors, cluster }: World): Lag[] {
  return actors.flatMap(({ informers, watches }, lane) =>
    [...informers, ...watches].map((stream) => ({
      client: itemAt(roles, lane).name,
      stream: stream.name,
      behind: stream.pending.length,
      revision: 'watch' in stream ? stream.revision : revisionOf(stream, cluster),
    })),
  );
}
