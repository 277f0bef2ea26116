// Everything that a client does between its moves, which nobody else can observe: conditions, variables, counting.
import type { KubeObject } from '../../apiserver/index.ts';
import { isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { type SourcePath, StepError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { holds } from '../expression/evaluate.ts';
import { interpolate } from '../expression/template.ts';
import type { RequestStep } from '../format/scenario.ts';
import { buildRequest } from './build-request.ts';
import { referencesIn, uses } from './liveness.ts';
import { instructionOf, roundLimit } from './machine.ts';
import { type Block, type Instruction, itemsOf } from './program.ts';
import { requeue, takeNextKey } from './queue.ts';
import { clientScope, readsBehind } from './scope.ts';
import { takeSignal } from './signals.ts';
import type { Turn } from './turn.ts';
import { bind, type Binding, type Bindings } from './world.ts';

const MAX_BACKOFF = 1_000_000;

function compute(turn: Turn, lane: number, template: Json): Binding {
  const value = interpolate(template, clientScope(turn.machine, turn.world, lane));
  const behind = referencesIn(template).flatMap((reference) => readsBehind(turn.world, turn.actor(lane), reference));
  return bind(value, [...new Set(behind.map(({ read }) => read))]);
}

export function computeAll(turn: Turn, lane: number, values: JsonObject): Bindings {
  return Object.fromEntries(
    Object.entries(values).map(([name, template]) => [name, compute(turn, lane, template ?? null)]),
  );
}

/** Ends the client, or its present reconcile. */
function finish(turn: Turn, lane: number, state: 'done' | 'failed'): void {
  const { queue } = turn.actor(lane);
  const end = { at: turn.role(lane).program.length - 1, counters: [], deadline: undefined };
  if (queue) turn.update(lane, { ...end, state: 'idle', begun: false, queue: { ...queue, active: undefined } });
  else turn.update(lane, { ...end, state, informers: [] });
}

export function failStep(turn: Turn, lane: number, error: unknown, path: SourcePath): string {
  if (!(error instanceof StepError)) throw error;
  const message = `${turn.role(lane).name} cannot go on: ${error.message}`;
  turn.tell('error', message, path);
  turn.find('step-error', lane, message);
  finish(turn, lane, 'failed');
  return error.message;
}

/** A signal ends the loop that it reaches, and the client whose back-off it interrupts. */
export function interrupt(turn: Turn, lane: number, block: Block): void {
  if (block.step.kind === 'retry') finish(turn, lane, 'done');
  else turn.update(lane, { at: block.end, deadline: undefined });
}

function enter(turn: Turn, lane: number, { blocks }: Instruction, block: Block): void {
  const { at, counters, variables } = turn.actor(lane);
  const items = block.step.kind === 'each' ? compute(turn, lane, block.step.items) : undefined;
  if (items && (!Array.isArray(items.value) || items.value.length > LIMITS.repeats)) {
    throw new StepError(`\`each\` needs a list of up to ${LIMITS.repeats} items`);
  }
  turn.update(lane, {
    at: at + 1,
    counters: [...counters.slice(0, blocks.length - 1), 0],
    variables: items ? { ...variables, [itemsOf(block)]: items } : variables,
  });
}

function count(turn: Turn, lane: number, { blocks }: Instruction, block: Block): void {
  const { at, counters, variables } = turn.actor(lane);
  const { step } = block;
  const done = counters[blocks.length - 1] ?? 0;
  const items = own(variables, itemsOf(block));
  const item = Array.isArray(items?.value) ? items.value[done] : undefined;
  const isOver = step.kind === 'each' ? item === undefined : step.kind === 'loop' && done === step.times;
  if (isOver) return turn.update(lane, { at: block.end });
  turn.update(lane, { at: at + 1, counters: [...counters.slice(0, blocks.length - 1), done + 1] });
  if (step.kind !== 'each' || item === undefined) return;
  const isRead = isObject(item) && isObject(item.metadata) && 'resourceVersion' in item.metadata;
  turn.update(lane, {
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
function refusalNeededBy(turn: Turn, lane: number, step: RequestStep): string | undefined {
  const isRefusal = ([, { value }]: [string, Binding]) => isObject(value) && value.kind === 'Status';
  const refusals = Object.entries(turn.actor(lane).variables).filter(isRefusal);
  const [needed] = refusals.find(([name]) => uses(step).includes(name)) ?? [];
  if (needed === undefined || needed === step.from) return needed;
  try {
    buildRequest(turn, lane, step);
    return undefined;
  } catch (error) {
    if (error instanceof StepError) return needed;
    throw error;
  }
}

/** Carries out one instruction. False means that the client rests at it. */
function execute(turn: Turn, lane: number, instruction: Instruction): boolean {
  const { operation, blocks } = instruction;
  const { machine, world } = turn;
  const actor = turn.actor(lane);
  const counter = actor.counters[blocks.length - 1] ?? 0;
  const next = { at: actor.at + 1 };
  const rest = (duration: number) => {
    if (actor.deadline === undefined) turn.update(lane, { deadline: world.cluster.now + duration });
    return false;
  };
  switch (operation.kind) {
    case 'request': {
      const refused = refusalNeededBy(turn, lane, operation);
      if (refused === undefined) return false;
      const why = `\`${refused}\` holds a Status, not an object`;
      turn.tell('info', `${turn.role(lane).name} skips its ${operation.verb}: ${why}.`, operation.path);
      turn.update(lane, next);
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
      if (!holds(operation.condition, clientScope(machine, world, lane))) return false;
      turn.update(lane, next);
      return true;
    case 'gate':
      if (counter > roundLimit(machine, turn.role(lane))) return false;
      turn.update(lane, next);
      return true;
    case 'pause': {
      const { block } = operation;
      const duration = pauseLength(block, counter);
      if (duration > 0) return rest(duration);
      const isListening = block.step.kind === 'loop' || counter > 1;
      if (isListening && takeSignal(turn, block)) interrupt(turn, lane, block);
      else turn.update(lane, next);
      return true;
    }
    case 'jump':
      turn.update(
        lane,
        operation.unless && holds(operation.unless, clientScope(machine, world, lane)) ? next : { at: operation.to },
      );
      return true;
    case 'let':
      turn.update(lane, { ...next, variables: { ...actor.variables, ...computeAll(turn, lane, operation.values) } });
      return true;
    case 'enter':
      enter(turn, lane, instruction, operation.block);
      return true;
    case 'count':
      count(turn, lane, instruction, operation.block);
      return true;
    case 'requeue':
    case 'return':
    case 'end':
      if (operation.kind === 'requeue') requeue(turn, lane, operation.duration);
      finish(turn, lane, 'done');
      return true;
  }
}

function forget(turn: Turn, lane: number): void {
  const [role, actor] = [turn.role(lane), turn.actor(lane)];
  const { length } = instructionOf(role, actor).blocks;
  const isKept = ([name]: [string, Binding]) =>
    role.isLive(name, actor.at) || actor.watches.some((watch) => watch.name === name);
  const variables = Object.entries(actor.variables);
  if (actor.counters.length === length && variables.every(isKept)) return;
  turn.update(lane, {
    counters: actor.counters.slice(0, length),
    variables: Object.fromEntries(variables.filter(isKept)),
  });
}

/** Takes a client as far as it can go without making a move. */
export function settle(turn: Turn, lane: number, limit: number): void {
  const { meter } = turn.machine;
  const role = turn.role(lane);
  while (turn.actor(lane).state === 'running' || takeNextKey(turn, lane)) {
    const instruction = instructionOf(role, turn.actor(lane));
    try {
      meter.spent += 10 + Object.keys(turn.actor(lane).variables).length;
      if (meter.spent > limit) throw new StepError('it computes too much between two moves');
      if (!execute(turn, lane, instruction)) break;
    } catch (error) {
      failStep(turn, lane, error, instruction.operation.path);
      if (meter.spent > limit) turn.update(lane, { state: 'failed' });
    }
  }
  forget(turn, lane);
}
