// One step of a request, and what its client does with the answer.
import {
  accessTo,
  type ApiResponse,
  type ClusterState,
  getObject,
  handle,
  type KubeObject,
  refusalOfAccess,
  userNamed,
} from '../../apiserver/index.ts';
import { weightOf } from '../../cel/meter.ts';
import { isDryRun, isSuccess, isUpdate, isWrite, jsonOf, objectsIn, saidIn, versionIn } from '../../client/http.ts';
import { equal } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import { costOfText } from '../../text/limits.ts';
import { lostUpdateMessage, sharedVersionMessage } from '../../trace/explain/findings.ts';
import { type Basis, lostFields } from '../../trace/lost-update.ts';
import type { MoveEffect, Sent } from '../../trace/move-effect.ts';
import { type FaultKind, NO_RESPONSE } from '../../trace/trace.ts';
import type { Fault, RequestStep } from '../format/scenario.ts';
import { advanceCalling, answering, type CallingOptions } from '../webhooks/calling.ts';
import { cacheView, informerFor } from './informers.ts';
import { injectedAnswer } from './injected-answer.ts';
import { instructionOf } from './machine.ts';
import { STATUS } from './scope.ts';
import { shuffled } from './shuffles.ts';
import { openWatch } from './streams.ts';
import type { Turn } from './turn.ts';
import { bind, type Informer, withMember } from './world.ts';

/** What it takes to serve a request, apart from the size of its answer. */
const REQUEST_COST = 200;

/** A fault that strikes this step of a request. */
export interface Strike {
  readonly fault: FaultKind;
  readonly listed: Fault;
  readonly variant?: number;
}

/** Goes back to the innermost retry that wants this answer and has attempts left. */
export function retry(turn: Turn, id: number, status: number, reason: string): boolean {
  const state = turn.state(id);
  const block = instructionOf(turn.client(id), state).blocks.findLast(
    ({ step }, depth) =>
      step.kind === 'retry' &&
      (step.codes.includes(status) || step.reasons.includes(reason)) &&
      (state.counters[depth] ?? 0) < step.attempts,
  );
  if (block) turn.update(id, { at: block.start });
  return !!block;
}

function receive(turn: Turn, id: number, step: RequestStep, sent: Sent, response: ApiResponse | undefined): void {
  const status = response?.status ?? NO_RESPONSE;
  const body = step.verb === 'watch' ? [] : (jsonOf(response) ?? response?.body ?? null);
  if (response?.watch) openWatch(turn, id, step.as ?? step.target, response.watch);
  const { at, variables, refusals } = turn.state(id);
  turn.update(id, {
    variables: { ...variables, [STATUS]: bind(status), ...(step.as && { [step.as]: bind(body, objectsIn(body)) }) },
  });
  if (retry(turn, id, status, saidIn(response, 'reason'))) return;
  const isRefusal = response && isWrite(step.verb) && !isSuccess(status) && !turn.client(id).script?.reconcile;
  turn.update(id, {
    at: at + 1,
    refusals: isRefusal ? withMember(refusals, `${step.verb} ${sent.label} gets ${status}`) : refusals,
  });
}

/** The object in the shape that it was read in, which may be a Scale or another version. */
function viewOf(
  { machine }: Turn,
  cluster: ClusterState,
  { ref, request }: Sent,
  read: KubeObject,
): KubeObject | undefined {
  const stored = ref && getObject(cluster, ref);
  if (!stored || (stored.kind === read.kind && stored.apiVersion === read.apiVersion)) return stored;
  const [route = ''] = request.path.split('?');
  const path = route.replace(/(\/[^/]+\/[^/]+)\/(scale|status)$/, '$1') + (read.kind === 'Scale' ? '/scale' : '');
  return objectsIn(
    jsonOf(handle(cluster, { method: 'GET', path }, answering(machine.scenario.webhooks, cluster)).response),
  )[0];
}

function findLostUpdate(
  turn: Turn,
  before: ClusterState,
  sent: Sent,
  seen: KubeObject | undefined,
): MoveEffect['lostUpdate'] {
  // A write that names a version was computed from it, even if its author pasted the body.
  const isAnchored = seen && sent.bases.length === 0 && versionIn(jsonOf(sent.request));
  const bases: readonly Basis[] = isAnchored ? [{ read: seen, fields: [] }] : sent.bases;
  for (const basis of bases) {
    const current = viewOf(turn, before, sent, basis.read);
    if (!current || equal(current, basis.read) || isDryRun(sent.request)) continue;
    const fields = lostFields(basis, current, viewOf(turn, turn.world.cluster, sent, basis.read), sent.request);
    if (fields.length > 0) return { read: basis.read, fields };
  }
  return undefined;
}

const callingOptions = (turn: Turn, id: number): CallingOptions => ({
  meter: turn.machine.meter,
  takeStep: turn.machine.advance,
  onMistake: ({ message, path }) => turn.fail(id, message, path),
});

/** A read that is no step of the server's. */
const readFrom = (turn: Turn, id: number, cluster: ClusterState, { request }: Sent) =>
  handle(cluster, request, answering(turn.machine.scenario.webhooks, cluster, callingOptions(turn, id))).response;

/** A cache is filled by a list and a watch, so those are what its client needs the right to, even for a get. */
function readCache(turn: Turn, id: number, informer: Informer, sent: Sent): ApiResponse {
  const { cluster } = turn.world;
  const { user } = turn.client(id).script ?? {};
  const { group, resource } = informer;
  const rights = ['list', 'watch'].map((verb) =>
    accessTo(verb, group, resource, { namespace: sent.ref?.namespace ?? '' }),
  );
  const refusal = user && refusalOfAccess(cluster, userNamed(user.name, user.groups), rights);
  const { method, path } = sent.request;
  return refusal ?? readFrom(turn, id, cacheView(cluster, informer), { ...sent, request: { method, path } });
}

function takeServerStep(turn: Turn, id: number, sent: Sent): MoveEffect {
  const { name } = turn.client(id);
  const before = turn.world.cluster;
  const call = turn.state(id).flight?.call ?? { id: name, request: sent.request };
  const taken = advanceCalling(turn.machine.scenario.webhooks, before, call, callingOptions(turn, id));
  const { cluster, step, changes, response } = taken;
  turn.change({ cluster });
  turn.update(id, { flight: response ? undefined : { sent, call: taken.call } });
  const seen = sent.ref?.name ? taken.call.seen?.[0]?.object : undefined;
  const current = sent.ref?.name ? getObject(before, sent.ref) : undefined;
  const wasUpdated = response && isSuccess(response.status) && isUpdate(sent.verb);
  const lostUpdate = wasUpdated ? findLostUpdate(turn, before, sent, seen) : undefined;
  if (lostUpdate) turn.find('lost-update', id, lostUpdateMessage(name, sent, lostUpdate.fields));
  const reused = changes.find(({ object, revision }) => object.metadata.resourceVersion !== String(revision));
  if (reused) turn.find('shared-version', id, sharedVersionMessage(name, sent, reused.object));
  return { kind: step, text: taken.text, changes, sent, response, seen, current, lostUpdate };
}

/** How many items a list would give now. */
export function itemsListed(turn: Turn, id: number, sent: Sent, step: RequestStep): number {
  const { cluster } = turn.world;
  const informer = step.cached === false ? undefined : informerFor(turn, id, sent);
  return objectsIn(jsonOf(informer ? readCache(turn, id, informer, sent) : readFrom(turn, id, cluster, sent))).length;
}

function serve(turn: Turn, id: number, sent: Sent, step: RequestStep | undefined, strike?: Strike): MoveEffect {
  const { cluster } = turn.world;
  const informer = !step || step.cached === false ? undefined : informerFor(turn, id, sent);
  if (informer) {
    turn.machine.meter.spent += 10 * informer.pending.length;
    const current = sent.ref?.name ? getObject(cluster, sent.ref) : undefined;
    return { kind: 'cache', sent, response: readCache(turn, id, informer, sent), current };
  }
  if (strike && Number(strike.fault) > 0)
    return { kind: 'fault', sent, response: injectedAnswer(strike.listed), fault: strike.fault };
  const effect = takeServerStep(turn, id, sent);
  if (step && effect.response && isWrite(sent.verb)) {
    const write = `${turn.client(id).script?.family}'s ${sent.verb} of ${sent.label}`;
    turn.machine.coverage.noteWrite(step, write, effect.response.status);
  }
  return effect;
}

/** The faults that strike once the server has answered. */
function tamper(effect: MoveEffect, response: ApiResponse, { fault, listed, variant = 1 }: Strike): MoveEffect {
  if (fault === 'lost-response') return { ...effect, fault };
  const sent = effect.sent && { ...effect.sent, unaltered: response };
  if (fault.endsWith('-stored')) return { ...effect, sent, fault, response: injectedAnswer(listed) };
  if (fault !== 'shuffled-list') return effect;
  const list = jsonOf(response);
  const body = printJson({ ...objectIn(list), items: shuffled(objectsIn(list), variant) });
  return { ...effect, sent, fault, response: { ...response, body } };
}

/** `step` is absent for a controller and for kubectl. A fault that alters the answer strikes only if this is the request's last step. */
export function stepRequest(
  turn: Turn,
  id: number,
  sent: Sent,
  step: RequestStep | undefined,
  strike?: Strike,
): MoveEffect {
  const served = serve(turn, id, sent, step, strike);
  const { response, current } = served;
  turn.machine.meter.spent += REQUEST_COST + costOfText(response?.body) + (isWrite(sent.verb) ? weightOf(current) : 0);
  if (!response) return served;
  const effect = strike ? tamper(served, response, strike) : served;
  if (step) receive(turn, id, step, sent, effect.fault === 'lost-response' ? undefined : effect.response);
  return effect;
}
