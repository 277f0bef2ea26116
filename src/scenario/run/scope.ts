// What expressions can see.
import type { KubeObject } from '../../apiserver/index.ts';
import type { Reference } from '../../cel/compile.ts';
import { UnknownResource } from '../../client/target.ts';
import { type Json, type JsonObject, own } from '../../json/json.ts';
import { NO_RESPONSE } from '../../trace/trace.ts';
import type { Scope } from '../expression/evaluate.ts';
import { lookUp } from '../expression/look-up.ts';
import type { Check } from '../format/scenario.ts';
import { answering } from '../webhooks/calling.ts';
import { type CompiledClient, instructionOf, type Machine } from './machine.ts';
import { type Bindings, type ClientState, itemAt, type World } from './world.ts';

/** Where the last status is kept, unless the client has a variable of that name. */
export const STATUS = 'status';

const valuesOf = (bindings: Bindings): JsonObject =>
  Object.fromEntries(Object.entries(bindings).map(([name, { value }]) => [name, value]));

export function scopeOf(machine: Machine, { cluster }: World, variable: Scope['variable'], check?: Check): Scope {
  function find(text: string, namespace: string | undefined, wantsOne: boolean): KubeObject[] {
    try {
      const target = machine.target(cluster, text, namespace);
      const found = lookUp(cluster, target, text, wantsOne, answering(machine.scenario.webhooks, cluster));
      if (check) machine.coverage.noteLookUp(check, target.ref?.namespace ?? '');
      return found;
    } catch (error) {
      // A deleted definition takes its objects with it.
      if (error instanceof UnknownResource && machine.scenario.source.includes('CustomResourceDefinition')) return [];
      throw error;
    }
  }
  return {
    meter: machine.meter,
    variable,
    object: (text, namespace) => find(text, namespace, true)[0],
    objects: (text, namespace) => find(text, namespace, false),
  };
}

/** The counter of the innermost block that is, or is not, a retry. */
export function counterOf(client: CompiledClient, state: ClientState, of: 'attempt' | 'round'): number {
  const depth = instructionOf(client, state).blocks.findLastIndex(
    ({ step }) => (step.kind === 'retry') === (of === 'attempt'),
  );
  return state.counters[depth] ?? 1;
}

export function clientScope(machine: Machine, world: World, id: number): Scope {
  const [client, state] = [itemAt(machine.clients, id), itemAt(world.states, id)];
  return scopeOf(machine, world, (name): Json | Date | undefined => {
    const binding = own(state.variables, name);
    if (binding) return binding.value;
    switch (name) {
      case 'now':
        return new Date(world.cluster.now);
      case 'client':
        return client.script?.name;
      case 'index':
        return client.script?.index;
      case 'shared':
        return valuesOf(world.shared);
      case 'attempt':
      case 'round':
        return counterOf(client, state, name);
      case 'watching':
        return state.watches.map((watch) => watch.name);
      default:
        return undefined;
    }
  });
}

/** The variable `clients`. `defaults` stand in for what a client has yet to set. */
function clientsValue({ clients }: Machine, { states }: World, defaults: JsonObject = {}): JsonObject {
  const entries = clients.flatMap(({ name, script }, id) => {
    const { variables, phase } = itemAt(states, id);
    return script ? [[name, { done: phase === 'done', ...defaults, ...valuesOf(variables) }] as const] : [];
  });
  return Object.fromEntries(entries);
}

export function awaitScope(machine: Machine, world: World, id: number): Scope {
  const scope = clientScope(machine, world, id);
  return scopeOf(machine, world, (name) => {
    const value = scope.variable(name);
    return value === undefined && name === 'clients' ? clientsValue(machine, world, { [STATUS]: NO_RESPONSE }) : value;
  });
}

export function checkScope(machine: Machine, world: World, check: Check, settled: boolean): Scope {
  function variable(name: string): Json | Date {
    if (name === 'now') return new Date(world.cluster.now);
    if (name === 'shared') return valuesOf(world.shared);
    return name === 'settled' ? settled : clientsValue(machine, world);
  }
  return scopeOf(machine, world, variable, check);
}

/** Naming an object, or asking for its version, takes nothing from its content. */
const IDENTITY = /^(kind|apiVersion|metadata\.(name|namespace|uid|resourceVersion))$/;

/** The reads behind a reference, each with the fields taken from it where those are known. */
export function readsBehind(
  world: World,
  state: ClientState,
  [name, ...fields]: Reference,
): { read: KubeObject; fields: string[] }[] {
  const isShared = name === 'shared' && !own(state.variables, name);
  const binding = isShared ? own(world.shared, fields.shift() ?? '') : own(state.variables, name);
  if (!binding || IDENTITY.test(fields.join('.'))) return [];
  return binding.reads.map((read) => ({ read, fields: read === binding.value ? fields : [] }));
}
