// A recording as a scenario and an order. The result is run, so that it can say where it departs from the recording.
import { Document, isSeq } from 'yaml';
import { type KubeObject, KUBERNETES_YAML } from '../../apiserver/index.ts';
import { isManaged, isSuccess, saidIn } from '../../client/http.ts';
import { resolveTarget } from '../../client/target.ts';
import { groupBy } from '../../json/group-by.ts';
import type { JsonObject } from '../../json/json.ts';
import { ScenarioError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { counted, listed, shorten } from '../../text/wording.ts';
import { catalogOf, type Recording } from '../../trace/recording.ts';
import { SERVER, type TracedRequest } from '../../trace/trace.ts';
import { parseScenario } from '../format/parse.ts';
import { runScenario } from '../run/run.ts';
import { givenFor } from './given.ts';
import { faultOf, orderOf } from './order.ts';
import { nameAnswers, type PortableRequest } from './portable-request.ts';
import { callsOf } from './portable-requests.ts';
import { stepsOf } from './steps.ts';

export interface Saved {
  /** With its order. */
  readonly source: string;
  /** A sentence for each way in which it is not the recording. */
  readonly notes: readonly string[];
}

const STAND_IN = 'Not a recorded request. The client knew this from a watch, a cache or an earlier read.';
/** Each attempt runs the whole scenario. */
const ATTEMPTS = 6;

/** A scenario's clients have short, printable names without colons, which audit logs are full of. */
function clientNames(calls: readonly PortableRequest[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set([SERVER, '__proto__']);
  for (const client of new Set(calls.map((call) => call.client))) {
    const stem =
      client
        .replace(/[:\p{C}]/gu, '-')
        .slice(0, 90)
        .trim() || 'client';
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
    taken.add(name);
    names.set(client, name);
  }
  return names;
}

/** A refusal for who the client is, or for the state of the server, and not for what it sent. */
const isTurnedAway = ({ status, recorded }: PortableRequest) =>
  status === 401 ||
  status === 429 ||
  status >= 500 ||
  (status === 403 && /User \\".*\\" cannot /.test(recorded?.response?.body ?? ''));

function noteOn(call: PortableRequest, faulted: ReadonlySet<PortableRequest>): string | undefined {
  if (!call.recorded) return STAND_IN;
  if (!faulted.has(call) || String(call.status) === faultOf(call)) return undefined;
  const message = saidIn(call.recorded.response, 'message');
  const why = message ? ` (${shorten(message, 200)})` : '';
  return `The recorded answer was ${call.status}${why}. A fault stands in for it.`;
}

function write(
  title: string,
  recording: Recording,
  given: KubeObject[],
  calls: PortableRequest[],
  faulted: Set<PortableRequest>,
): string {
  const { concurrency } = recording;
  const names = clientNames(calls);
  const setting = {
    catalog: catalogOf(recording),
    variables: nameAnswers(calls),
    isOneNamespace: given.every(({ metadata }) => (metadata.namespace ?? 'default') === 'default'),
  };
  const clients = new Map([...names.values()].map((name): [string, JsonObject[]] => [name, []]));
  const nameOf = ({ client }: PortableRequest) => names.get(client) ?? client;
  for (const call of calls)
    clients.get(nameOf(call))?.push(...stepsOf(call, nameOf(call), noteOn(call, faulted), setting));
  const faults = ['429', '500'].flatMap((kind) => {
    const struck = [...faulted].filter((call) => faultOf(call) === kind);
    return struck.length > 0 ? { kind, clients: [...new Set(struck.map(nameOf))], times: struck.length } : [];
  });
  const scenario = {
    version: 1,
    title,
    server: concurrency === 'locked' ? undefined : { concurrency },
    given: given.length > 0 ? given : undefined,
    clients,
    faults: faults.length > 0 ? faults : undefined,
    order: orderOf(calls, faulted, nameOf, concurrency),
  };
  const document = new Document(scenario, { ...KUBERNETES_YAML, aliasDuplicateObjects: false });
  const order = document.get('order');
  if (isSeq(order)) order.flow = true;
  return document.toString({ lineWidth: 120 });
}

/** The calls that get another status when the scenario is run. */
function departures(
  source: string,
  calls: readonly PortableRequest[],
): { call: PortableRequest; status: number | undefined }[] {
  const { requests } = runScenario(parseScenario(source)).trace;
  const answers = groupBy(requests.toReversed(), ({ client }) => client);
  const names = clientNames(calls);
  return calls.flatMap((call) => {
    const { response, fault } = answers.get(names.get(call.client) ?? '')?.pop() ?? {};
    return fault || response?.status === call.status ? [] : { call, status: response?.status };
  });
}

/** Throws a `ScenarioError` if there is nothing to save, or too much. */
export function toScenario(recording: Recording, title: string): Saved {
  if (recording.exchanges.length > LIMITS.steps)
    throw new ScenarioError(`A scenario may have ${counted(LIMITS.steps, 'step')}. Choose a shorter stretch.`);
  const catalog = catalogOf(recording);
  const lacking: TracedRequest[] = [];
  const calls = callsOf(recording, (request) => {
    const { verb, ref, request: sent } = request;
    const lacksBody = isManaged(verb) && sent.body === undefined;
    if (lacksBody) lacking.push(request);
    return !lacksBody && (!!ref || isApiPath(sent.path));
  });
  function isApiPath(path: string): boolean {
    try {
      return !!resolveTarget(catalog, path);
    } catch {
      return false;
    }
  }
  const { given, refused } = givenFor(recording, calls);
  const faulted = new Set(calls.filter(isTurnedAway));

  for (let attempt = 1; ; attempt++) {
    const source = write(title, recording, given, calls, faulted);
    const differing = departures(source, calls);
    // A write that was refused must not land now: everything after it would differ too.
    const landed = differing.find(({ call, status = 0 }) => call.status >= 400 && isSuccess(status))?.call;
    if (landed && attempt < ATTEMPTS) {
      faulted.add(landed);
      continue;
    }
    const standIns = calls.filter((call) => !call.recorded).length;
    const leftOut = recording.exchanges.length - (calls.length - standIns) - lacking.length;
    const altered = [...faulted].filter((call) => String(call.status) !== faultOf(call));
    const told = differing.map(
      ({ call, status }) =>
        `${call.client}'s ${call.verb} of ${call.recorded?.label ?? call.path} (${status ?? 'no answer'}, not ${call.status})`,
    );
    const notes = [
      leftOut > 0 && `Left out: ${counted(leftOut, 'request')} to watch, or outside the API.`,
      lacking.length > 0 && `Left out: ${counted(lacking.length, 'write')} with no recorded body.`,
      refused.length > 0 &&
        `Left out: ${listed(refused.map(({ kind, metadata }) => `${kind.toLowerCase()}/${metadata.name}`))}, which the fake cannot start from as recorded.`,
      standIns > 0 &&
        `Added: ${counted(standIns, 'read')} for what a client knew from a watch, a cache or an earlier read.`,
      altered.length > 0 && `A fault stands in for ${counted(altered.length, 'refusal')} that a scenario cannot cause.`,
      told.length > 0 && `Answered differently: ${listed(told)}.`,
      /^\s*(- )?kind: Secret$/m.test(source) && 'It holds Secrets, which anyone with the file or the link can read.',
    ];
    if (calls.length === 0 && recording.exchanges.length > 0 && lacking.length > 0)
      throw new ScenarioError('There is nothing to save: these writes were recorded without their bodies.');
    return { source, notes: notes.flatMap((note) => note || []) };
  }
}
