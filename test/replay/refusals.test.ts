// What a replay decides before it connects.
import { expect, test } from 'vitest';
import { planReplay } from '../../src/replay/plan.ts';
import { checkReach } from '../../src/replay/reach.ts';
import { COUNTER, counter, parse } from '../scenario/support.ts';
import { runCli, scratch } from '../support/cli.ts';

const planOf = (step) => planReplay(parse(`${COUNTER}\nclients: { alice: [${step}] }`));

test('overlapping requests are planned one at a time, with the answers that the fake gives', () => {
  const { requests } = planReplay(parse(counter(2, true)));
  expect(requests.map(({ expected }) => expected.status)).toEqual([200, 200, 200, 409, 200, 200]);
});

test.for([
  ['server: { concurrency: unlocked }', 'no real server is `unlocked`'],
  ['server: { quirks: [put-errors-2014] }', "is not today's Kubernetes"],
  ['server: { workloads: true }', 'cannot be told when to move'],
  ['server: { controllers: [scheduler] }', 'cannot be told when to move'],
])('a run with %s cannot be repeated', ([setting, why]) => {
  expect(() => planReplay(parse(`${setting}\n${counter(2, true)}`))).toThrow(why);
});

test.for([
  ['{ get: nodes/one }', 'is cluster-scoped'],
  ['{ list: pods, namespace: "*" }', 'covers every namespace'],
  ['{ delete: cm/theirs, namespace: kube-system }', 'is not in the namespace default'],
])('%s needs the flag', ([step, why]) => {
  expect(() => checkReach(planOf(step), false)).toThrow(why);
  expect(() => checkReach(planOf(step), true)).not.toThrow();
});

test.for([
  ['{ delete: nodes }', 'would delete what is already there'],
  ['{ get: /api/v1/namespaces/default/pods/web/proxy/ }', 'may be passed on'],
])('%s is never sent', ([step, why]) => {
  expect(() => checkReach(planOf(step), true)).toThrow(why);
});

test('the kubeconfig has to be named', async () => {
  const cwd = scratch({ 'race.yaml': counter(2, true) });
  const { code, stderr } = await runCli(['replay', 'race.yaml'], { cwd, env: { HOME: cwd } });
  expect([code, stderr]).toEqual([2, expect.stringContaining('--kubeconfig FILE')]);
});
