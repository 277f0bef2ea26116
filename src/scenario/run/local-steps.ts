// Everything that a client does between its moves, which nobody else can observe: conditions, variables, counting.
import type { KubeObject } from '../../apiserver/index.ts';
import { isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { type SourcePath, StepError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { holds } from '../expression/evaluate.ts';
import { interpolate } from '../expression/template.ts';
import type { CommandStep, RequestStep } from '../format/scenario.ts';
import { buildRequest } from './build-request.ts';
import { continueCommand, startCommand } from './command-move.ts';
import { referencesIn, uses } from './liveness.ts';
import { instructionOf, roundLimit } from './machine.ts';
import { type Block, type Instruction, itemsOf } from './program.ts';
import { requeue, takeNextKey } from './queue.ts';
import { awaitScope, clientScope, readsBehind } from './scope.ts';
import { takeSignal } from './signals.ts';
import type { Turn } from './turn.ts';
import { bind, type Binding, type Bindings } from './world.ts';

const MAX_BACKOFF = 1_000_000;

function compute(turn: Turn, id: number, template: Json): Binding {
  const value = interpolate(template, clientScope(turn.machine, turn.world, id));
  const behind = referencesIn(template).flatMap((reference) => readsBehind(turn.world, turn.state(id), reference));
  return bind(value, [...new Set(behind.map(({ read }) => read))]);
}

export function computeAll(turn: Turn, id: number, values: JsonObject): Bindings {
  return Object.fromEntries(
    Object.entries(values).map(([name, template]) => [name, compute(turn, id, template ?? null)]),
  );
}

/** Ends the client, or its present reconcile. */
function finish(turn: Turn, id: number, phase: 'done' | 'failed'): void {
  const end = { at: turn.client(id).program.length - 1, counters: [], deadline: undefined, command: undefined };
  if (turn.client(id).script?.reconcile) turn.update(id, { ...end, phase: 'idle', begun: false, active: undefined });
  else turn.update(id, { ...end, phase, informers: [] });
}

export function failStep(turn: Turn, id: number, error: unknown, path: SourcePath): string {
  if (!(error instanceof StepError)) throw error;
  turn.fail(id, `${turn.client(id).name} cannot go on: ${error.message}`, path);
  finish(turn, id, 'failed');
  return error.message;
}

/** A signal ends the loop that it reaches, and the client whose back-off it interrupts. */
export function interrupt(turn: Turn, id: number, block: Block): void {
  if (block.step.kind === 'retry') finish(turn, id, 'done');
  else turn.update(id, { at: block.end, deadline: undefined });
}

function enter(turn: Turn, id: number, { blocks }: Instruction, block: Block): void {
  const { at, counters, variables } = turn.state(id);
  const items = block.step.kind === 'each' ? compute(turn, id, block.step.items) : undefined;
  if (items && (!Array.isArray(items.value) || items.value.length > LIMITS.repeats)) {
    throw new StepError(`\`each\` needs a list of up to ${LIMITS.repeats} items`);
  }
  turn.update(id, {
    at: at + 1,
    counters: [...counters.slice(0, blocks.length - 1), 0],
    variables: items ? { ...variables, [itemsOf(block)]: items } : variables,
  });
}

function count(turn: Turn, id: number, { blocks }: Instruction, block: Block): void {
  const { at, counters, variables } = turn.state(id);
  const { step } = block;
  const done = counters[blocks.length - 1] ?? 0;
  const items = own(variables, itemsOf(block));
  const item = Array.isArray(items?.value) ? items.value[done] : undefined;
  const isOver = step.kind === 'each' ? item === undefined : step.kind === 'loop' && done === step.times;
  if (isOver) return turn.update(id, { at: block.end });
  turn.update(id, { at: at + 1, counters: [...counters.slice(0, blocks.length - 1), done + 1] });
  if (step.kind !== 'each' || item === undefined) return;
  const isRead = isObject(item) && isObject(item.metadata) && 'resourceVersion' in item.metadata;
  turn.update(id, {
    variables: { ...variables, [step.as]: bind(item, isRead ? [item as KubeObject] : items?.reads) },
  });
}

function pauseLength({ step }: Block, counter: number): number {
  if (counter === 1 || step.kind === 'each') return 0;
  return step.kind === 'loop'
    ? step.every
    : Math.min(step.backoff * 2 ** Math.min(counter - 2, 30), Math.max(step.backoff, MAX_BACKOFF));
}

/** The variable that a request cannot be made without, and that holds a refusal instead of an object. */
function refusalNeededBy(turn: Turn, id: number, step: RequestStep | CommandStep): string | undefined {
  const isRefusal = ([, { value }]: [string, Binding]) => isObject(value) && value.kind === 'Status';
  const refusals = Object.entries(turn.state(id).variables).filter(isRefusal);
  const [needed] = refusals.find(([name]) => uses(step).includes(name)) ?? [];
  if (needed === undefined || needed === step.from) return needed;
  try {
    if (step.kind === 'kubectl') startCommand(turn, id, step);
    else buildRequest(turn, id, step);
    return undefined;
  } catch (error) {
    if (error instanceof StepError) return needed;
    throw error;
  }
}

/** Carries out one instruction. False means that the client rests at it. */
function execute(turn: Turn, id: number, instruction: Instruction): boolean {
  const { operation, blocks } = instruction;
  const { machine, world } = turn;
  const state = turn.state(id);
  const counter = state.counters[blocks.length - 1] ?? 0;
  const next = { at: state.at + 1 };
  const rest = (duration: number) => {
    if (state.deadline === undefined) turn.update(id, { deadline: world.cluster.now + duration });
    return false;
  };
  switch (operation.kind) {
    case 'kubectl':
    case 'request': {
      if (operation.kind === 'kubectl' && state.command) return continueCommand(turn, id, operation);
      const refused = refusalNeededBy(turn, id, operation);
      if (refused === undefined) return false;
      const status = objectIn(own(state.variables, refused)?.value);
      machine.coverage.noteSkipped(operation, { who: turn.client(id).script?.family ?? '', variable: refused, status });
      const why = `\`${refused}\` holds a Status, not an object`;
      turn.tell(
        'info',
        `${turn.client(id).name} skips its ${operation.kind === 'kubectl' ? 'command' : operation.verb}: ${why}.`,
        operation.path,
      );
      turn.update(id, next);
      return true;
    }
    case 'share':
    case 'send':
    case 'close':
    case 'unwatch':
      return false;
    case 'wait':
      return rest(operation.duration);
    case 'await':
      if (!holds(operation.condition, awaitScope(machine, world, id))) return false;
      turn.update(id, next);
      return true;
    case 'gate':
      if (counter > roundLimit(machine, turn.client(id))) return false;
      turn.update(id, next);
      return true;
    case 'pause': {
      const { block } = operation;
      const duration = pauseLength(block, counter);
      if (duration > 0) return rest(duration);
      const isListening = block.step.kind === 'loop' || counter > 1;
      if (isListening && takeSignal(turn, block)) interrupt(turn, id, block);
      else turn.update(id, next);
      return true;
    }
    case 'jump':
      turn.update(
        id,
        operation.unless && holds(operation.unless, clientScope(machine, world, id)) ? next : { at: operation.to },
      );
      return true;
    case 'let':
      turn.update(id, { ...next, variables: { ...state.variables, ...computeAll(turn, id, operation.values) } });
      return true;
    case 'enter':
      enter(turn, id, instruction, operation.block);
      return true;
    case 'count':
      count(turn, id, instruction, operation.block);
      return true;
    case 'requeue':
    case 'return':
    case 'end':
      if (operation.kind === 'requeue') requeue(turn, id, operation.duration);
      finish(turn, id, 'done');
      return true;
  }
}

function dropDeadVariables(turn: Turn, id: number): void {
  const [client, state] = [turn.client(id), turn.state(id)];
  const { length } = instructionOf(client, state).blocks;
  const isKept = ([name]: [string, Binding]) =>
    client.isLive(name, state.at) || state.watches.some((watch) => watch.name === name);
  const variables = Object.entries(state.variables);
  if (state.counters.length === length && variables.every(isKept)) return;
  turn.update(id, {
    counters: state.counters.slice(0, length),
    variables: Object.fromEntries(variables.filter(isKept)),
  });
}

/** Takes a client as far as it can go without making a move. */
export function runLocalSteps(turn: Turn, id: number, limit: number): void {
  const { meter } = turn.machine;
  const client = turn.client(id);
  while (turn.state(id).phase === 'running' || takeNextKey(turn, id)) {
    const instruction = instructionOf(client, turn.state(id));
    try {
      meter.spent += 10 + Object.keys(turn.state(id).variables).length;
      if (meter.spent > limit) throw new StepError('it computes too much between two moves');
      if (!execute(turn, id, instruction)) break;
    } catch (error) {
      failStep(turn, id, error, instruction.operation.path);
      if (meter.spent > limit) turn.update(id, { phase: 'failed' });
    }
  }
  dropDeadVariables(turn, id);
}
