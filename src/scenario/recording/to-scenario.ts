// A recording as a scenario and an order. The result is run, so that it can say where it departs from the recording.
import type { ClusterState } from '../../apiserver/index.ts';
import { isManaged, isSuccess, isWrite, jsonOf } from '../../client/http.ts';
import { resolveTarget } from '../../client/target.ts';
import { groupBy } from '../../json/group-by.ts';
import type { JsonObject } from '../../json/json.ts';
import { ScenarioError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { counted, listed } from '../../text/wording.ts';
import { isByWebhook, mutationsOf } from '../../trace/explain/admission.ts';
import { catalogOf, type Recording } from '../../trace/recording.ts';
import type { TracedRequest } from '../../trace/trace.ts';
import { parseScenario } from '../format/parse.ts';
import { runScenario } from '../run/run.ts';
import { Placeholders, secretHolders } from '../secrets/placeholders.ts';
import { clientNames, contentOf, exchangeOf, type Parts, yamlOf } from './document.ts';
import { needsFault } from './faults.ts';
import { givenFor } from './given.ts';
import { nameAnswers, type PortableRequest } from './portable-request.ts';
import { callsOf } from './portable-requests.ts';
import { rolesOf, userRefusedIn } from './users.ts';

export interface Saved {
  /** With its order. */
  readonly source: string;
  /** A sentence for each way in which it is not the recording. They are its description too. */
  readonly notes: readonly string[];
}

export interface SaveOptions {
  /** Keeps the values of Secrets and tokens, which otherwise become placeholders. */
  readonly keepSecrets?: boolean;
}

/** A scenario that has been run, and the calls that got another status than they did in the recording. */
interface Trial {
  readonly parts: Parts;
  readonly content: JsonObject;
  readonly differing: readonly { call: PortableRequest; status: number | undefined }[];
}

/** Each attempt runs the whole scenario, so a long one gets few. */
const attemptsFor = ({ calls }: Parts) => Math.max(6, 3000 / (calls.length + 50));
const SWITCHING_PROTOCOLS = 101;

function tryOut(parts: Parts, hide: (content: JsonObject) => JsonObject): Trial {
  const content = hide(contentOf(parts));
  const { requests } = runScenario(parseScenario(yamlOf(content))).trace;
  const answers = groupBy(requests.toReversed(), ({ client }) => client);
  const differing = parts.calls.flatMap((call) => {
    const status = call.recorded ? answers.get(parts.nameOf(call))?.pop()?.response?.status : call.status;
    return status === call.status ? [] : { call, status };
  });
  return { parts, content, differing };
}

/** The parts, changed so that a run comes nearer to the recording, if there is a way. */
function corrected({ parts, differing }: Trial): Parts | undefined {
  // A write that was refused must not land now: everything after it would differ too.
  const landed = differing.find(({ call, status = 0 }) => call.status >= 400 && isSuccess(status))?.call;
  if (landed) return { ...parts, faulted: new Set(parts.faulted).add(landed) };
  // Something else than the API server answered these, such as a metrics server. No step is truer than a false 404.
  const needed = nameAnswers(parts.calls);
  const unserved = new Set(
    differing
      .filter(
        ({ call, status }) => status === 404 && isSuccess(call.status) && !isWrite(call.verb) && !needed.has(call),
      )
      .map(({ call }) => call),
  );
  return unserved.size > 0 ? { ...parts, calls: parts.calls.filter((call) => !unserved.has(call)) } : undefined;
}

function bestTrial(parts: Parts, hide: (content: JsonObject) => JsonObject): Trial {
  let trial = tryOut(parts, hide);
  for (let attempt = 1; attempt < attemptsFor(parts); attempt++) {
    const next = corrected(trial);
    if (!next) break;
    trial = tryOut(next, hide);
  }
  return trial;
}

/** With RBAC in place of the faults that stood for its refusals. */
function withUsers(parts: Parts): Parts | undefined {
  const { recording, calls, nameOf, faulted } = parts;
  const users = new Map(
    calls.flatMap((call) => {
      const user = userRefusedIn(call);
      return user ? [[nameOf(call), user] as const] : [];
    }),
  );
  if (users.size === 0) return undefined;
  const { given } = givenFor(recording, calls, rolesOf([...users.values()], recording.objects));
  return { ...parts, given, users, faulted: new Set([...faulted].filter((call) => !userRefusedIn(call))) };
}

function isForApi(catalog: ClusterState, { ref, request, response }: TracedRequest): boolean {
  try {
    return response?.status !== SWITCHING_PROTOCOLS && !!(ref ?? resolveTarget(catalog, request.path));
  } catch {
    return false;
  }
}

function notesOnCalls({ recording, calls, faulted }: Parts, bodiless: number): (string | false)[] {
  const unasked = calls.filter((call) => !call.recorded).length;
  const leftOut = recording.exchanges.length - (calls.length - unasked) - bodiless;
  const lostReads = calls.filter((call) => call.recorded?.fault === 'lost-response' && !faulted.has(call)).length;
  const standIns = [...faulted].filter((call) => !exchangeOf(recording, call)?.fault).length;
  return [
    leftOut > 0 &&
      `Left out: ${counted(leftOut, 'request')} to watch, to stream, or for something that a scenario does not serve.`,
    bodiless > 0 && `Left out: ${counted(bodiless, 'write')} with no recorded body.`,
    unasked > 0 &&
      `A step that sends nothing stands for what a client knew from a watch, a cache or an earlier read (${counted(unasked, 'time')}).`,
    lostReads > 0 && `A scenario cannot lose the answer to a read, so here it arrives (${counted(lostReads, 'time')}).`,
    standIns > 0 && `A fault stands in for ${counted(standIns, 'refusal')} that a scenario cannot cause.`,
  ];
}

/** Throws a `ScenarioError` if there is nothing to save, or too much. */
export function toScenario(recording: Recording, title: string, { keepSecrets }: SaveOptions = {}): Saved {
  if (recording.exchanges.length > LIMITS.steps)
    throw new ScenarioError(`A scenario may have ${counted(LIMITS.steps, 'step')}. Choose a shorter stretch.`);
  const catalog = catalogOf(recording);
  let bodiless = 0;
  const calls = callsOf(recording, (request) => {
    const isMocked = recording.exchanges[request.index]?.fault === 'injected' && !request.fault;
    if (isMocked || !isForApi(catalog, request)) return false;
    const lacksBody = isManaged(request.verb) && request.request.body === undefined;
    if (lacksBody) bodiless++;
    return !lacksBody;
  });
  if (calls.length === 0 && bodiless > 0)
    throw new ScenarioError('There is nothing to save: these writes were recorded without their bodies.');

  const { given, refused } = givenFor(recording, calls);
  const names = clientNames(calls);
  const faulted = new Set(calls.filter((call) => needsFault(call, exchangeOf(recording, call))));
  const parts: Parts = {
    recording,
    given,
    calls,
    faulted,
    users: new Map(),
    nameOf: ({ client }) => names.get(client) ?? client,
  };
  // An issued token is only in an answer, but a later request may hold it.
  const issued = calls
    .filter(({ route }) => route?.subresource === 'token')
    .map(({ recorded }) => jsonOf(recorded?.response) ?? null);

  const hide = (content: JsonObject) =>
    keepSecrets === true ? content : new Placeholders().learn(issued).hide(content);

  let trial = bestTrial(parts, hide);
  // An audit log does not show roles, and a lane may hold several users' requests, so this does not always come out right.
  const asUsers = withUsers(trial.parts);
  const withRoles = asUsers && tryOut(asUsers, hide);
  if (withRoles && withRoles.differing.length <= trial.differing.length) trial = withRoles;

  const told = trial.differing.map(
    ({ call, status }) =>
      `${call.client}'s ${call.verb} of ${call.recorded?.label} (${status ?? 'no answer'}, not ${call.status})`,
  );
  const mutations = calls.flatMap(({ recorded }) => (recorded ? mutationsOf(recorded).filter(isByWebhook) : []));
  const webhooks = listed([...new Set(mutations.map(({ by }) => by))]);
  const secrets = listed(secretHolders(contentOf(trial.parts)));
  const notes = [
    ...notesOnCalls(trial.parts, bodiless),
    refused.length > 0 &&
      `Left out: ${listed(refused.map(({ kind, metadata }) => `${kind.toLowerCase()}/${metadata.name}`))}, which the fake cannot start from as recorded.`,
    webhooks && `Left out: what ${webhooks} changed in the requests.`,
    told.length > 0 && `Answered differently: ${listed(told)}.`,
    secrets &&
      (keepSecrets === true
        ? `The real values of ${secrets} were kept.`
        : `The values of ${secrets} are placeholders.`),
  ].flatMap((note) => note || []);
  return { source: yamlOf({ title, description: notes.join(' ') || undefined, ...trial.content }), notes };
}
