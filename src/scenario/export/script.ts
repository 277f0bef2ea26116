// A run as requests that can be sent one after another to any server. Each exporter words this in its own language.
import {
  allStored,
  bootstrap,
  type Change,
  type ClusterState,
  getObject,
  pathOf,
  refOf,
} from '../../apiserver/index.ts';
import { type ClientRequest, toHttp } from '../../client/request.ts';
import type { JsonObject } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { counted } from '../../text/wording.ts';
import { type Exchange, injectedStatus, type Trace, type TracedRequest } from '../../trace/trace.ts';
import { hasWebhooks } from '../format/read-webhooks.ts';
import type { Scenario } from '../format/scenario.ts';
import { startCluster } from '../format/start-cluster.ts';
import { creationBody, followUps, type Given, givenObjects, refusalToday } from '../recording/creation.ts';
import { nameAnswers, type PortableRequest } from '../recording/portable-request.ts';
import { callsOf } from '../recording/portable-requests.ts';
import { runScenario } from '../run/run.ts';
import { type ScriptedCommand, scriptedCommands } from './commands.ts';

export interface Script {
  readonly title: string;
  /** A sentence for each way in which it is not the run. */
  readonly notes: readonly string[];
  /** Why today's Kubernetes cannot get to the run's start. It is among the notes too. */
  readonly impossible: string | undefined;
  readonly given: readonly JsonObject[];
  /** The calls that make the starting objects. */
  readonly setUp: readonly PortableRequest[];
  readonly calls: readonly PortableRequest[];
  readonly variables: ReadonlyMap<PortableRequest, string>;
  /** For each call that a kubectl step made. */
  readonly commands: ReadonlyMap<PortableRequest, ScriptedCommand>;
  readonly trace: Trace;
  readonly cluster: ClusterState;
}

/** No client's name has a colon. */
const SET_UP = 'set-up:';

/** On one line, and safe in any comment or terminal. */
export const oneLine = (text: string) => text.replace(/[\p{C}\s]+/gu, ' ').trim();

export const titleOf = ({ client, verb, recorded, path }: PortableRequest) =>
  oneLine(`${client} ${verb.toUpperCase()} ${recorded?.label ?? path}`);

function creationOf(given: Given): Exchange[] {
  const { resource, stored } = given;
  const { namespace = '', name = '' } = stored.metadata;
  const ref = refOf(resource, namespace, name);
  const exchange = (request: ClientRequest, changes: Change[] = []): Exchange => ({
    client: SET_UP,
    request: toHttp({ ...request, query: { fieldManager: request.verb === 'delete' ? undefined : 'given' } }),
    response: { status: request.verb === 'create' ? 201 : 200, headers: {}, body: printJson(stored) },
    changes,
    now: 0,
  });
  const added: Change = {
    revision: Number(stored.metadata.resourceVersion),
    type: 'ADDED',
    ref,
    object: stored,
    previous: undefined,
  };
  return [
    exchange({ verb: 'create', path: pathOf(resource, namespace), body: creationBody(given) }, [added]),
    ...followUps(given, pathOf(resource, namespace, name)).map((request) => exchange(request)),
  ];
}

function setUpOf(scenario: Scenario): Exchange[] {
  const [empty, start] = [bootstrap(), startCluster(scenario)];
  const given = givenObjects(start, scenario.given);
  const named = new Set(given.map(({ stored }) => stored.metadata.uid));
  const madeNamespaces = allStored(start)
    .filter(
      ({ ref, object }) => object.kind === 'Namespace' && !getObject(empty, ref) && !named.has(object.metadata.uid),
    )
    .map(({ ref }) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: ref.name } }));
  return [...givenObjects(start, madeNamespaces), ...given].flatMap(creationOf);
}

const reachedServer = ({ cached, fault, response, unaltered }: TracedRequest) =>
  response && !cached && (unaltered || !injectedStatus(fault));

export function scriptOf(scenario: Scenario, order: readonly string[] | undefined): Script {
  const { concurrency, quirks, controllers, workloads } = scenario.server;
  const isUnreal = concurrency === 'unlocked' || quirks.length > 0;
  const refusal = refusalToday(givenObjects(startCluster(scenario), scenario.given));
  const withoutWebhooks = hasWebhooks(scenario)
    ? 'The scenario has webhooks, which a script cannot bring along.'
    : undefined;
  const impossible = refusal
    ? oneLine(`A starting object cannot exist on today's Kubernetes, which refuses it: ${refusal}`)
    : withoutWebhooks;
  // Without the quirks that admit such an object, there would be no run at all.
  const server = { ...scenario.server, concurrency: 'optimistic' as const, quirks: refusal ? quirks : [] };
  const today = isUnreal ? { ...scenario, server } : scenario;
  const { trace, cluster } = runScenario(today, { order });
  const sent = trace.requests.filter(reachedServer).sort((a, b) => (a.moves.at(-1) ?? 0) - (b.moves.at(-1) ?? 0));
  const exchanges = sent.map(({ client, request, response, unaltered, changes }) => ({
    client,
    request,
    response: unaltered ?? response!,
    changes,
    now: 0,
  }));
  const setUp = setUpOf(today);
  const originOf = (recorded: TracedRequest | undefined) => recorded && sent[recorded.index - setUp.length];
  const recording = { concurrency, objects: allStored(bootstrap()), exchanges: [...setUp, ...exchanges] };
  const all = callsOf(recording, (recorded) => !(workloads && originOf(recorded)?.controller));
  const watches = sent.filter(({ verb }) => verb === 'watch').length;
  const unsent = trace.requests.length - sent.length;
  const notes = [
    impossible,
    isUnreal &&
      !refusal &&
      "No real server is unlocked or has quirks, so the expected answers are those of today's Kubernetes.",
    watches > 0 && `Left out: ${counted(watches, 'request')} to watch.`,
    unsent > 0 && `Left out: ${counted(unsent, 'request')} that a cache or a fault answered, or that never ended.`,
    workloads &&
      'It needs a cluster whose controllers run, since their writes are left out. The names that they make up will differ.',
    !workloads &&
      controllers.length > 0 &&
      "The controllers' requests are sent too. A cluster's own controllers may get there first.",
  ];
  return {
    title: oneLine(scenario.title) || 'A kuberace run',
    notes: notes.flatMap((note) => note || []),
    impossible,
    given: scenario.given,
    setUp: all.filter(({ client }) => client === SET_UP),
    calls: all.filter(({ client }) => client !== SET_UP),
    variables: nameAnswers(all),
    commands: scriptedCommands(today, trace, all, ({ recorded }) => originOf(recorded)),
    trace,
    cluster,
  };
}
