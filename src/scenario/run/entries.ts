// The entries of an order: `alice`, `alice:read`, `alice:deliver`, `alice:429` and so on.
import { suggest } from '../../text/suggest.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import { FAULTS, injectedStatus, type MoveKind } from '../../trace/trace.ts';
import { type Choice, clientName } from './choices.ts';
import { faultKindsOf } from './faults.ts';
import type { Machine } from './machine.ts';
import { hasEnded, type World } from './world.ts';

/** The server steps after which a request can be left in flight. */
const STOPS: readonly string[] = ['wait', 'read', 'call', 'miss', 'store'];
const QUALIFIERS = [...STOPS, 'deliver', 'requeue', ...FAULTS];

export interface Entry {
  readonly name: string;
  readonly qualifier: string;
  /** The stream of a delivery, or the variant of a fault. */
  readonly detail: string;
}

export function parseEntry(text: string): Entry {
  const [name = '', qualifier = '', ...detail] = text.split(':');
  return { name, qualifier, detail: detail.join(':') };
}

/** With no `effect`, a request is taken to its end. */
export function entryOf(machine: Machine, choice: Choice, choices: readonly Choice[], effect?: MoveEffect): string {
  const name = clientName(machine, choice.id);
  if (effect?.sent && !effect.response) return `${name}:${effect.kind}`;
  if (choice.kind === 'fault' && (!effect || effect.fault))
    return [name, choice.fault, ...(choice.variant ? [choice.variant] : [])].join(':');
  if (choice.kind === 'requeue') return `${name}:requeue`;
  if (choice.kind !== 'deliver') return name;
  const isOldest = choices.find(({ id, kind }) => id === choice.id && kind === 'deliver') === choice;
  return isOldest ? `${name}:deliver` : `${name}:deliver:${choice.stream}`;
}

export function choiceFor(
  machine: Machine,
  choices: readonly Choice[],
  { name, qualifier, detail }: Entry,
): Choice | undefined {
  return choices.find((choice) => {
    if (clientName(machine, choice.id) !== name) return false;
    if (choice.kind === 'fault') return qualifier === choice.fault && (!detail || detail === String(choice.variant));
    if (choice.kind === 'deliver') return qualifier === 'deliver' && (!detail || detail === choice.stream);
    if (choice.kind === 'requeue') return qualifier === 'requeue' || !qualifier;
    return !qualifier || STOPS.includes(qualifier);
  });
}

/** A miss reads again, so it satisfies `alice:read` too. */
export const stopsAt = ({ qualifier }: Entry, kind: MoveKind) =>
  qualifier === kind || (qualifier === 'read' && kind === 'miss');

export function whySkipped(machine: Machine, world: World, { name, qualifier }: Entry): string {
  const names = machine.clients.map((client) => client.name);
  const state = world.states[names.indexOf(name)];
  const fault = injectedStatus(qualifier) ? qualifier : FAULTS.find((kind) => kind === qualifier);
  if (qualifier && !fault && !QUALIFIERS.includes(qualifier))
    return `\`${qualifier}\` is not a kind of move. ${suggest(qualifier, QUALIFIERS)}`;
  if (fault && !machine.scenario.faults.flatMap(faultKindsOf).some((kind) => kind === fault))
    return `\`faults\` does not list ${fault}.`;
  if (!state && fault !== 'compaction') return `there is no client \`${name}\`. ${suggest(name, names)}`;
  if (fault || !state) return 'that fault cannot strike here.';
  if (qualifier === 'deliver') return `no event is on its way to ${name}.`;
  if (hasEnded(state)) return `${name} has finished.`;
  return state.flight
    ? `${name} is waiting for the lock, which ${world.cluster.lock} holds.`
    : `${name} has nothing to do yet.`;
}

/** Drops each entry that the next one would do anyway: `alice:read, alice` is `alice`. */
export function compactOrder(entries: readonly string[]): string[] {
  return entries.filter((text, index) => {
    const [entry, next] = [parseEntry(text), parseEntry(entries[index + 1] ?? '')];
    const isFinished = next.name === entry.name && /^(|lost-response|\d+-stored)$/.test(next.qualifier);
    return !(isFinished && STOPS.includes(entry.qualifier));
  });
}
