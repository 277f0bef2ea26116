// Audit events as a recording: who sent each request, what it changed, and what was stored before it all.
import { type Change, type ClusterState, keyOf, type KubeObject } from '../../apiserver/index.ts';
import { contentTypeOf, isDryRun, isSuccess, objectsIn, queryOf } from '../../client/http.ts';
import { type Target, targetOfPath } from '../../client/target.ts';
import { isObject } from '../../json/json.ts';
import { itemsIn, objectIn } from '../../json/loose.ts';
import { LIMITS } from '../../text/limits.ts';
import { counted, listed } from '../../text/wording.ts';
import { catalogOf, type Held, placed, type Recording, UNKNOWN_VERSION } from '../recording.ts';
import type { Exchange } from '../trace.ts';
import { assumedDefinitions } from './definitions.ts';
import { type AuditEvent, METHODS } from './events.ts';

const programOf = ({ agent }: AuditEvent) => agent.split('/')[0] ?? '';

/** A user's last name part, as in `system:serviceaccount:ns:NAME`, with the program if that user runs several. */
function laneNames(events: readonly AuditEvent[]): (event: AuditEvent) => string {
  const short = (user: string) => user.replace(/^system:(serviceaccount:[^:]*:)?/, '');
  const programs = new Map<string, Set<string>>();
  for (const event of events) programs.set(event.user, (programs.get(event.user) ?? new Set()).add(programOf(event)));
  const users = [...programs.keys()].map(short);
  const shared = new Set(users.filter((name, index) => users.indexOf(name) !== index));
  return (event) => {
    const user = shared.has(short(event.user)) ? event.user : short(event.user);
    if (programs.get(event.user)?.size === 1) return user || programOf(event);
    return programs.size === 1 ? programOf(event) : `${programOf(event)} (${user})`;
  };
}

/** The log does not keep the Content-Type, but an apply names a manager and sends the object's type. */
function isApply({ verb, uri, sent, answer }: AuditEvent): boolean {
  const query = queryOf({ path: uri });
  const manager = query.get('fieldManager');
  if (verb !== 'patch' || !manager) return false;
  const entries = itemsIn(objectIn(objectIn(answer).metadata).managedFields).filter(
    (entry) => entry.manager === manager,
  );
  const applied = entries.length === 0 || entries.some(({ operation }) => operation === 'Apply');
  return query.has('force') || (applied && isObject(sent) && !!sent.apiVersion && !!sent.kind);
}

/** Stands for an object that exists, but that the log does not show. */
function unseen({ resource, ref }: Target, name: string): Held | undefined {
  if (!resource || !ref || !name) return undefined;
  const metadata = { name, ...(ref.namespace && { namespace: ref.namespace }), resourceVersion: UNKNOWN_VERSION };
  return { ref: { ...ref, name }, object: { apiVersion: resource.apiVersion, kind: resource.info.kind, metadata } };
}

/** What each object was before the first request that touches it. */
function startingObjects(catalog: ClusterState, events: readonly AuditEvent[]): Held[] {
  const first = new Map<string, Held | undefined>();
  const meet = (key: string, held?: Held) => first.has(key) || first.set(key, held);
  for (const event of events) {
    const { verb, code, uri, answer, target } = event;
    const named = targetOfPath(catalog, uri);
    const { resource, ref } = named;
    if (!resource || !ref || verb === 'watch') continue;
    for (const item of METHODS.has(verb) || target.subresource === 'scale' ? [] : objectsIn(answer)) {
      const { name = '', namespace = '' } = item.metadata;
      const object = { ...item, apiVersion: resource.apiVersion, kind: resource.info.kind };
      meet(keyOf({ ...ref, namespace, name }), { ref: { ...ref, namespace, name }, object });
    }
    const held = unseen(named, target.name);
    const isNew = code === 404 || (code === 201 && !target.subresource);
    if (held && (isNew || isSuccess(code) || code === 409)) meet(keyOf(held.ref), isNew ? undefined : held);
  }
  return [...first.values()].flatMap((held) => held ?? []);
}

function unseenChanges(catalog: ClusterState, event: AuditEvent): Change[] {
  const { verb, code, uri, target } = event;
  const held = unseen(targetOfPath(catalog, uri), target.name);
  if (!held || !METHODS.has(verb) || !isSuccess(code) || isDryRun({ path: uri })) return [];
  const type = verb === 'delete' ? 'DELETED' : code === 201 && !target.subresource ? 'ADDED' : 'MODIFIED';
  return [{ revision: 0, type, ...held, previous: type === 'ADDED' ? undefined : held.object }];
}

function exchangeOf(event: AuditEvent, client: string, catalog: ClusterState): Exchange {
  const { verb, uri, agent, sent, code, status, hasBodies, end } = event;
  const answer = event.answer ?? (isSuccess(code) ? undefined : { kind: 'Status', apiVersion: 'v1', ...status });
  const headers = { 'user-agent': agent, ...(isApply(event) && { 'content-type': contentTypeOf('apply') }) };
  return {
    client,
    request: { method: METHODS.get(verb) ?? 'GET', path: uri, headers, body: JSON.stringify(sent) },
    response: { status: code, headers: {}, body: JSON.stringify(answer) ?? '' },
    now: end,
    ...(!hasBodies && { isPartial: true, changes: unseenChanges(catalog, event) }),
  };
}

/** `filter` holds words that a request must all have in its user, program, verb or path. */
export function recordingOfAudit(all: readonly AuditEvent[], filter = ''): { recording: Recording; notes: string[] } {
  const words = filter.toLowerCase().split(/\s+/);
  const matching = all.filter(({ user, agent, verb, uri, target }) => {
    const text = `${user} ${agent} ${verb} ${uri} ${target.name}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const events = matching.slice(0, LIMITS.recordedRequests);
  const definitions = assumedDefinitions(events);
  const shown: KubeObject[] = events.flatMap(({ code, answer }) => (code === 201 ? objectsIn(answer) : []));
  const catalog = catalogOf({ objects: placed([...definitions, ...shown]), exchanges: [] });
  const laneOf = laneNames(events);
  const exchanges = events.map((event) => exchangeOf(event, laneOf(event), catalog));
  const objects = [...placed(definitions), ...startingObjects(catalog, events)];
  const partial = events.filter(({ hasBodies }) => !hasBodies).length;
  const notes = [
    matching.length > events.length &&
      `These are the first ${events.length.toLocaleString('en')} of ${counted(matching.length, 'request')}. Narrow them down to see others.`,
    partial > 0 &&
      `The log leaves out the answers to ${counted(partial, 'request')}, so their versions show as “?”. The audit level RequestResponse keeps them.`,
    definitions.length > 0 &&
      `The log has no definition of ${listed(definitions.map(({ metadata }) => metadata.name ?? ''))}, so one that admits anything is assumed.`,
  ];
  return {
    recording: { concurrency: 'optimistic', objects, exchanges },
    notes: notes.flatMap((note) => note || []),
  };
}
