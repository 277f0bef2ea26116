import {
  type ClusterState,
  CONCURRENCY_POLICIES,
  idleObjectsIn,
  QUIRKS,
  SeedError,
  unknownFieldsIn,
} from '../../apiserver/index.ts';
import { checkUse, resolveTarget, UnknownResource } from '../../client/target.ts';
import { CONTROLLERS } from '../../controllers/names.ts';
import { isObject } from '../../json/json.ts';
import { LIMITS } from '../../text/limits.ts';
import { suggest } from '../../text/suggest.ts';
import { FAULTS, SERVER } from '../../trace/trace.ts';
import { compile } from '../expression/evaluate.ts';
import { WebhookError } from '../webhooks/declared.ts';
import { builtInClients } from './built-in-clients.ts';
import { withoutInvalidAdmission } from './invalid-admission.ts';
import { CHECK_KEYS, FAULT_KEYS, LEAK_KEYS, SCENARIO_KEYS, SERVER_KEYS } from './json-schema.ts';
import { Place } from './place.ts';
import { readClients, type TargetCheck } from './read-clients.ts';
import { CHECK_VARIABLES, readExpression } from './read-expression.ts';
import { checkWebhooks, readWebhooks } from './read-webhooks.ts';
import { refusedToday } from './refused-today.ts';
import type { Check, Client, Fault, Scenario } from './scenario.ts';
import { OTHER_DOCUMENT, readSource } from './source.ts';
import { startCluster } from './start-cluster.ts';

function readServer(place: Place): Scenario['server'] {
  place.only(Object.keys(SERVER_KEYS), 'of `server`');
  const choices = <T extends string>(key: string, all: readonly T[]) => [
    ...new Set(
      place
        .at(key)
        .oneOrMore()
        .map((item) => item.choice(all)),
    ),
  ];
  return {
    concurrency: place.optional('concurrency')?.choice(CONCURRENCY_POLICIES) ?? 'locked',
    quirks: choices('quirks', QUIRKS),
    controllers: choices('controllers', CONTROLLERS),
    workloads: place.optional('workloads')?.flag(),
  };
}

/** Opens each plain `List`, so that a fault in an item is shown at that item. */
function manifestsAt(place: Place): Place[] {
  if (place.value == null) return [];
  if (place.optional('clients') && !place.optional('kind'))
    place.fail('A file holds one scenario, and this is a second');
  if (!isObject(place.value) || !place.optional('kind'))
    place.fail('A starting object needs `apiVersion`, `kind` and `metadata`');
  return place.value.kind === 'List' ? place.at('items').list().flatMap(manifestsAt) : [place];
}

function readCheck(place: Place, checkTarget: TargetCheck): Check {
  place.only(Object.keys(CHECK_KEYS), 'of a check');
  const [when, second] = (['finally', 'always'] as const).filter((key) => place.optional(key));
  if (!when || second) place.fail('A check needs either `finally` or `always`');
  const expression = readExpression(place.at(when), {
    variables: CHECK_VARIABLES,
    checkLookUp: (target) => checkTarget(target, 'get'),
  });
  if (when === 'always' && compile(expression).references.some(([name]) => name === 'settled'))
    place.at(when).fail('Whether a run has `settled` is known only at its end. Use `finally`');
  return { name: place.optional('name')?.text() ?? expression, when, expression, path: place.path };
}

type Named = Pick<Client, 'name' | 'family'>;

function clientsNamed(place: Place, clients: readonly Named[]): string[] {
  const wanted = place.text();
  const found = clients.filter(({ name, family }) => name === wanted || family === wanted);
  const families = [...new Set(clients.map(({ family }) => family))];
  if (found.length === 0) place.fail(`There is no client \`${wanted}\`. ${suggest(wanted, families)}`);
  return found.map(({ name }) => name);
}

/** A time-out, or a proxy's error, can come after the write was stored. */
const UNCERTAIN_STATUSES = [500, 502, 504];

function readFault(place: Place, clients: readonly Named[]): Fault {
  const named: Place = isObject(place.value) ? place.only(Object.keys(FAULT_KEYS), 'of a fault').at('kind') : place;
  const targets = place
    .optional('clients')
    ?.oneOrMore(LIMITS.clients)
    .flatMap((name) => clientsNamed(name, clients));
  const common = {
    clients: [...new Set(targets ?? clients.map(({ name }) => name))],
    times: place.optional('times')?.integer(1, LIMITS.repeats) ?? 1,
  };
  if (!/^[45]\d\d$/.test(named.text())) {
    const kind = FAULTS.find((known) => known === named.text());
    if (!kind)
      named.fail(`A fault must be one of ${FAULTS.join(', ')}, or a status from 400 to 599, but is ${named.text()}`);
    if (isObject(place.value)) place.only(['kind', 'clients', 'times'], 'of a fault that is not a status');
    return { kind, ...common };
  }
  const status = Number(named.text());
  return {
    kind: `${status}`,
    ...common,
    stored: place.optional('stored')?.flag() ?? (UNCERTAIN_STATUSES.includes(status) ? undefined : false),
    reason: place.optional('reason')?.text(),
    message: place.optional('message')?.text(),
    retryAfter: place.optional('retryAfter')?.integer(0, 86_400),
  };
}

function seed(scenario: Scenario, manifests: readonly Place[]): ClusterState {
  try {
    return startCluster(scenario);
  } catch (error) {
    if (error instanceof WebhookError) new Place(scenario.source, error.path, undefined).fail(error.message);
    const manifest = error instanceof SeedError && manifests[error.index];
    if (!manifest) throw error;
    const field = error.status?.details?.causes?.[0]?.field?.match(/[^.[\]]+/g) ?? [];
    const place = new Place(manifest.source, [...manifest.path, ...field], undefined);
    return place.fail(`This starting object is refused: ${error.message}`);
  }
}

/** A stored link may hold such a field, and must still open. So it is named, and not refused. */
function droppedFields(cluster: ClusterState, manifests: readonly Place[]): Scenario['warnings'] {
  const unknown = unknownFieldsIn(
    cluster,
    manifests.map((manifest) => manifest.fields()),
  );
  return unknown.slice(0, LIMITS.checks).map(({ index, field, message }) => ({
    message: `The starting ${message}, which the server drops.`,
    path: [...(manifests[index]?.path ?? []), ...(field.match(/[^.[\]]+/g) ?? [])],
  }));
}

function idleObjects(
  cluster: ClusterState,
  { server, clients, given, source }: Scenario,
  manifests: readonly Place[],
  hasGuests: boolean,
): Scenario['warnings'] {
  const idle = idleObjectsIn(cluster, given, {
    hasQuotaController: !!server.workloads || server.controllers.includes('quota-controller'),
    hasUsers: hasGuests || clients.some(({ user }) => user) || /--as\b|accessreview|authorizer/i.test(source),
  });
  return idle
    .slice(0, LIMITS.checks)
    .map(({ index, message }) => ({ message: `The starting ${message}`, path: manifests[index]?.path ?? [] }));
}

function checkTargets(cluster: ClusterState, targets: readonly Parameters<TargetCheck>[]): void {
  let mayBeDefined = false;
  const unknown: [Place, string][] = [];
  for (const [place, use] of targets) {
    place.attempt(() => {
      try {
        const target = resolveTarget(cluster, place.text());
        mayBeDefined ||= target.ref?.resource === 'customresourcedefinitions';
        checkUse(target, use);
      } catch (error) {
        if (!(error instanceof UnknownResource) || use === 'informer') throw error;
        unknown.push([place, error.message]);
      }
    });
  }
  // A client that writes a CustomResourceDefinition may bring a resource into being.
  if (!mayBeDefined) for (const [place, message] of unknown) place.fail(message);
}

export interface ParseOptions {
  /** The names of real functions or programs that race beside the scenario, and that its faults can strike too. */
  readonly guests?: readonly string[];
}

/**
 * Reads a scenario from YAML or JSON. Throws a `ScenarioError` that gives the line and the cause.
 *
 * @example
 * const scenario = parseScenario('version: 1\nclients:\n  alice: [{ list: pods }]');
 */
export function parseScenario(source: string, { guests = [] }: ParseOptions = {}): Scenario {
  const { clientOrder, ...documents } = readSource(source);
  const root = new Place(source, [], documents.scenario);
  const version = root.optional('version');
  if (version && version.text() !== '1')
    version.fail(`This kuberace reads version 1 of the format, not ${version.text()}`);
  root.only(Object.keys(SCENARIO_KEYS), 'of a scenario');

  const others = documents.manifests.map((value, index) => new Place(source, [OTHER_DOCUMENT, index], value));
  const written = [...root.at('given').oneOrMore(), ...others].flatMap(manifestsAt);
  written[LIMITS.given]?.fail(`A scenario may have ${LIMITS.given} starting objects`);
  const { manifests, warnings } = withoutInvalidAdmission(written);

  const server = readServer(root.at('server'));
  const targets: Parameters<TargetCheck>[] = [];
  const checkTarget: TargetCheck = (...target) => targets.push(target);
  const recorded = root.optional('recorded')?.flag() ?? false;
  const clients = readClients(
    root.optional('clients'),
    [SERVER, ...builtInClients(server).map(({ name }) => name)],
    checkTarget,
    recorded,
  );
  const scenario: Scenario = {
    source,
    title: root.optional('title')?.text() ?? '',
    description: root.optional('description')?.text() ?? '',
    server,
    given: manifests.map((manifest) => manifest.fields()),
    warnings,
    webhooks: readWebhooks(root.optional('webhooks'), checkTarget),
    clients: clients.toSorted((a, b) => clientOrder.indexOf(a.family) - clientOrder.indexOf(b.family)),
    faults: root
      .at('faults')
      .oneOrMore(LIMITS.checks)
      .map((fault) => readFault(fault, [...clients, ...guests.map((name) => ({ name, family: name }))])),
    checks: root
      .at('checks')
      .list(LIMITS.checks)
      .map((check) => readCheck(check, checkTarget)),
    order: root
      .at('order')
      .list(LIMITS.moves)
      .map((entry) => entry.text()),
    allowedLeaks: root
      .at('leaks')
      .only(Object.keys(LEAK_KEYS), 'of `leaks`')
      .at('allow')
      .oneOrMore()
      .map((leak) => leak.text()),
    rounds: root.optional('rounds')?.integer(1, LIMITS.repeats) ?? 10,
    stated: { concurrency: !!root.at('server').optional('concurrency'), rounds: !!root.optional('rounds') },
    recorded,
    lesson: root.optional('lesson')?.fields(),
  };
  warnings.push(...checkWebhooks(scenario, root, manifests));
  const cluster = seed(scenario, manifests);
  checkTargets(cluster, targets);
  warnings.push(
    ...droppedFields(cluster, manifests),
    ...refusedToday(manifests),
    ...idleObjects(cluster, scenario, manifests, guests.length > 0),
  );
  return scenario;
}
