import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { conditionOf, object, template, workload, World } from './support.ts';

const sizes = (world) =>
  Object.fromEntries(world.list('rs').map(({ spec }) => [spec.template.spec.containers[0].image, spec.replicas]));
const retemplate = (world, target, fate, image = 'web:2') =>
  world.patch(target, { spec: { template: template(fate, {}, image) } });
const isReady = (pod) => conditionOf(pod, 'Ready')?.status === 'True' && !pod.metadata.deletionTimestamp;

describe('a Deployment', () => {
  test.for([
    [1, 0],
    [0, 1],
    [2, 3],
  ])('stays within a surge of %i and %i unavailable', ([maxSurge, maxUnavailable]) => {
    const strategy = { rollingUpdate: { maxSurge, maxUnavailable } };
    const world = new World([workload('Deployment', { replicas: 5, strategy })]).rest();
    retemplate(world, 'deploy/web').rest(() => {
      const pods = world.list('pods').filter(({ metadata }) => !metadata.deletionTimestamp);
      expect(pods.filter(isReady).length).toBeGreaterThanOrEqual(5 - maxUnavailable);
      expect(Object.values(sizes(world)).reduce((a, b) => a + b)).toBeLessThanOrEqual(5 + maxSurge);
    });
    expect(sizes(world)).toEqual({ 'web:1': 0, 'web:2': 5 });
  });

  test('under Recreate never has pods of two templates', () => {
    const world = new World([workload('Deployment', { replicas: 2, strategy: { type: 'Recreate' } })]).rest();
    retemplate(world, 'deploy/web').rest(() =>
      expect(new Set(world.list('pods').map(({ spec }) => spec.containers[0].image)).size).toBeLessThan(2),
    );
    expect(sizes(world)).toEqual({ 'web:1': 0, 'web:2': 2 });
  });

  test('scales a stalled rollout in proportion', () => {
    const strategy = { rollingUpdate: { maxSurge: 3, maxUnavailable: 2 } };
    const world = new World([workload('Deployment', { replicas: 10, strategy })]).rest();
    expect(sizes(retemplate(world, 'deploy/web', 'pull-error').rest())).toEqual({ 'web:1': 8, 'web:2': 5 });
    expect(sizes(world.patch('deploy/web', { spec: { replicas: 15 } }).rest())).toEqual({ 'web:1': 11, 'web:2': 7 });
  });

  test('waits for minReadySeconds, and times out at its deadline', () => {
    const world = new World([workload('Deployment', { minReadySeconds: 30 })]);
    expect([29, 1].map((seconds) => world.wait(seconds).get('deploy/web').status.availableReplicas)).toEqual([
      undefined,
      1,
    ]);
    retemplate(world, 'deploy/web', 'unready');
    const reasons = [600, 1].map((seconds) => conditionOf(world.wait(seconds).get('deploy/web'), 'Progressing').reason);
    expect(reasons).toEqual(['ReplicaSetUpdated', 'ProgressDeadlineExceeded']);
  });

  test('that cannot select the sets that it makes stops making them', () => {
    const labels = { app: 'web', 'pod-template-hash': 'copied' };
    const spec = { replicas: 0, selector: { matchLabels: labels }, template: { ...template(), metadata: { labels } } };
    expect(new World([workload('Deployment', spec)]).rest().names('rs')).toHaveLength(21);
  });

  test('whose pods end as they start has them crash, not pile up', () => {
    const [pod, another] = new World([workload('Deployment', { template: template('fail') })]).wait(60).list('pods');
    expect([pod.status.containerStatuses[0].state.waiting.reason, another]).toEqual(['CrashLoopBackOff', undefined]);
  });
});

describe("a StatefulSet's claims", () => {
  const volumeClaimTemplates = [
    {
      metadata: { name: 'data' },
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    },
  ];
  const start = (persistentVolumeClaimRetentionPolicy) =>
    new World([
      workload('StatefulSet', { replicas: 2, volumeClaimTemplates, persistentVolumeClaimRetentionPolicy }),
    ]).rest();

  test('are bound to volumes of the default class, and outlive it', () => {
    const world = start();
    expect(world.get('sts/web').status.readyReplicas).toBe(2);
    expect(world.get('pvc/data-web-1')).toMatchObject({
      spec: { storageClassName: 'standard' },
      status: { phase: 'Bound' },
    });
    expect(world.delete('sts/web').rest().names('pvc')).toEqual(['data-web-0', 'data-web-1']);
  });

  test('go, with their volumes, if its policy says so', () => {
    const world = start({ whenScaled: 'Delete', whenDeleted: 'Delete' });
    expect(
      world
        .patch('sts/web', { spec: { replicas: 1 } })
        .rest()
        .names('pvc'),
    ).toEqual(['data-web-0']);
    expect(
      world
        .patch('sts/web', { spec: { replicas: 2 } })
        .rest()
        .get('sts/web').status.readyReplicas,
    ).toBe(2);
    world.delete('sts/web').rest();
    expect([world.names('pvc'), world.names('pv')]).toEqual([[], []]);
  });

  test('stay while a pod uses them', () => {
    expect(start().delete('pvc/data-web-0').rest().get('pvc/data-web-0').metadata.deletionTimestamp).toBeDefined();
  });
});

test('a DaemonSet follows the nodes, and rolls one at a time', () => {
  const node = (name, spec) => object('v1', 'Node', name, { spec });
  const taints = [{ key: 'gpu', effect: 'NoSchedule' }];
  const world = new World([
    workload('DaemonSet'),
    node('a'),
    node('b', { unschedulable: true }),
    node('c', { taints }),
  ]).rest();
  const nodes = () =>
    world
      .list('pods')
      .map(({ spec }) => spec.nodeName)
      .sort();
  expect(nodes()).toEqual(['a', 'b']);
  retemplate(world, 'ds/web').rest(() => expect(world.list('pods').some(isReady)).toBe(true));
  expect(world.get('ds/web').status.updatedNumberScheduled).toBe(2);
  world.create('nodes', node('d')).delete('node/a').rest();
  expect(nodes()).toEqual(['b', 'd']);
});

describe('`kubectl get all` from a real cluster', () => {
  const text = readFileSync(new URL('fixtures/get-all.json', import.meta.url), 'utf8');
  const uids = (items) => items.map(({ metadata }) => metadata.uid).sort();

  test.for(['node-1', 'worker-7'])('is adopted, not doubled, with its pods on %s', (node) => {
    const saved = JSON.parse(text.replaceAll('node-1', node));
    const world = new World([saved], { now: Date.UTC(2030, 0) }).wait(60);
    for (const [kind, target] of [
      ['Pod', 'pods'],
      ['ReplicaSet', 'rs'],
    ])
      expect(uids(world.list(target))).toEqual(uids(saved.items.filter((item) => item.kind === kind)));
    expect(world.get('deploy/web').metadata.annotations['deployment.kubernetes.io/revision']).toBe('2');
    expect(world.get('endpoints/web').subsets[0].addresses).toHaveLength(3);
    expect(world.refused).toEqual([]);

    retemplate(world, 'deploy/web', '', 'web:3').rest();
    expect(world.get('deploy/web').status).toMatchObject({ replicas: 3, updatedReplicas: 3, readyReplicas: 3 });
  });
});

test('a claim that cannot be bound says why', () => {
  const claim = (name, storageClassName) =>
    object('v1', 'PersistentVolumeClaim', name, {
      spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    });
  const volume = (name, storage) =>
    object('v1', 'PersistentVolume', name, {
      spec: { capacity: { storage }, accessModes: ['ReadWriteOnce'], hostPath: { path: '/a' } },
    });
  const late = object('storage.k8s.io/v1', 'StorageClass', 'late', {
    provisioner: 'a.io/b',
    volumeBindingMode: 'WaitForFirstConsumer',
  });
  const world = new World([late, claim('a', ''), claim('b', 'gp3'), claim('c', 'late')]).rest();
  expect(world.list('events').map(({ reason }) => reason)).toEqual([
    'FailedBinding',
    'ProvisioningFailed',
    'WaitForFirstConsumer',
  ]);

  const volumes = [{ name: 'v', persistentVolumeClaim: { claimName: 'c' } }];
  world.create('pv', volume('large', '9Gi')).create('pv', volume('small', '2Gi')).create('pv', volume('tiny', '1Mi'));
  world.create('pods', object('v1', 'Pod', 'user', template('', { volumes }))).rest();
  expect(world.list('pvc').map(({ status }) => status.phase)).toEqual(['Bound', 'Pending', 'Bound']);
  expect(world.delete('pvc/a').rest().get('pv/small').status.phase).toBe('Released');
});
