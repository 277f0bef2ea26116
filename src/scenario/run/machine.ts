// What stays the same through a run or a search: the compiled clients, and the caches.
import { advance, type Change, type ClusterState } from '../../apiserver/index.ts';
import type { Meter } from '../../cel/meter.ts';
import { homeNamespace, resolveTarget, type Target } from '../../client/target.ts';
import type { ControllerName } from '../../controllers/names.ts';
import { own } from '../../json/json.ts';
import { compile } from '../expression/evaluate.ts';
import { builtInClients } from '../format/built-in-clients.ts';
import { allSteps, type Client, type Scenario, workerNames } from '../format/scenario.ts';
import { startCluster } from '../format/start-cluster.ts';
import { Coverage } from './coverage.ts';
import { type Distinctions, distinctionsOf } from './distinctions.ts';
import { liveness } from './liveness.ts';
import { compileSteps, type Instruction } from './program.ts';
import { type ClientState, itemAt } from './world.ts';

/** Stands for the server where a client's id is expected. */
export const SERVER_ID = -1;

/** What never changes about a client. */
export interface CompiledClient {
  readonly name: string;
  /** One of these two is set: what the scenario says of the client, or which built-in controllers it runs. */
  readonly script?: Client;
  readonly controllers?: readonly ControllerName[];
  /** The ids of the workers that it shares caches and a queue with, its own included. */
  readonly workers: readonly number[];
  readonly program: readonly Instruction[];
  isLive(variable: string, at: number): boolean;
}

export interface Machine {
  readonly scenario: Scenario;
  readonly start: ClusterState;
  /** The scenario's clients, then the built-in controllers. A client's id is its index here. */
  readonly clients: readonly CompiledClient[];
  /** The rounds of a loop that is not in the background. */
  readonly rounds: number;
  readonly distinctions: Distinctions;
  readonly meter: Meter;
  readonly coverage: Coverage;
  /** The server's next step. A search passes one that remembers its answers. */
  readonly advance: typeof advance;
  /** Told what each move of a scenario's own client stores. */
  readonly onChanges?: (client: Client, changes: readonly Change[]) => void;

  target(cluster: ClusterState, text: string, namespace?: string): Target;
}

/** Any word in a check or an `await` that looks at `clients` may be the name of a variable that has to be kept for it. */
function wordsInChecks({ checks, clients }: Scenario): Set<string> {
  const steps = [...new Set(clients.map((client) => client.steps))].flatMap(allSteps);
  const conditions = steps.flatMap((step) => (step.kind === 'await' ? step.condition : []));
  const sources = [...checks.map(({ expression }) => expression), ...conditions];
  const looksAtClients = (source: string) => compile(source).references.some(([name]) => name === 'clients');
  return new Set(sources.filter(looksAtClients).flatMap((source) => source.match(/\w+/g) ?? []));
}

function compileClients(scenario: Scenario): CompiledClient[] {
  const checked = wordsInChecks(scenario);
  const families = new Map<string, Pick<CompiledClient, 'program' | 'isLive'>>();
  const clients: CompiledClient[] = [];
  for (const client of scenario.clients) {
    let compiled = families.get(client.family);
    if (!compiled) {
      const program = compileSteps(client.steps);
      const isLive = liveness(program);
      compiled = { program, isLive: (name, at) => checked.has(name) || isLive(name, at) };
      families.set(client.family, compiled);
    }
    const names = workerNames(client);
    const workers = names.map((_, i) => clients.length + i);
    for (const name of names) clients.push({ name, script: client, workers, ...compiled });
  }
  const idle = { program: compileSteps([]), isLive: () => false };
  for (const client of builtInClients(scenario.server)) clients.push({ ...client, workers: [clients.length], ...idle });
  return clients;
}

export interface MachineOptions extends Partial<Pick<Machine, 'advance' | 'rounds' | 'onChanges'>> {
  /** Worlds are to differ by the rounds that loops have had, although the scenario could not tell. */
  readonly countsRounds?: boolean;
}

export function createMachine(scenario: Scenario, options: MachineOptions = {}): Machine {
  const start = startCluster(scenario);
  const meter = { spent: 0 };
  const targets = new Map<string, Target>();

  function target(cluster: ClusterState, text: string, namespace?: string): Target {
    const key = `${namespace}\n${text}`;
    const known = targets.get(key);
    if (known) return known;
    let found = resolveTarget(cluster, text, namespace);
    if (namespace === undefined && found.ref?.name && found.ref.namespace) {
      found = resolveTarget(cluster, text, homeNamespace(start, found.ref));
    }
    meter.spent += 100 + (scenario.given.length >> 2);
    // A custom resource can come and go during a run.
    if (found.resource && !found.resource.custom) targets.set(key, found);
    return found;
  }

  const distinctions = distinctionsOf(scenario, start.now);
  return {
    scenario,
    start,
    rounds: options.rounds ?? scenario.rounds,
    distinctions: options.countsRounds ? { ...distinctions, rounds: true } : distinctions,
    clients: compileClients(scenario),
    meter,
    coverage: new Coverage(scenario, start),
    advance: options.advance ?? advance,
    onChanges: options.onChanges,
    target,
  };
}

export const instructionOf = (client: CompiledClient, state: ClientState) => itemAt(client.program, state.at);

export const roundsFor = ({ scenario, rounds }: Machine, { script }: CompiledClient) =>
  script?.background ? scenario.rounds : rounds;

/** A loop gets its rounds while others can move, and as many again once nobody else can. */
export const roundLimit = (machine: Machine, client: CompiledClient) =>
  roundsFor(machine, client) * (client.script?.background ? 1 : 2);

export const runsOf = ({ queue }: ClientState, key: string | undefined) => own(queue?.runs, key ?? '') ?? 0;
