// A whole audit log as a recording: who sent each request, what it changed, and what was stored before it all.
import type { KubeObject } from '../../apiserver/index.ts';
import type { MissingRules } from '../../apiserver/notes.ts';
import { contentTypeOf, isSuccess, objectsIn, queryOf } from '../../client/http.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import { counted, listed } from '../../text/wording.ts';
import { withLanes } from '../lanes.ts';
import { catalogOf, placed, type Recording } from '../recording.ts';
import type { Exchange } from '../trace.ts';
import { ObjectHistory } from './changes.ts';
import { assumedDefinitions } from './definitions.ts';
import { type AuditEvent, METHODS, readAuditEvents } from './events.ts';

export interface AuditLog {
  readonly recording: Recording;
  /** Event `n` is exchange `n`. */
  readonly events: readonly AuditEvent[];
  /** A sentence for each thing that the log leaves open. */
  readonly notes: readonly string[];
}

const managerIn = ({ uri, agent }: AuditEvent) => queryOf({ path: uri }).get('fieldManager') ?? agent.split('/')[0];

/** Whether a patch was an apply, where its own event shows that. The log does not keep the Content-Type. */
function provesApply(event: AuditEvent): boolean | undefined {
  const { uri, sent, answer, code, status, target } = event;
  const isConflict = itemsIn(objectIn(status.details).causes).some(({ reason }) => reason === 'FieldManagerConflict');
  if (queryOf({ path: uri }).has('force') || code === 201 || isConflict) return true;
  if (!objectIn(sent).kind || !objectIn(sent).apiVersion) return false;
  const { managedFields } = objectIn(objectIn(answer).metadata);
  if (!Array.isArray(managedFields)) return undefined;
  const [latest] = itemsIn(managedFields)
    .filter(({ manager, subresource = '' }) => manager === managerIn(event) && subresource === target.subresource)
    .toSorted((a, b) => textIn(b.time).localeCompare(textIn(a.time)));
  return latest?.operation === 'Apply';
}

/** A patch that proves nothing is taken for an apply only if its manager is known to apply. */
function appliesAmong(events: readonly AuditEvent[]): Set<AuditEvent> {
  const patches = events.filter(({ verb }) => verb === 'patch');
  const appliers = new Set(patches.filter(provesApply).map(managerIn));
  const isLikely = (event: AuditEvent) =>
    appliers.has(managerIn(event)) || /[?&]fieldManager=kubectl(&|$)/.test(event.uri);
  return new Set(patches.filter((event) => provesApply(event) ?? isLikely(event)));
}

const NOT_ALLOWED =
  /User "([^"]*)" cannot (\w+) resource "([^"]*)" in API group "([^"]*)" (?:in the namespace "([^"]*)"|at the cluster scope)/;

/** All that a log has of a missing rule is the server's message. */
function missingRulesIn({ code, status }: AuditEvent): MissingRules[] {
  const [, username, verb = '', resource = '', group = '', namespace = ''] =
    NOT_ALLOWED.exec(textIn(status.message)) ?? [];
  if (code !== 403 || !username) return [];
  const rules = [{ apiGroups: [group], resources: [resource], verbs: [verb] }];
  return [{ type: 'missing-rules', user: { username, groups: [] }, rules, namespace }];
}

function exchangeOf(event: AuditEvent, isApply: boolean): Exchange {
  const { verb, uri, user, agent, sent, code, status, hasAnswer, start, end } = event;
  const answer = event.answer ?? (code < 400 ? undefined : { kind: 'Status', apiVersion: 'v1', ...status });
  const headers = { 'user-agent': agent, ...(isApply && { 'content-type': contentTypeOf('apply') }) };
  return {
    user,
    request: { method: METHODS.get(verb) ?? 'GET', path: uri, headers, body: printJson(sent) },
    response: { status: code, headers: {}, notes: missingRulesIn(event), body: printJson(answer) ?? '' },
    started: start,
    now: end,
    ...(!hasAnswer && { isPartial: true }),
  };
}

/** Throws a `ScenarioError` if the text holds no request. */
export function readAuditLog(text: string): AuditLog {
  const { events, notes: skipped } = readAuditEvents(text);
  const definitions = assumedDefinitions(events);
  const created: KubeObject[] = events.flatMap(({ code, answer }) => (code === 201 ? objectsIn(answer) : []));
  const history = new ObjectHistory(catalogOf({ objects: placed([...definitions, ...created]), exchanges: [] }));
  const applies = appliesAmong(events);
  const exchanges = events.map((event) => ({
    ...exchangeOf(event, applies.has(event)),
    changes: history.follow(event),
  }));
  const partial = events.filter(({ hasAnswer, code }) => !hasAnswer && isSuccess(code)).length;
  const notes = [
    partial > 0 &&
      `The log leaves out the answers to ${counted(partial, 'request')}, so their versions show as “?”. The audit level RequestResponse keeps them, unless they are too large.`,
    definitions.length > 0 &&
      `The log has no definition of ${listed(definitions.map(({ metadata }) => metadata.name ?? ''))}, so one that admits anything is assumed.`,
  ];
  const objects = [...history.starting, ...placed(definitions)];
  return {
    recording: { concurrency: 'optimistic', objects, exchanges: withLanes(exchanges) },
    events,
    notes: [...skipped, ...notes.flatMap((note) => note || [])],
  };
}
