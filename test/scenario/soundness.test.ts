// The explorer against judges that merge nothing. SEED and RUNS in the environment try other scenarios, and more.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explore, runScenario } from '../../src/scenario/index.ts';
import { judgeEnd } from '../../src/scenario/run/checks.ts';
import { choicesOf, isAtEnd } from '../../src/scenario/run/choices.ts';
import { createMachine } from '../../src/scenario/run/machine.ts';
import { move, startRun } from '../../src/scenario/run/move.ts';
import { Turn } from '../../src/scenario/run/turn.ts';
import { EARLY, randomScenarios } from './random-scenarios.ts';
import { COUNTER, parse } from './support.ts';

const SAMPLE = { seed: Number(process.env.SEED ?? 4), numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true };
const SLOW = { timeout: 15_000 * SAMPLE.numRuns };

/** The last world of every order, one by one. With `whole`, a request is one step. */
function* everyEnd(machine, whole, world = startRun(machine).world) {
  const choices = choicesOf(machine, world);
  if (isAtEnd(choices)) {
    const turn = new Turn(machine, world);
    judgeEnd(turn);
    yield turn.world;
  }
  for (const choice of choices) {
    const turn = new Turn(machine, world);
    let effect = move(turn, choice);
    if (whole && effect.sent && !effect.response) effect = move(turn, choice);
    if (choice.kind !== 'fault' || effect.fault) yield* everyEnd(machine, whole, turn.world);
  }
}

function* first(count, items) {
  let left = count;
  for (const item of items) {
    yield item;
    if (--left === 0) return;
  }
}

const failedIn = ({ checks }) => checks.flatMap(({ name, result }) => (result === 'fails' ? name : []));
const under = (scenario, concurrency) => ({ ...scenario, server: { ...scenario.server, concurrency } });

function expectOrdersToShowTheirOutcomes(scenario, { outcomes }) {
  for (const { order, failedChecks } of outcomes) {
    const { trace } = runScenario(scenario, { order, stop: true });
    expect([trace.finished, trace.order, failedIn(trace)]).toEqual([true, order, failedChecks]);
  }
  expect(new Set(outcomes.map(({ summary }) => summary.join('; '))).size).toBe(outcomes.length);
}

test('the counts are those of a naive enumeration, and each simplest order shows what it is said to', SLOW, () => {
  const property = fc.property(randomScenarios({ loops: false }), (text) => {
    const scenario = parse(text);
    const report = explore(scenario, { budget: 400 });
    fc.pre(report.complete && Number(report.orders) <= 400);
    const whole = scenario.server.concurrency === 'locked' && !EARLY.some((step) => text.includes(step));
    const ends = [...everyEnd(createMachine(scenario), whole)];
    const count = (applies) => String(ends.filter(applies).length);
    expect(report.orders).toBe(String(ends.length));
    report.checks.forEach(({ failing }, check) => expect(failing).toBe(count(({ failed }) => failed.includes(check))));
    for (const kind of ['lost-update', 'shared-version', 'never-ends', 'step-error']) {
      const found = report.findings.find((finding) => finding.kind === kind);
      expect(found?.failing ?? '0').toBe(count(({ findings }) => findings.includes(kind)));
    }
    expectOrdersToShowTheirOutcomes(scenario, report);
  });
  fc.assert(property, SAMPLE);
});

test('no order that a run accepts, server steps included, fails a check that the search says holds', SLOW, () => {
  const property = fc.property(randomScenarios({ loops: true }), (text) => {
    const scenario = parse(text);
    const report = explore(scenario, { budget: 1000 });
    const proved = report.checks.filter(({ order }) => !order).map(({ name }) => name);
    fc.pre(report.doubts.length === 0 && proved.length > 0);
    const expectNoneFails = (failed) => expect(failed.filter((name) => proved.includes(name))).toEqual([]);
    // A scenario that names no policy is said to hold on a real server too.
    const isOpen = !scenario.stated.concurrency && report.verdict === 'holds';
    for (const variant of [scenario, ...(isOpen ? [under(scenario, 'optimistic')] : [])]) {
      for (const { failed } of first(100, everyEnd(createMachine(variant), false)))
        expectNoneFails(failed.map((check) => scenario.checks[check].name));
      for (let seed = 1; seed <= 25; seed++) expectNoneFails(failedIn(runScenario(variant, { seed }).trace));
    }
    expectOrdersToShowTheirOutcomes(scenario, report);
  });
  fc.assert(property, SAMPLE);
});

test('a search counts the same when a check that looks at everything turns its renaming off', SLOW, () => {
  const looking = `{ name: looks, always: "true || 'resourceVersion managedFields' == string(now)" }, `;
  const counts = ({ orders, checks, findings, outcomes, verdict }) => ({
    verdict,
    orders,
    checks: checks.filter(({ name }) => name !== 'looks').map(({ failing }) => failing),
    findings: findings.map(({ kind, failing }) => [kind, failing]),
    outcomes: outcomes.map((outcome) => outcome.orders).sort(),
  });
  const property = fc.property(randomScenarios({ loops: false }), (text) => {
    const plain = explore(parse(text.replace('checks: [', `checks: [${looking}`)), { budget: 1000 });
    fc.pre(plain.doubts.every(({ kind }) => kind !== 'budget'));
    expect(counts(explore(parse(text)))).toEqual(counts(plain));
  });
  fc.assert(property, SAMPLE);
});

test('clusters that look the same stay apart if only one would store a write that changes nothing', () => {
  const put = (value) =>
    `{ put: cm/counter, body: { metadata: { name: counter, managedFields: [{}] }, binaryData: { a: ${value} } } }`;
  const scenario = parse(`${COUNTER}
clients: { alice: [${put(null)}, ${put(null)}], bob: [${put("''")}, ${put("''")}] }
checks: [{ finally: "int(object('cm/counter').metadata.resourceVersion) % 2 == 0" }]`);
  const failing = [...everyEnd(createMachine(scenario), true)].filter(({ failed }) => failed.length > 0);
  expect(explore(scenario).checks[0].failing).toBe(String(failing.length));
});
