// The part of an analysed log that a filter asks for, together with all that is needed to explain it.
import { type ClusterState, keyOf, listResources } from '../../apiserver/index.ts';
import { LIMITS } from '../../text/limits.ts';
import { counted, numeral } from '../../text/wording.ts';
import { catalogOf, type PlacedObject, type Recording } from '../recording.ts';
import type { Conflict } from './conflicts.ts';
import { type AuditEvent, METHODS, objectKeyOf } from './events.ts';
import type { AuditLog } from './to-recording.ts';

export interface Excerpt {
  readonly recording: Recording;
  /** Where each of its exchanges is in the whole log. */
  readonly places: readonly number[];
  readonly notes: readonly string[];
}

type Test = (event: AuditEvent) => boolean;

/** `configmap/settings`, with any of kubectl's spellings of the kind. A name that is whole matches no longer one. */
function objectTest(word: string, catalog: ClusterState, events: readonly AuditEvent[]): Test | undefined {
  const [kind = '', name, subresource] = word.split('/');
  const plurals = listResources(catalog)
    .filter(({ info }) => [info.name, info.kind.toLowerCase(), ...(info.shortNames ?? [])].includes(kind))
    .map(({ info }) => info.name);
  if (plurals.length === 0 || name === undefined) return undefined;
  const isOfKind: Test = ({ target }) =>
    plurals.includes(target.resource) && target.subresource.startsWith(subresource ?? '');
  const isNamed: Test = (event) => isOfKind(event) && event.target.name.toLowerCase() === name;
  return events.some(isNamed)
    ? isNamed
    : (event) => isOfKind(event) && event.target.name.toLowerCase().startsWith(name);
}

function testFor(word: string, catalog: ClusterState, events: readonly AuditEvent[]): Test {
  if (/^[1-5]\d\d$/.test(word)) return ({ code, target }) => code === Number(word) || target.name === word;
  return (
    objectTest(word, catalog, events) ??
    (({ user, agent, verb, uri, target }) =>
      `${user} ${agent} ${verb} ${METHODS.get(verb) ?? ''} ${uri} ${target.name}`.toLowerCase().includes(word))
  );
}

/** Adds each write that falls between two chosen requests for its object, so that the object's versions have no gaps. */
function withWritesBetween({ events, recording }: AuditLog, chosen: ReadonlySet<number>): number[] {
  const spans = new Map<string, { first: number; last: number }>();
  for (const at of [...chosen].sort((a, b) => a - b)) {
    const key = objectKeyOf(events[at]!);
    spans.set(key, { first: spans.get(key)?.first ?? at, last: at });
  }
  return recording.exchanges.flatMap(({ changes = [] }, at) => {
    const isBetween = changes.some(({ ref }) => {
      const span = spans.get(keyOf(ref));
      return span && span.first < at && at < span.last;
    });
    return chosen.has(at) || isBetween ? at : [];
  });
}

/** Each object as it was just before the first of these requests that is about it. */
function objectsBefore({ events, recording }: AuditLog, places: readonly number[]): PlacedObject[] {
  const objects = new Map(recording.objects.map((held) => [keyOf(held.ref), held]));
  const firsts = new Map(places.toReversed().map((at) => [objectKeyOf(events[at]!), at]));
  const shown = new Set(places);
  for (const [at, { changes = [] }] of recording.exchanges.entries()) {
    for (const { type, ref, object } of shown.has(at) ? [] : changes) {
      if (at > (firsts.get(keyOf(ref)) ?? places[0] ?? 0)) continue;
      if (type === 'DELETED') objects.delete(keyOf(ref));
      else objects.set(keyOf(ref), { ref, object });
    }
  }
  return [...objects.values()];
}

/**
 * A request matches if each word of the filter is its status, its object, or part of its user, program, verb or path.
 * If there are more than a timeline can hold, those shown are the first, or the ones around the place `around`.
 */
export function narrow(log: AuditLog, conflicts: readonly Conflict[], filter: string, around = 0): Excerpt {
  const { events, recording } = log;
  const catalog = catalogOf(recording);
  const words = filter
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => word && word !== 'in');
  const tests = words.map((word) => testFor(word, catalog, events));
  const matching = new Set(events.flatMap((event, at) => (tests.every((test) => test(event)) ? at : [])));
  const causes = conflicts.flatMap(({ at, causes: behind }) => (matching.has(at) ? behind : []));
  const all = withWritesBetween(log, new Set([...matching, ...causes]));

  const most = LIMITS.recordedRequests;
  const start = Math.max(0, Math.min(all.indexOf(around) - most / 2, all.length - most));
  const places = all.slice(start, start + most);
  const notes = [
    all.length > matching.size &&
      `Also shown: ${counted(all.length - matching.size, 'request')} that the matching ones depend on.`,
    all.length > most &&
      `These are ${numeral(most)} of ${counted(all.length, 'request')}. Narrow them down to see others.`,
  ];
  return {
    recording: {
      ...recording,
      objects: objectsBefore(log, places),
      exchanges: places.map((at) => recording.exchanges[at]!),
    },
    places,
    notes: notes.flatMap((note) => note || []),
  };
}
