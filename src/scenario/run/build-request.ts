// From a step, and what its client knows, to an HTTP request.
import { impersonationHeaders, MAX_BODY_BYTES, mergePatch, rememberingObjects } from '../../apiserver/index.ts';
import type { Reference } from '../../cel/compile.ts';
import { isManaged, isUpdate } from '../../client/http.ts';
import { type ClientRequest, toHttp } from '../../client/request.ts';
import { checkUse, subjectOf, type Target } from '../../client/target.ts';
import type { Verb } from '../../client/verbs.ts';
import { parseFieldPath, withField } from '../../json/field-path.ts';
import { isObject, type Json, own } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { StepError } from '../../text/error.ts';
import { costOfText } from '../../text/limits.ts';
import type { Basis } from '../../trace/lost-update.ts';
import type { Sent } from '../../trace/move-effect.ts';
import type { Scope } from '../expression/evaluate.ts';
import { interpolate, interpolateText } from '../expression/template.ts';
import type { CommandStep, RequestStep } from '../format/scenario.ts';
import { referencesIn } from './liveness.ts';
import { clientScope, readsBehind } from './scope.ts';
import type { Turn } from './turn.ts';

type Payload = Pick<RequestStep, 'from' | 'body' | 'set'>;

export function bodyOf({ from, body, set }: Payload, scope: Scope): Json | undefined {
  let result = body === undefined ? undefined : interpolate(body, scope);
  if (from !== undefined) {
    const source = scope.variable(from);
    if (!isObject(source)) throw new StepError(`\`${from}\` holds no object to start from`);
    result = mergePatch(source, result ?? {});
  }
  for (const [path, value] of Object.entries((set && interpolate(set, scope)) ?? {}) as [string, Json][]) {
    // In a patch that is built from nothing, a null is what removes a field.
    const keepsNull = from === undefined && body === undefined;
    result = withField(result, parseFieldPath(path), keepsNull ? value : (value ?? undefined));
  }
  return result;
}

function addressOf(
  step: RequestStep,
  target: Target,
  client: string,
  scope: Scope,
): Pick<ClientRequest, 'path' | 'query'> {
  const [route = '', written] = target.path.split('?');
  const query = new URLSearchParams(written);
  for (const [key, value] of Object.entries((step.query && interpolate(step.query, scope)) ?? {}) as [string, Json][]) {
    if (value !== null) query.set(key, typeof value === 'string' ? value : printJson(value));
  }
  if (isManaged(step.verb) && !query.has('fieldManager'))
    query.set('fieldManager', step.manager === undefined ? client : interpolateText(step.manager, scope));
  if (step.force) query.set('force', 'true');
  const watchedName = step.verb === 'watch' ? target.ref?.name : undefined;
  const path = watchedName ? route.slice(0, route.lastIndexOf('/')) : route;
  return {
    path: `${path}?${query.toString()}`,
    query: { fieldSelector: watchedName ? `metadata.name=${watchedName}` : undefined },
  };
}

const bodyReferences = rememberingObjects((step: RequestStep | CommandStep) =>
  referencesIn(step.body, step.set, ...(step.kind === 'kubectl' ? step.words : [])),
);

/** The reads of the same object that a write was computed from. The one that it starts `from` comes first. */
export function basesOf(
  turn: Turn,
  id: number,
  step: RequestStep | CommandStep,
  verb: Verb,
  { ref, resource }: Target,
): Basis[] {
  if (!isUpdate(verb)) return [];
  const references = bodyReferences(step);
  const behind = (reference: Reference) =>
    readsBehind(turn.world, turn.state(id), reference).filter(
      ({ read: { kind, metadata } }) =>
        metadata.name === ref?.name &&
        (metadata.namespace ?? '') === ref?.namespace &&
        [resource?.info.kind, 'Scale'].includes(kind),
    );
  const whole = step.from === undefined ? [] : behind([step.from]);
  const bases = new Map(whole.map((basis) => [basis.read, basis]));
  for (const { read, fields } of references.flatMap(behind)) {
    // Beside a `from`, another read accounts only for the field that is taken from it.
    bases.set(read, { read, fields: whole.length > 0 && !bases.has(read) ? fields : [] });
  }
  return [...bases.values()];
}

function namespaceIn(body: Json | undefined): string | undefined {
  const metadata = isObject(body) ? own(body, 'metadata') : undefined;
  const namespace = isObject(metadata) ? own(metadata, 'namespace') : undefined;
  return namespace && typeof namespace === 'string' ? namespace : undefined;
}

/** Throws a `StepError`. */
export function buildRequest(turn: Turn, id: number, step: RequestStep): Sent {
  const { machine, world } = turn;
  const { verb, note } = step;
  const scope = clientScope(machine, world, id);
  const content = bodyOf(step, scope);
  const namespace = step.namespace === undefined ? namespaceIn(content) : interpolateText(step.namespace, scope);
  const target = machine.target(world.cluster, interpolateText(step.target, scope), namespace || undefined);
  checkUse(target, verb);
  const body = content === undefined || typeof content === 'string' ? content : printJson(content);
  machine.meter.spent += costOfText(body);
  if (body && body.length > 2 * MAX_BODY_BYTES)
    throw new StepError('its body is more than twice what the server accepts');
  const { name = '', user } = turn.client(id).script ?? {};
  const headers = user && impersonationHeaders(user.name, user.groups);
  const request = toHttp({ verb, type: step.type, ...addressOf(step, target, name, scope), headers, body });
  return { verb, ...subjectOf(target), request, note, bases: basesOf(turn, id, step, verb, target) };
}
