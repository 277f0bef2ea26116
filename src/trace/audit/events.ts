// The records of a Kubernetes audit log, as one event for each request.
import * as v from 'valibot';
import { keyOf } from '../../apiserver/index.ts';
import { isSuccess, versionIn } from '../../client/http.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { ScenarioError } from '../../text/error.ts';
import { counted } from '../../text/wording.ts';
import { recordsIn } from './records.ts';

export interface AuditEvent {
  readonly verb: string;
  readonly uri: string;
  readonly user: string;
  readonly agent: string;
  readonly target: Readonly<Record<'group' | 'version' | 'resource' | 'namespace' | 'name' | 'subresource', string>>;
  readonly code: number;
  readonly status: JsonObject;
  /** The log's level decides whether it has these. */
  readonly sent: Json | undefined;
  readonly answer: Json | undefined;
  /** False where the level, or a limit on an event's size, left the answer out. */
  readonly hasAnswer: boolean;
  readonly start: number;
  readonly end: number;
}

const text = v.optional(v.string());
const METADATA = v.object({
  name: text,
  namespace: text,
  uid: text,
  resourceVersion: text,
  finalizers: v.nullish(v.array(v.string())),
  managedFields: v.nullish(v.array(v.object({ manager: text, operation: text }))),
});
const OBJECT = v.object({ kind: text, apiVersion: text, metadata: v.optional(METADATA) });
const STATUS = v.object({
  code: v.number(),
  message: text,
  reason: text,
  details: v.optional(v.object({ causes: v.optional(v.array(v.object({ field: text, message: text }))) })),
});
/** The parts of an answer that the timeline relies on. Any other answer counts as not logged. */
const ANSWER = v.object({ ...OBJECT.entries, items: v.nullish(v.array(OBJECT)) });
const MOST_OVERLAPPING = 100;

export const METHODS: ReadonlyMap<string, string> = new Map([
  ['create', 'POST'],
  ['update', 'PUT'],
  ['patch', 'PATCH'],
  ['delete', 'DELETE'],
  ['deletecollection', 'DELETE'],
]);

export const objectKeyOf = ({ target }: AuditEvent) => keyOf(target);

/** `Date` drops the microseconds, which are what orders the requests of a busy server. */
function timeIn(timestamp: Json | undefined): number {
  const fraction = /\.\d{3}(\d+)/.exec(textIn(timestamp))?.[1] ?? '0';
  return (Date.parse(textIn(timestamp)) || 0) + Number(`0.${fraction}`);
}

/** The same for each stage of a request. A client may choose its audit id, so that alone does not tell requests apart. */
const requestKeyOf = ({ auditID, requestReceivedTimestamp }: JsonObject, { verb, uri }: AuditEvent) =>
  textIn(auditID) && [textIn(auditID), textIn(requestReceivedTimestamp), verb, uri].join(' ');

function eventOf(record: JsonObject): AuditEvent | undefined {
  const { objectRef: ref, responseStatus: status, responseObject } = record;
  const isReadable = v.is(objectIn(responseObject).kind === 'Status' ? v.partial(STATUS) : ANSWER, responseObject);
  const answer = isReadable ? record.responseObject : undefined;
  if (!isObject(ref) || !isObject(status) || !v.is(STATUS, status)) return undefined;
  const end = timeIn(record.stageTimestamp);
  const start = timeIn(record.requestReceivedTimestamp) || end;
  // A watch, an exec or a followed log belongs where it began.
  const isLong = record.verb === 'watch' || status.code === 101 || ref.subresource === 'log';
  return {
    verb: textIn(record.verb),
    uri: textIn(record.requestURI),
    user: textIn(objectIn(record.impersonatedUser ?? record.user).username),
    agent: textIn(record.userAgent),
    target: {
      group: textIn(ref.apiGroup),
      version: textIn(ref.apiVersion),
      resource: textIn(ref.resource),
      namespace: ref.resource === 'namespaces' && !ref.apiGroup ? '' : textIn(ref.namespace),
      name: textIn(ref.name) || (record.verb === 'create' ? textIn(objectIn(objectIn(answer).metadata).name) : ''),
      subresource: textIn(ref.subresource),
    },
    code: status.code,
    status,
    sent: record.requestObject ?? undefined,
    answer,
    hasAnswer: answer !== undefined || isLong,
    start,
    end: (!isLong && end) || start,
  };
}

/** A request is logged once it has been answered, so a write may be logged after another request that it affected. */
function inOrderOfEffect(events: readonly AuditEvent[]): AuditEvent[] {
  const ordered: AuditEvent[] = [];
  for (const event of events.toSorted((a, b) => a.end - b.end)) {
    const isStored = METHODS.has(event.verb) && isSuccess(event.code);
    const version = Number(versionIn(event.answer));
    let place = ordered.length;
    for (let at = place - 1; isStored && at >= Math.max(ordered.length - MOST_OVERLAPPING, 0); at--) {
      const other = ordered[at]!;
      if (other.end <= event.start || objectKeyOf(other) !== objectKeyOf(event)) continue;
      const seen = Number(versionIn(other.answer));
      const lostToIt = other.code === 409 && versionIn(other.sent) === versionIn(event.sent);
      if (lostToIt || seen > version || (seen === version && !METHODS.has(other.verb))) place = at;
    }
    ordered.splice(place, 0, event);
  }
  return ordered;
}

/** Throws a `ScenarioError` if the text holds no request. */
export function readAuditEvents(log: string): { events: AuditEvent[]; notes: string[] } {
  const { records, skipped: unread } = recordsIn(log);
  if (records.length === 0) {
    const cause = unread[0] ? `Line ${unread[0]} is not an audit event` : 'There is no audit event in it';
    throw new ScenarioError(
      `${cause}. An event is a JSON object with a requestURI, or an export of one from EKS, GKE or AKS.`,
    );
  }
  const events = new Map<string | number, AuditEvent>();
  for (const [index, record] of records.entries()) {
    const event = record.stage === 'RequestReceived' ? undefined : eventOf(record);
    if (!event) continue;
    const key = requestKeyOf(record, event) || index;
    const other = events.get(key);
    if (!other || (record.stage === 'ResponseComplete' && event.hasAnswer) || event.start < other.start)
      events.set(key, event);
  }
  if (events.size === 0) throw new ScenarioError('This audit log has no answered request for a resource.');
  const notes = unread[0]
    ? [`Skipped: ${counted(unread.length, 'line')} with no audit event, from line ${unread[0]}.`]
    : [];
  return { events: inOrderOfEffect([...events.values()]), notes };
}
