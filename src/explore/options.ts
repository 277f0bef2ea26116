// The options that every search of real code shares, checked.
import { checkValue, type Expectation, OptionError } from '../hosts/cluster/options.ts';
import { CLUSTER_OPTIONS } from '../hosts/cluster/start.ts';
import type { ClusterOptions } from '../hosts/types.ts';
import { printJson } from '../json/text.ts';
import { parseScenario } from '../scenario/format/parse.ts';
import { orMistake, ScenarioError } from '../text/error.ts';
import type { AllowedFault } from './execution/execution.ts';
import { type Shard, WHOLE } from './search/scheduler.ts';
import type { Fault } from './types.ts';

export const DEFAULTS = { budget: 1000, rounds: 10, maxSteps: 2000 };
export const MOST = { budget: 10_000_000, rounds: 10_000, maxSteps: 100_000, timeout: 3_600_000, shards: 1000 };

export const fromOneTo = (most: number): Expectation => [
  `a whole number from 1 to ${most}`,
  (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most,
];

export function shardOf(text: string | undefined, name = 'shard'): Shard {
  if (text === undefined) return WHOLE;
  const [, current = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
  const isValid = current >= 1 && current <= total && total <= MOST.shards;
  checkValue(name, text, [`a part and a total of at most ${MOST.shards}, such as 2/4`, () => isValid]);
  return { current, total };
}

/** They are read as a scenario's are. Which clients there will be is not known yet. */
export function faultsOf(faults: readonly Fault[] = []): AllowedFault[] {
  const named = faults.map((fault) =>
    typeof fault === 'object' && fault?.clients ? [fault.clients].flat() : undefined,
  );
  const guests = named.flatMap((names) => names ?? []);
  const scenario = orMistake(() => parseScenario(printJson({ version: 1, faults }), { guests }));
  if (scenario instanceof ScenarioError) throw new OptionError(`faults: ${scenario.reason}`);
  return scenario.faults.map((fault, index) => ({ ...fault, clients: named[index] }));
}

export const clusterOptionsIn = (options: ClusterOptions): ClusterOptions =>
  Object.fromEntries(Object.entries(options).filter(([name]) => name in CLUSTER_OPTIONS));
