// What stays the same through a run or a search: the compiled clients, and the caches.
import { advance, type ClusterState } from '../../apiserver/index.ts';
import { homeNamespace, resolveTarget, type Target } from '../../client/target.ts';
import type { ControllerName } from '../../controllers/names.ts';
import { own } from '../../json/json.ts';
import { compile } from '../expression/evaluate.ts';
import { type Meter } from '../../cel/meter.ts';
import { builtInClients } from '../format/built-in-clients.ts';
import type { Client, Scenario } from '../format/scenario.ts';
import { liveness } from './liveness.ts';
import { compileSteps, type Instruction } from './program.ts';
import { startCluster } from '../format/start-cluster.ts';
import { type ClientState, itemAt } from './world.ts';

/** What never changes about a client. */
export interface CompiledClient {
  readonly name: string;
  /** One of these two is set: what the scenario says of the client, or which built-in controllers it runs. */
  readonly script?: Client;
  readonly controllers?: readonly ControllerName[];
  readonly program: readonly Instruction[];
  isLive(variable: string, at: number): boolean;
}

export interface Machine {
  readonly scenario: Scenario;
  readonly start: ClusterState;
  /** The scenario's clients, then the built-in controllers. A client's id is its index here. */
  readonly clients: readonly CompiledClient[];
  readonly meter: Meter;
  /** The server's next step. A search passes one that remembers its answers. */
  readonly advance: typeof advance;

  target(cluster: ClusterState, text: string, namespace?: string): Target;
}

/** Any word in a check that looks at `clients` may be the name of a variable that has to be kept for it. */
function wordsInChecks({ checks }: Scenario): Set<string> {
  const sources = checks.map(({ expression }) => expression);
  const looksAtClients = (source: string) => compile(source).references.some(([name]) => name === 'clients');
  return new Set(sources.filter(looksAtClients).flatMap((source) => source.match(/\w+/g) ?? []));
}

function compileClients(scenario: Scenario): CompiledClient[] {
  const checked = wordsInChecks(scenario);
  const families = new Map<string, Pick<CompiledClient, 'program' | 'isLive'>>();
  const clients = scenario.clients.map((client) => {
    let compiled = families.get(client.family);
    if (!compiled) {
      const program = compileSteps(client.steps);
      const isLive = liveness(program);
      compiled = { program, isLive: (name, at) => checked.has(name) || isLive(name, at) };
      families.set(client.family, compiled);
    }
    return { name: client.name, script: client, ...compiled };
  });
  const idle = { program: compileSteps([]), isLive: () => false };
  return [...clients, ...builtInClients(scenario.server).map((client) => ({ ...client, ...idle }))];
}

export function createMachine(scenario: Scenario, step = advance): Machine {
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

  return { scenario, start, clients: compileClients(scenario), meter, advance: step, target };
}

export const instructionOf = (client: CompiledClient, state: ClientState) => itemAt(client.program, state.at);

/** A loop gets its rounds while others can move, and as many again once nobody else can. */
export const roundLimit = ({ scenario }: Machine, client: CompiledClient) =>
  scenario.rounds * (client.script?.background ? 1 : 2);

export const runsOf = ({ queue }: ClientState, key: string | undefined) => own(queue?.runs, key ?? '') ?? 0;
