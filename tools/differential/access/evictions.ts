// A random disruption budget with a random status, and then evictions of the pods that it selects.
import type { JsonObject } from '../../../src/json/json.ts';
import type { Step } from '../../conformance/cases.ts';
import type { Dice } from '../dice.ts';
import { CORE, mergePatch, pod, setUp } from './steps.ts';

const BUDGETS = '/apis/policy/v1/namespaces/${ns}/poddisruptionbudgets';
const NAMES = ['a', 'b', 'c'];

function runningPod(dice: Dice, name: string): Step[] {
  const phase = dice.pick(['Running', 'Running', 'Running', 'Running', 'Pending', 'Succeeded']);
  const conditions = [{ type: 'Ready', status: dice.chance(70) ? 'True' : 'False' }];
  return [
    setUp(`${CORE}/pods`, pod(name, { nodeName: dice.chance(85) ? 'n1' : undefined })),
    { ...mergePatch(`${CORE}/pods/${name}/status`, { status: { phase, conditions } }), statusOnly: true },
  ];
}

function budget(dice: Dice): Step[] {
  const selector = dice.pick<JsonObject | undefined>([
    { matchLabels: { app: 'db' } },
    { matchLabels: { app: 'db' } },
    {},
    undefined,
  ]);
  const unhealthyPodEvictionPolicy = dice.pick([undefined, 'AlwaysAllow', 'IfHealthyBudget']);
  const allowed = {
    type: 'DisruptionAllowed',
    status: 'True',
    reason: 'SufficientPods',
    message: '',
    lastTransitionTime: '2001-01-01T00:00:00Z',
  };
  const status = {
    observedGeneration: dice.chance(90) ? 1 : 0,
    disruptionsAllowed: dice.below(3),
    currentHealthy: dice.below(4),
    desiredHealthy: dice.below(3),
    conditions: dice.chance(50) ? [allowed] : undefined,
  };
  return [
    setUp(BUDGETS, { metadata: { name: 'one' }, spec: { minAvailable: 1, selector, unhealthyPodEvictionPolicy } }),
    mergePatch(`${BUDGETS}/one/status`, { status }),
  ];
}

function eviction(dice: Dice, name: string): Step {
  const deleteOptions = dice.pick<JsonObject | undefined>([
    undefined,
    undefined,
    undefined,
    { dryRun: ['All'] },
    { gracePeriodSeconds: dice.pick([0, 5]) },
    { preconditions: { resourceVersion: '1' } },
  ]);
  const path = `${CORE}/pods/${name}/eviction${dice.chance(10) ? '?dryRun=All' : ''}`;
  return {
    method: 'POST',
    path,
    body: { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name }, deleteOptions },
  };
}

export function evictionSteps(dice: Dice): Step[] {
  const steps = [...NAMES.flatMap((name) => runningPod(dice, name)), ...budget(dice)];
  for (let count = 0; count < 4; count++) {
    const name = dice.pick(NAMES);
    steps.push(eviction(dice, name), { method: 'GET', path: `${CORE}/pods/${name}` });
  }
  return [...steps, { method: 'GET', path: `${BUDGETS}/one` }];
}
