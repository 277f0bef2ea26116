import { expect, test } from 'vitest';
import { atTime, compact } from '../../src/apiserver/index.ts';
import { CONTROLLERS, nextDueTime, nextWrite, startQueue } from '../../src/controllers/index.ts';
import { diceFor } from '../../tools/differential/dice.ts';
import { generateWorkloads } from '../../tools/differential/workloads.ts';
import { conditionOf, object, template, workload, World } from './support.ts';

// The explorer leaves the queued keys, the indexes and the timers out of a state on the strength of this.
test.for(Array.from({ length: 12 }, (_, seed) => seed))(
  'a queue that has just listed does the same: seed %i',
  (seed) => {
    const dice = diceFor(seed);
    const world = new World();
    const followers = CONTROLLERS.filter((name) => name !== 'quota-controller');
    world.queue = startQueue(followers);
    function stepBoth() {
      const { cursor, plan, stalls } = world.queue;
      const listed = nextWrite({ ...startQueue(followers), cursor, plan }, world.cluster).write;
      const write = world.step();
      if (!stalls) expect(write).toEqual(listed);
      return write;
    }
    for (const { settle, method, path, headers, body } of generateWorkloads(seed).steps) {
      if (settle || path.endsWith('resourcequotas')) continue;
      const request = { method, path: path.replace('${ns}', 'default'), body: JSON.stringify(body) };
      world.send({ ...request, headers: { 'content-type': 'application/json', ...headers } });
      for (let steps = dice.below(25); steps > 0; steps--) stepBoth();
      world.cluster = atTime(world.cluster, world.cluster.now + dice.pick([0, 0, 15_000, 700_000]));
    }
    while (stepBoth());
    expect(world.refused.filter(({ code }) => code !== 409 && code !== 404)).toEqual([]);
  },
);

test('a change that the history has lost is still acted on', () => {
  const world = new World([workload('Deployment')]).rest().patch('deploy/web', { spec: { replicas: 3 } });
  world.cluster = compact(world.cluster);
  expect(world.rest().get('deploy/web').status.readyReplicas).toBe(3);
});

test('a write that a client overtakes gets a 409, and is planned again', () => {
  const world = new World([workload('Deployment')]);
  expect(world.step().request.path).toMatch(/replicasets$/);
  world.patch('deploy/web', { spec: { replicas: 2 } }).rest();
  expect(world.refused.map(({ reason }) => reason)).toEqual(['Conflict']);
  expect(world.get('deploy/web').status).toMatchObject({ readyReplicas: 2, observedGeneration: 2 });
});

test('a refused write is retried after ever longer waits, and at once when its obstacle may have gone', () => {
  const world = new World([workload('Deployment', { template: template('', { serviceAccountName: 'app' }) })]).rest();
  expect(conditionOf(world.get('deploy/web'), 'ReplicaFailure').message).toContain('serviceaccount "app" not found');
  const waits = [10, 20, 40].map((seconds) => {
    const wait = (nextDueTime(world.queue) - world.cluster.now) / 1000;
    world.wait(seconds);
    return wait;
  });
  expect(waits).toEqual([10, 20, 40]);
  expect(world.events('FailedCreate').length).toBeGreaterThan(0);
  const refusals = world.refused.length;
  expect(world.create('namespaces', object('v1', 'Namespace', 'other')).rest().refused).toHaveLength(refusals);
  world.create('serviceaccounts', object('v1', 'ServiceAccount', 'app')).rest();
  expect(world.get('deploy/web').status.readyReplicas).toBe(1);
  expect(conditionOf(world.get('deploy/web'), 'ReplicaFailure')).toBeUndefined();
});

test("the controllers' Events go after an hour, and others' stay", () => {
  const given = object('v1', 'Event', 'mine', {
    involvedObject: { namespace: 'default' },
    lastTimestamp: '2020-01-01T00:00:00Z',
  });
  const world = new World([workload('Deployment'), given]).wait(3599);
  expect(world.list('events').map(({ reason }) => reason)).toEqual(
    expect.arrayContaining(['ScalingReplicaSet', 'SuccessfulCreate', 'Scheduled', 'Pulled', 'Created', 'Started']),
  );
  expect(world.wait(1).names('events')).toEqual(['mine']);
});
