// An `await` that looks at the store, or at another client, knows what no real client can. A lesson uses one to say when
// a client's part begins, and a fix may keep that. It is judged by what it means, not by how it is spelled.
import { CLUSTER_FUNCTIONS, compile, normalized } from '../expression/evaluate.ts';
import type { Check, Scenario } from '../format/scenario.ts';
import { runScenario } from '../run/run.ts';

const SAMPLED_ORDERS = 20;

export function peeks(condition: string): boolean {
  const { calls, references } = compile(condition);
  return calls.some(({ name }) => CLUSTER_FUNCTIONS.includes(name)) || references.some(([name]) => name === 'clients');
}

const always = (expression: string): Check => ({ name: expression, when: 'always', expression, path: [] });

/** Whether two conditions agree at each step of some runs of the scenario, up to where the first cannot be evaluated. */
export function meanTheSame(condition: string, original: string, scenario: Scenario): boolean {
  if (normalized(condition) === normalized(original)) return true;
  const [ours, theirs] = [`(${original}\n)`, `(${condition}\n)`];
  // One that reads a client's own variables cannot be evaluated at all, and so never gets as far as being true.
  const checks = [always(`${theirs} == ${ours}`), always(`${theirs} == ${theirs}`), always(`!${ours}`)];
  for (let seed = 0; seed < SAMPLED_ORDERS; seed++) {
    const results = runScenario({ ...scenario, checks }, { seed }).trace.checks;
    const [differs, breaks, comesTrue] = results.map(({ move }) => move ?? Infinity) as [number, number, number];
    if (differs < breaks || (breaks < Infinity && breaks <= comesTrue)) return false;
  }
  return true;
}
