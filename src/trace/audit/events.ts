// The lines of a Kubernetes audit log, as one event for each request.
import * as v from 'valibot';
import { isSuccess, versionIn } from '../../client/http.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';
import { ScenarioError } from '../../text/error.ts';
import { counted } from '../../text/wording.ts';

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
  readonly hasBodies: boolean;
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

const objectKeyOf = ({ target: { group, resource, namespace, name } }: AuditEvent) =>
  [group, resource, namespace, name].join('/');

/** A webhook's log has a batch on each line. */
function recordsIn(line: string): JsonObject[] {
  try {
    const value = objectIn(JSON.parse(line) as Json);
    return (value.kind === 'EventList' ? itemsIn(value.items) : [value]).filter(({ requestURI }) => textIn(requestURI));
  } catch {
    return [];
  }
}

function eventOf(record: JsonObject): AuditEvent | undefined {
  const { objectRef: ref, responseStatus: status, responseObject } = record;
  const isReadable = v.is(objectIn(responseObject).kind === 'Status' ? v.partial(STATUS) : ANSWER, responseObject);
  const answer = isReadable ? record.responseObject : undefined;
  // A watch belongs where it began.
  const isWatch = record.verb === 'watch';
  if (!isObject(ref) || !isObject(status) || !v.is(STATUS, status)) return undefined;
  const start = Date.parse(textIn(record.requestReceivedTimestamp)) || 0;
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
    sent: record.requestObject,
    answer,
    hasBodies: record.level === 'RequestResponse' && (isReadable || responseObject === undefined),
    start,
    end: (!isWatch && Date.parse(textIn(record.stageTimestamp))) || start,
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
  const events = new Map<Json, AuditEvent>();
  const unread: number[] = [];
  let records = 0;
  for (const [index, line] of log.split('\n').entries()) {
    const found = recordsIn(line.trim());
    if (found.length === 0 && line.trim()) unread.push(index + 1);
    for (const record of found) {
      const event = eventOf(record);
      records++;
      // A client may choose its audit id, so that alone does not tell requests apart.
      if (event) events.set(record.verb === 'watch' ? `${textIn(record.auditID)} ${event.start}` : records, event);
    }
  }
  if (records === 0) {
    const cause = unread[0] ? `Line ${unread[0]} is not an audit event` : 'The file is empty';
    throw new ScenarioError(`${cause}. An audit log has one JSON object on each line, with a requestURI.`);
  }
  if (events.size === 0) throw new ScenarioError('This audit log has no answered request for a resource.');
  const notes = unread[0]
    ? [`Skipped: ${counted(unread.length, 'line')} with no audit event, from line ${unread[0]}.`]
    : [];
  return { events: inOrderOfEffect([...events.values()]), notes };
}
