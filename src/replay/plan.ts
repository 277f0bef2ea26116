// What a replay will send and what it expects, worked out before the cluster hears anything.
import {
  type ApiRequest,
  atTime,
  type ClusterState,
  describeRequest,
  handle,
  pollWatch,
  type Route,
  type Watch,
} from '../apiserver/index.ts';
import type { Json } from '../json/json.ts';
import { printJson, readJson } from '../json/text.ts';
import { hasWebhooks } from '../scenario/format/read-webhooks.ts';
import { runScenario, type Scenario, startCluster } from '../scenario/index.ts';
import { type Given, givenObjects, refusalToday } from '../scenario/recording/creation.ts';
import type { Trace } from '../trace/trace.ts';
import { type Answer, answerOf } from './connection.ts';
import { bulleted, ReplayError } from './error.ts';

export interface PlannedRequest {
  /** Such as `alice PUT configmap/counter`. */
  readonly title: string;
  readonly request: ApiRequest;
  /** Absent for a path that names no resource of the fake. */
  readonly route: Route | undefined;
  readonly expected: Answer;
  /** What each watch receives once this request is answered, by the request that opened the watch. */
  readonly events: ReadonlyMap<PlannedRequest, Json[]>;
}

export interface Plan {
  readonly start: ClusterState;
  readonly given: readonly Given[];
  readonly requests: readonly PlannedRequest[];
  /** False when a limit cut the run short. */
  readonly finished: boolean;
}

const cannotRepeat = (reasons: string[]) =>
  new ReplayError(`a real server cannot repeat this run:${bulleted(reasons)}`);

function whatOnlyTheFakeDoes(scenario: Scenario, { moves, requests }: Trace): string[] {
  const { server } = scenario;
  return [
    ...(hasWebhooks(scenario) ? ['its webhooks are simulated, so a real server would have nothing to call'] : []),
    ...(server.concurrency === 'unlocked' ? ['no real server is `unlocked`. Try --concurrency optimistic'] : []),
    ...server.quirks.map((quirk) => `the quirk ${quirk} is not today's Kubernetes`),
    ...server.controllers.map((name) => `a real ${name} cannot be told when to move`),
    ...(server.workloads ? ['real controllers cannot be told when to move'] : []),
    ...moves.flatMap(({ fault }) => (fault ? `the fault ${fault} cannot be ordered from it` : [])),
    ...requests.flatMap(({ client, cached }) => (cached ? `${client} reads from a cache, whose lag is simulated` : [])),
  ];
}

/**
 * A real server takes each request whole, so requests that overlapped are put in the order in which they ended.
 * The fake then takes them that way too, to be sure that this changes no answer.
 */
function oneAtATime(start: ClusterState, { moves, requests }: Trace): PlannedRequest[] {
  const endOf = (request: Trace['requests'][number]) => request.moves.at(-1) ?? 0;
  const watches = new Map<PlannedRequest, Watch>();
  let cluster = start;
  return requests
    .filter(({ response }) => response)
    .sort((a, b) => endOf(a) - endOf(b))
    .map((traced) => {
      const { client, verb, label, request } = traced;
      const title = `${client} ${verb.toUpperCase()} ${label}`;
      const route = describeRequest(cluster, request);
      const { cluster: next, response } = handle(atTime(cluster, moves[endOf(traced) - 1]?.now ?? start.now), request);
      if (response.body !== traced.response?.body)
        throw cannotRepeat([`the answer to ${title} depends on a pause between the server's read and its store`]);
      cluster = next;

      const events = new Map<PlannedRequest, Json[]>();
      const expected = answerOf(response.status, response.headers.warning, response.body);
      const planned = { title, request, route, expected, events };
      if (response.watch) watches.set(planned, response.watch);
      for (const [opener, watch] of watches) {
        const polled = pollWatch(cluster, watch);
        const news = polled.events.filter(({ type }) => type !== 'BOOKMARK');
        if (news.length > 0) events.set(opener, readJson(printJson(news)) as Json[]);
        if (polled.ended) watches.delete(opener);
        else watches.set(opener, polled.watch);
      }
      return planned;
    });
}

export function planReplay(scenario: Scenario): Plan {
  const { trace } = runScenario(scenario);
  const start = startCluster(scenario);
  const given = givenObjects(start, scenario.given);
  const reasons = whatOnlyTheFakeDoes(scenario, trace);
  const refusal = refusalToday(given);
  if (refusal) reasons.push(`a starting object could be created only on an older server: ${refusal}`);
  if (reasons.length > 0) throw cannotRepeat(reasons);
  return { start, given, requests: oneAtATime(start, trace), finished: trace.finished };
}
