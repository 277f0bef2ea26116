// A request's fate in plain words, computed from the trace.
import { keyOf, warningsOf } from '../../apiserver/index.ts';
import { isDryRun, isSuccess, isWrite, jsonOf, objectsIn, saidIn } from '../../client/http.ts';
import { labelOfObject } from '../../client/target.ts';
import { rememberingObjects } from '../../json/remember.ts';
import { counted, listed } from '../../text/wording.ts';
import { commandAt } from '../commands.ts';
import { senderOf } from '../inspect.ts';
import { type Explanation, injectedStatus, isUnknown, type Trace, type TracedRequest } from '../trace.ts';
import { describeMutation, isByWebhook, mutationsOf } from './admission.ts';
import { describeCharges } from './allowance.ts';
import {
  basisOf,
  describeChange,
  describeWrite,
  fieldsChangedBy,
  otherRun,
  showValue,
  versionOf,
  whose,
  writesBefore,
  writesSince,
  writesSinceLastRead,
} from './history.ts';
import { explainRefusal } from './refusal.ts';
import { explainRemovalGap } from './removal-gap.ts';

const SWITCHING_PROTOCOLS = 101;

const say = (tone: Explanation['tone'], headline: string, ...details: string[]): Explanation => ({
  tone,
  headline,
  details,
  fields: [],
});

function inFlight({ moves, requests }: Trace, { index, client, label, seen }: TracedRequest): Explanation {
  const { lock = -1, waiting = [] } = moves.at(-1) ?? {};
  const holder = requests[lock];
  if (waiting.includes(index)) {
    return say(
      'pending',
      `${client} is waiting for the write lock`,
      holder ? `${whose(holder)} holds it.` : 'It is free again.',
    );
  }
  const found = seen ? `read version ${versionOf(seen)} of ${label}` : `looked for ${label}`;
  const guard =
    lock === index ? 'It holds the write lock, so no other write can come between.' : 'Another write can come between.';
  return say('pending', `The server has ${found}, and has yet to store`, guard);
}

function lostUpdate(
  trace: Trace,
  request: TracedRequest,
  { read, fields }: NonNullable<TracedRequest['lostUpdate']>,
): Explanation {
  const { client, label, sentVersion, current } = request;
  const since = writesSince(writesBefore(trace, request), versionOf(read));
  const victim =
    since.findLast((write) => fieldsChangedBy(write).some((path) => fields.some((field) => field.path === path))) ??
    since.at(-1);
  const passedCheck = sentVersion && sentVersion !== versionOf(current);
  const cause = passedCheck
    ? `${whose(request)} carried version ${sentVersion}, but the server checked it before the other write was stored, and nothing guarded the gap.`
    : sentVersion
      ? `${whose(request)} carried the current version with values from the older read, so the server had no reason to refuse it.`
      : `${whose(request)} carried no resourceVersion, so the server had no reason to refuse it.`;
  const losses = fields
    .slice(0, 3)
    .map(({ path, overwritten, written }) =>
      overwritten === written
        ? `It wrote ${showValue(written)} to ${path} again, as if the other write had never happened.`
        : `It replaced ${showValue(overwritten)} with ${showValue(written)} in ${path}.`,
    );
  const run = victim && otherRun(request, victim);
  const lost = run ? `the change of ${run}` : victim ? `${victim.by.client}'s change` : 'a change';
  const opening = [
    `${client} read ${label} at version ${versionOf(read)}.`,
    ...(victim ? [`Then ${describeWrite(victim)}.`] : []),
  ];
  return {
    ...say('warning', `Lost update: ${client} overwrote ${lost}`, ...opening, cause, ...losses),
    advice: passedCheck
      ? 'This is a fault of the unlocked server. With a lock or compare-and-swap, one of the two gets a 409.'
      : commandAt(trace.commands, client, request.moves[0] ?? -1) && !sentVersion
        ? 'kubectl names no version in a patch, even for `edit`. To get a 409 instead, save the object with `kubectl get -o yaml`, change it, and send it with `kubectl replace`.'
        : 'Send the resourceVersion of the read that the change was computed from, and on 409 read again. No server lock can help, because the gap is in the client.',
    culprit: victim?.by.index,
    read,
  };
}

function explainRead(trace: Trace, request: TracedRequest, status: number): Explanation {
  const { client, label, verb, version, cached, current } = request;
  if (verb === 'watch')
    return say('ok', `${client} opened a watch on ${label}`, 'Each event now arrives as a move of its own.');
  const items = verb === 'list' ? `${counted(objectsIn(jsonOf(request.response)).length, 'item')} of ` : '';
  const what = isSuccess(status)
    ? `${items}${label}${version ? ` at version ${version}` : ''}`
    : `that ${label} does not exist`;
  if (!cached) return say('ok', `${client} read ${what}`);
  const lag = trace.moves[request.moves[0] ?? -1]?.lag.find(
    (entry) => entry.client === client && entry.stream === request.ref?.resource,
  );
  const isStale = verb === 'list' ? !!lag?.behind : versionOf(current) !== version;
  if (!isStale)
    return say('ok', `${client} read ${what} from its cache`, 'No request was sent. The cache agreed with the server.');
  const writes = writesBefore(trace, request);
  const missed = version ? writesSince(writes, version)[0] : writes.at(-1);
  return {
    ...say(
      'warning',
      `${client}'s cache was behind the server`,
      `${client} read ${what}, and no request was sent.`,
      `The cache had ${counted(lag?.behind ?? 1, 'event')} still to receive.`,
      ...(missed ? [`It had not seen that ${describeWrite(missed)}.`] : []),
    ),
    advice:
      'A cache shows no write, not even your own, until its event arrives. Make the write safe against a stale read: give it a fixed name or a resourceVersion.',
    culprit: missed?.by.index,
  };
}

function explainWrite(request: TracedRequest): Explanation {
  const { client, label, changes, current, sentVersion, verb } = request;
  if (isDryRun(request.request))
    return say(
      'ok',
      `${whose(request)} was a dry run`,
      'The server checked it and answered as it would have, but stored nothing.',
    );
  const gap = explainRemovalGap(request);
  if (gap) return { ...gap, fields: [] };
  const change = changes.findLast(({ ref }) => keyOf(ref) === request.object);
  if (!change && changes.length > 0)
    return say('ok', `${client} changed ${counted(changes.length, 'object')} of ${label}`);
  if (!change)
    return say(
      'ok',
      `${whose(request)} changed nothing`,
      ...(current ? [`${label} was already like that, so it stays at version ${versionOf(current)}.`] : []),
    );

  const { finalizers = [], deletionGracePeriodSeconds: grace, name } = change.object.metadata;
  const version = versionOf(change.object);
  if (request.subresource === 'eviction')
    return say('ok', `${client} evicted pod/${name}`, 'An eviction is a deletion that a disruption budget may refuse.');
  if (change.type === 'ADDED')
    return say('ok', `${client} created ${change.object.kind.toLowerCase()}/${name} at version ${version}`);
  if (change.type === 'DELETED') {
    return verb === 'delete'
      ? say('ok', `${client} deleted ${label}`)
      : say(
          'ok',
          `${label} is gone`,
          `It was marked for deletion, and ${whose(request)} removed the last thing that held it.`,
        );
  }
  if (verb === 'delete') {
    const holders =
      finalizers.length > 0
        ? `the finalizers are removed: ${listed(finalizers)}`
        : grace
          ? `its node confirms that it has stopped, for which it has ${grace} seconds`
          : 'its controller has emptied it';
    return say(
      'ok',
      `${client} marked ${label} for deletion`,
      `It has a deletionTimestamp, and stays until ${holders}.`,
    );
  }
  const subject = mutationsOf(request).some(isByWebhook) ? `As admitted, ${whose(request)}` : whose(request);
  const details = [`${subject} ${describeChange({ by: request, change, move: 0 })}.`];
  if (isUnknown(change.object)) return say('ok', `${client} changed ${label}`, ...details);
  if (version !== String(change.revision) && request.seen) {
    return say(
      'warning',
      `Two writes share version ${version}`,
      ...details,
      `Another write was stored after the server read version ${versionOf(request.seen)}. Nothing guarded the gap, so both took the next version.`,
    );
  }
  if (sentVersion) details.push(`It carried version ${sentVersion}, which was still the current one.`);
  else if (verb !== 'apply') details.push('It carried no resourceVersion, so it went ahead on whatever was stored.');
  return say('ok', `${client} wrote version ${version} of ${label}`, ...details);
}

/** What happened on the way, and what came of it later. */
function asides(trace: Trace, request: TracedRequest): string[] {
  const steps = request.moves.flatMap((index) => trace.moves[index] ?? []);
  const holder = trace.requests[steps.find(({ kind }) => kind === 'wait')?.lock ?? -1];
  const misses = steps.filter(({ kind }) => kind === 'miss').length;
  return [
    ...(holder && request.response ? [`It first waited for the write lock, which ${whose(holder)} held.`] : []),
    ...mutationsOf(request).map(describeMutation),
    ...describeCharges(request),
    ...(misses > 0
      ? [`The server's compare-and-swap missed ${counted(misses, 'time')}, so it read and decided again.`]
      : []),
    ...(request.attempt > 1 ? [`This was attempt ${request.attempt}.`] : []),
    ...(request.response ? warningsOf(request.response).map((warning) => `Warning: ${warning}`) : []),
  ];
}

/** Without versions, a cause can only be guessed. */
function withoutBodies(trace: Trace, request: TracedRequest, status: number): Explanation {
  const headline = `${whose(request)} of ${request.label} got ${status}`;
  const gap = 'The log leaves out the answer, so the versions and the fields are unknown.';
  if (isSuccess(status)) return say('ok', headline, gap);
  const between = writesSinceLastRead(trace, request);
  const suspects = between.length > 0 ? between : writesBefore(trace, request).slice(-1);
  const names = listed([...new Set(suspects.map(({ by }) => whose(by)))]);
  const account =
    between.length > 0
      ? `${names} came between ${request.client}'s last read and this request.`
      : names && `The last write before it was ${names}.`;
  const said = `The server said: ${saidIn(request.response, 'message')}.`;
  return { ...say('refused', headline, ...[account, said, gap].filter(Boolean)), culprit: suspects[0]?.by.index };
}

function outcome(trace: Trace, request: TracedRequest): Explanation {
  const { response, cached, verb, fault } = request;
  if (!response) return inFlight(trace, request);
  const { status } = response;
  if (request.isProbe && status === 404 && !fault)
    return say('ok', `${request.label} is not there`, 'kubectl asked in order to find that out, so this is no error.');
  if (fault?.endsWith('-stored')) {
    return {
      ...say(
        'warning',
        `A fault: ${request.client} got ${status} after the write was carried out`,
        'Such an answer does not say whether the write was stored.',
      ),
      advice: 'Read before trying again, or make the write safe to repeat.',
    };
  }
  if (injectedStatus(fault)) {
    return {
      ...say(
        'refused',
        `A fault: ${request.client} got ${status}`,
        'The request was turned away and changed nothing.',
        `It was told: ${saidIn(response, 'message')}`,
      ),
      advice: status === 429 || status >= 500 ? `Retry on ${status}, with a back-off.` : undefined,
    };
  }
  if (status === SWITCHING_PROTOCOLS) return say('ok', `${request.client} opened a connection to ${request.label}`);
  const hidesTheCause =
    isSuccess(status) || (saidIn(response, 'message').includes('has been modified') && !request.sentVersion);
  if (request.isPartial && hidesTheCause) return withoutBodies(trace, request, status);
  if (!isSuccess(status) && !(cached && status === 404)) return explainRefusal(trace, request, status);
  if (request.lostUpdate) return lostUpdate(trace, request, request.lostUpdate);
  return isWrite(verb) ? explainWrite(request) : explainRead(trace, request, status);
}

function withLostResponse({ client, changes }: TracedRequest, told: Explanation): Explanation {
  return {
    ...told,
    tone: 'warning',
    headline: changes.length > 0 ? `The write landed, but ${client} never heard` : `${client} never heard the answer`,
    details: [
      `${told.headline}.`,
      ...told.details,
      `The response was lost, so ${client} cannot tell whether anything was stored.`,
    ],
    advice: 'Make the request safe to send twice: a fixed name, a resourceVersion, or a check of what is there.',
  };
}

/** A deletion of a collection that is refused half way does not put back what it took. */
function partialWork({ response, changes, fault }: TracedRequest): string[] {
  if (!response || isSuccess(response.status) || fault || changes.length === 0) return [];
  const done = changes.map(
    ({ type, object, ref }) => `${type === 'DELETED' ? 'deleted' : 'changed'} ${labelOfObject(object, ref)}`,
  );
  return [`By then the request had ${listed(done)}, and that stands.`];
}

/** An explanation names the controller that acted, and not the lane that it shares with the others. */
const bySender = rememberingObjects((trace: Trace): Trace => {
  if (!trace.requests.some(({ controller }) => controller)) return trace;
  return { ...trace, requests: trace.requests.map((request) => ({ ...request, client: senderOf(request) })) };
});

export function explain(run: Trace, index: number): Explanation {
  const trace = bySender(run);
  const request = trace.requests[index];
  if (!request) throw new RangeError(`The trace has no request ${index}.`);
  const told = outcome(trace, request);
  const { details, ...rest } = request.fault === 'lost-response' ? withLostResponse(request, told) : told;
  const last = request.changes.findLast(({ ref }) => keyOf(ref) === request.object);
  const stored = last?.type === 'DELETED' ? undefined : last?.object;
  return {
    read: basisOf(trace, request),
    current: request.current,
    stored,
    ...rest,
    details: [...details, ...partialWork(request), ...asides(trace, request)],
  };
}
