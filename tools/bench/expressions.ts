// A scenario's expressions are evaluated at every step of a search.
import { Environment } from '@marcbachmann/cel-js';
import { toCel } from '../../src/cel/json.ts';
import { evaluate } from '../../src/scenario/expression/evaluate.ts';
import { elapsedMs, figure, median, repeat, type Row } from './report.ts';

const SOURCES = [
  'int(cm.data.count) + 1',
  "cm.data.count == '1' && size(cm.items) < 4",
  'cm.items.all(item, item > 0)',
];
const TIMES = 20_000;

export async function expressions(): Promise<Row[]> {
  const cm = { data: { count: '1' }, items: [1, 2, 3] };
  const scope = { meter: { spent: 0 }, variable: () => cm, object: () => undefined, objects: () => [] };
  const environment = new Environment({ unlistedVariablesAreDyn: true });
  const variables = { cm: toCel(cm) };
  const ours = SOURCES.map((source) => () => evaluate(source, scope));
  const theirs = SOURCES.map((source) => environment.parse(source)).map((run) => () => run(variables));
  async function nanos(runs: (() => unknown)[]): Promise<number> {
    const ms = await elapsedMs(() => {
      for (let time = 0; time < TIMES; time++) for (const run of runs) run();
    });
    return (ms * 1e6) / TIMES / runs.length;
  }
  const rounds = await repeat(9, async () => [await nanos(ours), await nanos(theirs)] as const);
  const [own, peer] = [median(rounds.map(([one]) => one)), median(rounds.map(([, other]) => other))];
  const against = `${figure(peer, 'ns')} in cel-js, which has no cost limit`;
  return [
    { measure: 'Evaluating a short expression', ours: figure(own, 'ns'), against, ratio: figure(own / peer, '×') },
  ];
}
