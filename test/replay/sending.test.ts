// A replay's requests and its clean-up, against a server of our own. `npm run replay-lessons` uses a real one.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agrees, replayScenario } from '../../src/replay/replay.ts';
import { COUNTER, counter, parse } from '../scenario/support.ts';
import { runCli, scratch } from '../support/cli.ts';
import { configMap, testServer } from '../support/hosts.ts';

const NODE = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'one' } };

/** A cluster with somebody's objects in it, so that its versions and uids are not the scenario's. */
async function inUse(seed = []) {
  const { cluster, kubeconfig } = await testServer({ seed: [configMap('counter', { count: 'theirs' }), ...seed] });
  const cwd = scratch({ kubeconfig, 'race.yaml': counter(2, true) });
  const contents = () =>
    Promise.all([cluster.list('namespaces'), cluster.list('nodes'), cluster.list('configmaps', { namespace: '*' })]);
  return {
    cluster,
    contents,
    before: await contents(),
    replay: (text, options?) => replayScenario(parse(text), { kubeconfig: join(cwd, 'kubeconfig'), ...options }),
    command: () => runCli(['replay', 'race.yaml', '--kubeconfig', 'kubeconfig'], { cwd }),
  };
}

test('a race gets the same answers in a scratch namespace, and leaves the cluster as it was', async () => {
  const { command, contents, before } = await inUse();
  const { code, stdout } = await command();
  expect(stdout).toMatch(/^same .* 409$/m);
  expect(stdout).toContain('Answers that differ: 0 of 7.\nNothing is left on the cluster.');
  expect([code, await contents()]).toEqual([0, before]);
});

test('an answer that differs is shown from both sides', async () => {
  const { cluster, command, contents, before } = await inUse();
  cluster.fail({ verb: 'update', resource: 'configmaps' }, { code: 403, message: 'a webhook said no', times: 1 });
  const { code, stdout } = await command();
  expect(stdout).toMatch(/^DIFFERS .* 200 from the fake, 403 from the cluster\n.*\n.*\n.*a webhook said no/m);
  expect([code, await contents()]).toEqual([1, before]);
});

test('the events of a watch are compared, and objects with finalizers or outside a namespace are removed', async () => {
  const { replay, contents, before } = await inUse();
  const { comparisons, leftovers } = await replay(
    `${COUNTER}
  - ${JSON.stringify(NODE)}
clients:
  alice:
    - { watch: configmaps }
    - { patch: configmap/counter, body: { metadata: { finalizers: [example.com/hold] } } }`,
    { allowOutside: true },
  );
  expect(comparisons.map(({ title }) => title)).toContainEqual(expect.stringMatching(/^events for /));
  expect(comparisons.filter((each) => !agrees(each))).toEqual([]);
  expect([leftovers, await contents()]).toEqual([[], before]);
});

test('an object that the cluster already has is never written to', async () => {
  const { replay, contents, before } = await inUse([NODE]);
  const scenario = `given: [${JSON.stringify(NODE)}]\nclients: { alice: [{ delete: nodes/one }] }`;
  await expect(replay(scenario, { allowOutside: true })).rejects.toThrow('the cluster already has the Node one');
  expect(await contents()).toEqual(before);
});

test('an interrupted replay ends after the request in flight, and cleans up', async () => {
  const { cluster, replay, contents, before } = await inUse();
  const interruption = new AbortController();
  const hold = cluster.hold({ verb: 'update', resource: 'configmaps' });
  const replaying = replay(counter(2, true), { signal: interruption.signal });
  await hold.reached;
  interruption.abort();
  await hold.release();
  const { stopped, comparisons } = await replaying;
  expect([stopped.by, comparisons.length, await contents()]).toEqual(['signal', 4, before]);
});

test('what the cluster will not delete is named', async () => {
  const { cluster, command } = await inUse();
  cluster.deny({ verb: 'delete', resource: 'namespaces' });
  const { code, stdout } = await command();
  expect(stdout).toMatch(/Left on the cluster, for you to remove:\n.*\/api\/v1\/namespaces\/kuberace-\w+: .* 403 /);
  expect(code).toBe(2);
});
