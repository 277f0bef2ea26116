// A recording as a scenario and an order. The result is run, so that it can say where it departs from the recording.
import { Document, isSeq } from 'yaml';
import { type ClusterState, keyOf, type KubeObject, KUBERNETES_YAML } from '../../apiserver/index.ts';
import { isManaged, isSuccess, jsonOf } from '../../client/http.ts';
import { resolveTarget } from '../../client/target.ts';
import { groupBy } from '../../json/group-by.ts';
import type { JsonObject } from '../../json/json.ts';
import { ScenarioError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { counted, listed } from '../../text/wording.ts';
import { catalogOf, type Recording } from '../../trace/recording.ts';
import { SERVER, type TracedRequest } from '../../trace/trace.ts';
import { parseScenario } from '../format/parse.ts';
import { runScenario } from '../run/run.ts';
import { Placeholders, secretHolders } from '../secrets/placeholders.ts';
import { faultsFor, needsFault } from './faults.ts';
import { givenFor } from './given.ts';
import { orderOf } from './order.ts';
import { nameAnswers, type PortableRequest } from './portable-request.ts';
import { callsOf } from './portable-requests.ts';
import { stepsOf } from './steps.ts';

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

/** What a scenario is written from. */
interface Parts {
  readonly recording: Recording;
  readonly given: KubeObject[];
  readonly calls: readonly PortableRequest[];
  readonly nameOf: (call: PortableRequest) => string;
  /** The calls whose answers a fault gives. */
  readonly faulted: Set<PortableRequest>;
}

/** Each attempt runs the whole scenario. */
const ATTEMPTS = 6;
const SWITCHING_PROTOCOLS = 101;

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

const exchangeOf = ({ exchanges }: Recording, { recorded }: PortableRequest) => exchanges[recorded?.index ?? -1];

function contentOf({ recording, given, calls, nameOf, faulted }: Parts): JsonObject {
  const { concurrency, exchanges } = recording;
  const changes = exchanges.flatMap((exchange) => exchange.changes ?? []);
  const context = {
    catalog: catalogOf(recording),
    variables: nameAnswers(calls),
    isOneNamespace: given.every(({ metadata }) => (metadata.namespace ?? 'default') === 'default'),
    transient: new Set(changes.filter(({ type }) => type !== 'MODIFIED').map(({ ref }) => keyOf(ref))),
  };
  function noteOn(call: PortableRequest): string | undefined {
    const isServersOwn = faulted.has(call) && !exchangeOf(recording, call)?.fault;
    return isServersOwn ? `The recorded server answered ${call.status}. Here a fault gives that answer.` : undefined;
  }
  const clients = [...groupBy(calls, nameOf)].map(([name, own]) => [
    name,
    own.flatMap((call) => stepsOf(call, name, noteOn(call), context)),
  ]);
  const faults = faultsFor(
    calls.filter((call) => faulted.has(call)),
    nameOf,
  );
  return {
    recorded: calls.some(({ verb, recorded }) => isManaged(verb) || !recorded) || undefined,
    server: concurrency === 'locked' ? undefined : { concurrency },
    given: given.length > 0 ? given : undefined,
    clients: Object.fromEntries(clients) as JsonObject,
    faults: faults.length > 0 ? faults : undefined,
    order: orderOf(calls, faulted, nameOf, concurrency),
  };
}

function yamlOf(scenario: JsonObject): string {
  const document = new Document({ version: 1, ...scenario }, { ...KUBERNETES_YAML, aliasDuplicateObjects: false });
  const order = document.get('order');
  if (isSeq(order)) order.flow = true;
  return document.toString({ lineWidth: 120 });
}

/** The calls that get another status when the scenario is run. */
function departures(source: string, { calls, nameOf }: Parts): { call: PortableRequest; status: number | undefined }[] {
  const { requests } = runScenario(parseScenario(source)).trace;
  const answers = groupBy(requests.toReversed(), ({ client }) => client);
  return calls.flatMap((call) => {
    const status = call.recorded ? answers.get(nameOf(call))?.pop()?.response?.status : call.status;
    return status === call.status ? [] : { call, status };
  });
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
    leftOut > 0 && `Left out: ${counted(leftOut, 'request')} to watch, to stream, or outside the API.`,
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
    if (!isForApi(catalog, request)) return false;
    const lacksBody = isManaged(request.verb) && request.request.body === undefined;
    if (lacksBody) bodiless++;
    return !lacksBody;
  });
  if (calls.length === 0 && bodiless > 0)
    throw new ScenarioError('There is nothing to save: these writes were recorded without their bodies.');

  const { given, refused } = givenFor(recording, calls);
  const names = clientNames(calls);
  const faulted = new Set(calls.filter((call) => needsFault(call, exchangeOf(recording, call))));
  const parts: Parts = { recording, given, calls, faulted, nameOf: ({ client }) => names.get(client) ?? client };
  // An issued token is only in an answer, but a later request may hold it.
  const issued = calls
    .filter(({ route }) => route?.subresource === 'token')
    .map(({ recorded }) => jsonOf(recorded?.response) ?? null);

  for (let attempt = 1; ; attempt++) {
    const real = contentOf(parts);
    const content = keepSecrets === true ? real : new Placeholders().learn(issued).hide(real);
    const differing = departures(yamlOf(content), parts);
    // A write that was refused must not land now: everything after it would differ too.
    const landed = differing.find(({ call, status = 0 }) => call.status >= 400 && isSuccess(status))?.call;
    if (landed && attempt < ATTEMPTS) {
      faulted.add(landed);
      continue;
    }
    const told = differing.map(
      ({ call, status }) =>
        `${call.client}'s ${call.verb} of ${call.recorded?.label} (${status ?? 'no answer'}, not ${call.status})`,
    );
    const secrets = listed(secretHolders(real));
    const notes = [
      ...notesOnCalls(parts, bodiless),
      refused.length > 0 &&
        `Left out: ${listed(refused.map(({ kind, metadata }) => `${kind.toLowerCase()}/${metadata.name}`))}, which the fake cannot start from as recorded.`,
      told.length > 0 && `Answered differently: ${listed(told)}.`,
      secrets &&
        (content === real ? `The real values of ${secrets} were kept.` : `The values of ${secrets} are placeholders.`),
    ].flatMap((note) => note || []);
    return { source: yamlOf({ title, description: notes.join(' ') || undefined, ...content }), notes };
  }
}
