// Every conflict in a whole log, with its cause, and what they add up to.
import { keyOf } from '../../apiserver/index.ts';
import { labelOfServerPath } from '../../json/diff.ts';
import { groupBy } from '../../json/group-by.ts';
import { explain } from '../explain/explain.ts';
import { fieldsChangedBy, lastReadBefore } from '../explain/history.ts';
import { traceRecording } from '../recording.ts';
import type { Trace, TracedRequest } from '../trace.ts';
import { type AuditEvent, objectKeyOf } from './events.ts';
import type { AuditLog } from './to-recording.ts';

/** A 409 or a lost update. The numbers are places in the log. */
export interface Conflict {
  readonly at: number;
  /** The read that it came from, and the write that it ran into, as far as the log shows them. */
  readonly causes: readonly number[];
  /** Such as `configmap/settings in shop`. */
  readonly object: string;
  /** Such as `bob against alice`. The first of the two got its write in first. */
  readonly parties: string;
  readonly fields: readonly string[];
}

export interface Tally {
  readonly name: string;
  readonly conflicts: readonly Conflict[];
}

function conflictOf(trace: Trace, request: TracedRequest, places: readonly number[], object: string): Conflict {
  const { culprit = -1, fields: named } = explain(trace, request.index);
  const by = trace.requests[culprit];
  const read = request.basis ?? lastReadBefore(trace, request)?.index;
  const changes = by?.changes.filter(({ ref, type }) => keyOf(ref) === request.object && type === 'MODIFIED') ?? [];
  const contested =
    request.lostUpdate?.fields.map(({ path }) => path) ?? named.map(({ path }) => labelOfServerPath(path));
  const written = by ? changes.flatMap((change) => fieldsChangedBy({ by, change, move: culprit })) : [];
  return {
    at: places[request.index]!,
    causes: [read, by?.index].flatMap((index) => places[index ?? -1] ?? []),
    object,
    parties: `${by?.client ?? 'a write that is not in the log'} against ${request.client}`,
    fields: contested.length > 0 ? contested : written,
  };
}

export function conflictsIn({ recording, events }: AuditLog): Conflict[] {
  // Most of a log is about objects that nobody fights over.
  const mayConflict = ({ code, verb }: AuditEvent) => code === 409 || verb === 'update';
  const contested = new Set(events.filter(mayConflict).map(objectKeyOf));
  const places = events.flatMap((event, at) => (contested.has(objectKeyOf(event)) || !event.target.name ? at : []));
  const trace = traceRecording({ ...recording, exchanges: places.map((at) => recording.exchanges[at]!) });
  const labels = new Map(trace.objects.map(({ key, label }) => [key, label]));
  return trace.requests
    .filter(({ response, lostUpdate }) => response?.status === 409 || lostUpdate)
    .map((request) => conflictOf(trace, request, places, labels.get(request.object ?? '') ?? request.label));
}

/** The conflicts under each of their names, most first. */
export function tally(conflicts: readonly Conflict[], namesOf: (conflict: Conflict) => readonly string[]): Tally[] {
  const named = conflicts.flatMap((conflict) => namesOf(conflict).map((name) => ({ name, conflict })));
  return [...groupBy(named, ({ name }) => name)]
    .map(([name, found]) => ({ name, conflicts: found.map(({ conflict }) => conflict) }))
    .sort((a, b) => b.conflicts.length - a.conflicts.length);
}
