import { StepError } from '../../text/error.ts';
import { shorten } from '../../text/wording.ts';
import { comparedPart, evaluate, holds } from '../expression/evaluate.ts';
import type { Check } from '../format/scenario.ts';
import type { Machine } from './machine.ts';
import { checkScope } from './scope.ts';
import type { Turn } from './turn.ts';
import { withMember, type World } from './world.ts';

/** Nothing if it holds. A check that cannot be evaluated fails. */
function failureOf(machine: Machine, world: World, { expression }: Check): { detail?: string } | undefined {
  const scope = checkScope(machine, world);
  try {
    if (holds(expression, scope)) return undefined;
    const part = comparedPart(expression);
    return { detail: part && `${shorten(part, 100)} is ${shorten(JSON.stringify(evaluate(part, scope)), 100)}` };
  } catch (error) {
    if (error instanceof StepError) return { detail: error.message };
    throw error;
  }
}

function test(turn: Turn, isDue: (check: Check) => boolean): void {
  turn.machine.scenario.checks.forEach((check, index) => {
    const failure = isDue(check) && !turn.world.failed.includes(index) && failureOf(turn.machine, turn.world, check);
    if (!failure) return;
    turn.failures.set(index, failure.detail);
    turn.change({ failed: withMember(turn.world.failed, index) });
  });
}

export const testAlways = (turn: Turn) => test(turn, ({ when }) => when === 'always');

export const testAll = (turn: Turn) => test(turn, () => true);
