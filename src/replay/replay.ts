import { randomBytes } from 'node:crypto';
import { getObject, pathOf } from '../apiserver/index.ts';
import { printJson } from '../json/text.ts';
import type { Scenario } from '../scenario/index.ts';
import { cleanUp, NAMESPACES } from './clean-up.ts';
import { connect } from './connection.ts';
import { CreatedObjects } from './created-objects.ts';
import { ReplayError } from './error.ts';
import { type Plan, planReplay } from './plan.ts';
import { checkReach, isNamespace, nameIn, namespacesOf } from './reach.ts';
import { type Comparison, Sender } from './sender.ts';
import { Translation } from './translation.ts';

export interface ReplayOptions {
  /** The kubeconfig's file. No other is ever read. */
  readonly kubeconfig: string;
  readonly context?: string;
  /** Allows cluster-scoped objects, further namespaces and reads of the whole cluster. */
  readonly allowOutside?: boolean;
  /** Ends the replay after the request in flight. It still cleans up. */
  readonly signal?: AbortSignal;
  /** Called before the first write. */
  readonly onStart?: (place: { server: string; namespace: string }) => void;
}

export interface Replay {
  readonly server: string;
  readonly namespace: string;
  readonly comparisons: readonly Comparison[];
  /** Why it ended before the run did. */
  readonly stopped?: { readonly by: 'failure' | 'signal' | 'limit'; readonly message: string };
  /** What could not be removed, and why. */
  readonly leftovers: readonly string[];
}

export const agrees = ({ statuses, differences }: Comparison) =>
  statuses?.fake === statuses?.real && differences.length === 0;

/** The paths of the cluster-scoped objects that the run writes to. Its namespaces all get new names. */
function sharedPaths({ given, requests }: Plan): Set<string> {
  const written = [
    ...given.map(({ resource, stored }) => ({ resource, name: stored.metadata.name })),
    ...requests.flatMap(({ request, route }) =>
      route && request.method !== 'GET' ? { resource: route.resource, name: nameIn(route) } : [],
    ),
  ];
  const shared = written.filter((each) => each.name && !each.resource.info.namespaced && !isNamespace(each));
  return new Set(shared.map(({ resource, name }) => pathOf(resource, '', name)));
}

function stepsOf(plan: Plan, sender: Sender): (() => Promise<Comparison[]>)[] {
  const given = plan.given.filter(isNamespace).map(({ stored }) => stored.metadata.name);
  const implied = namespacesOf(plan).filter(
    (name) =>
      !given.includes(name) && getObject(plan.start, { group: '', resource: 'namespaces', namespace: '', name }),
  );
  return [
    ...implied.map((name) => () => sender.createNamespace(name).then(() => [])),
    ...plan.given.map((object) => async () => [await sender.create(object)]),
    ...plan.requests.map((request) => () => sender.send(request)),
  ];
}

/**
 * Sends a scenario's run to a cluster, compares the answers with the fake's, and removes what it made.
 * It throws a `ReplayError` only before anything is written.
 *
 * @example
 * const { comparisons } = await replayScenario(scenario, { kubeconfig: 'kind.yaml' });
 * console.log(comparisons.every(agrees));
 */
export async function replayScenario(scenario: Scenario, options: ReplayOptions): Promise<Replay> {
  const plan = planReplay(scenario);
  checkReach(plan, options.allowOutside ?? false);
  const connection = await connect(options.kubeconfig, options.context);
  const place = { server: connection.server, namespace: `kuberace-${randomBytes(4).toString('hex')}` };
  const created = new CreatedObjects(connection);
  for (const path of [`${NAMESPACES}/${place.namespace}`, ...sharedPaths(plan)]) await created.requireFree(path);
  options.onStart?.(place);

  const sender = new Sender(connection, new Translation(place.namespace, namespacesOf(plan)), created);
  const comparisons: Comparison[] = [];
  let stopped: Replay['stopped'] = plan.finished ? undefined : { by: 'limit', message: 'the run hit a limit' };
  let leftovers: string[];
  try {
    for (const step of stepsOf(plan, sender)) {
      options.signal?.throwIfAborted();
      comparisons.push(...(await step()));
    }
  } catch (error) {
    if (error === options.signal?.reason) stopped = { by: 'signal', message: 'it was interrupted' };
    else if (error instanceof ReplayError) stopped = { by: 'failure', message: error.message };
    else throw error;
  } finally {
    comparisons.push(...(await sender.closeWatches()));
    const said = printJson([
      plan.given.map(({ stored }) => stored),
      plan.requests.map(({ request, expected }) => [request, expected]),
    ]);
    leftovers = await cleanUp({ connection, isOwnFinalizer: (finalizer) => said.includes(finalizer) }, created.uids);
  }
  return { ...place, comparisons, stopped, leftovers };
}
