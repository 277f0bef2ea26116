import { describe, expect, test } from 'vitest';
import { conditionOf, object, pod, template, workload, World } from './support.ts';

const summary = (found) => {
  const [{ state, restartCount }] = found.status.containerStatuses;
  return [found.status.phase, conditionOf(found, 'Ready').status, Object.values(state)[0].reason, restartCount];
};

describe('the kubelet', () => {
  test.for([
    ['', ['Running', 'True', undefined, 0]],
    ['unready', ['Running', 'False', undefined, 0]],
    ['crash', ['Running', 'False', 'CrashLoopBackOff', 1]],
    ['pull-error', ['Pending', 'False', 'ImagePullBackOff', 0]],
    ['succeed', ['Succeeded', 'False', 'Completed', 0]],
    ['fail', ['Failed', 'False', 'Error', 0]],
  ])('gives the fate "%s"', ([fate, expected]) => {
    expect(summary(new World([pod('p', fate)]).rest().get('pod/p'))).toEqual(expected);
  });

  test('restarts a crashing container ever more slowly, until it is cured', () => {
    const world = new World([pod('p', 'crash')]);
    expect([9, 1, 19, 1].map((seconds) => summary(world.wait(seconds).get('pod/p'))[3])).toEqual([1, 2, 2, 3]);
    expect(world.events('BackOff').map(({ count }) => count)).toEqual([3]);
    expect(summary(world.annotate('pod/p', 'kuberace/pod', null).rest().get('pod/p'))).toEqual([
      'Running',
      'True',
      undefined,
      4,
    ]);
  });

  test('applies a rule to the containers of its image, and an annotation before any rule', () => {
    const containers = [
      { name: 'web', image: 'web:1' },
      { name: 'proxy', image: 'example.com:5000/proxy:2' },
    ];
    const initContainers = [{ name: 'init', image: 'migrate' }];
    const fates = [
      { image: 'example.com:5000/proxy', fate: 'crash' },
      { image: 'migrate', fate: 'crash' },
    ];
    const given = [pod('a', '', { containers }), pod('b', 'running', { containers }), pod('c', '', { initContainers })];
    const pods = new World(given, { fates }).rest().list('pods');
    expect(pods.map(({ status }) => status.containerStatuses.map(({ ready }) => ready))).toEqual([
      [true, false],
      [true, true],
      [false],
    ]);
    expect([pods[2].status.phase, conditionOf(pods[2], 'Initialized').status]).toEqual(['Pending', 'False']);
  });

  test('says so when a fate is misspelt', () => {
    expect(new World([pod('p', 'crashing')]).rest().events('UnknownFate')[0].message).toContain('not "crashing"');
  });

  test('honours readiness gates and deadlines', () => {
    const world = new World([
      pod('p', '', { readinessGates: [{ conditionType: 'a.io/b' }], activeDeadlineSeconds: 5 }),
    ]).rest();
    expect(conditionOf(world.get('pod/p'), 'Ready').reason).toBe('ReadinessGatesNotReady');
    expect(world.wait(5).get('pod/p').status).toMatchObject({ phase: 'Failed', reason: 'DeadlineExceeded' });
  });

  test('gives each pod an address of its own, and writes as `kubelet`', () => {
    const pods = new World([workload('Deployment', { replicas: 30 })]).rest().list('pods');
    expect(new Set(pods.map(({ status }) => status.podIP)).size).toBe(30);
    expect(pods[0].metadata.managedFields.map(({ manager }) => manager)).toEqual([
      'kube-controller-manager',
      'kubelet',
    ]);
  });
});

describe('the scheduler', () => {
  const node = (name, fields) => object('v1', 'Node', name, { metadata: { labels: { host: name } }, ...fields });
  const wanting = (cpu) => ({ containers: [{ name: 'c', image: 'i', resources: { requests: { cpu } } }] });

  test('says why each node will not do, and binds once one will', () => {
    const world = new World([
      node('cordoned', { spec: { unschedulable: true } }),
      node('tainted', { spec: { taints: [{ key: 'a', effect: 'NoSchedule' }] } }),
      node('small', { status: { allocatable: { cpu: '1' } } }),
      pod('first', '', wanting('600m')),
      pod('second', '', wanting('600m')),
    ]).rest();
    expect(conditionOf(world.get('pod/second'), 'PodScheduled')).toMatchObject({
      status: 'False',
      message: expect.stringContaining(
        '0/3 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint(s), 1 node(s) were unschedulable.',
      ),
    });
    expect(world.delete('pod/first').rest().get('pod/second').spec.nodeName).toBe('small');
  });

  test('follows required node affinity and pod anti-affinity', () => {
    const affinity = {
      nodeAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: {
          nodeSelectorTerms: [{ matchExpressions: [{ key: 'host', operator: 'NotIn', values: ['a'] }] }],
        },
      },
      podAntiAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: [
          { topologyKey: 'host', labelSelector: { matchLabels: { app: 'web' } } },
        ],
      },
    };
    const world = new World([
      node('a'),
      node('b'),
      node('c'),
      workload('Deployment', { replicas: 3, template: template('', { affinity }) }),
    ]);
    expect(
      world
        .rest()
        .list('pods')
        .map(({ spec }) => spec.nodeName)
        .sort(),
    ).toEqual(['b', 'c', undefined]);
  });

  test('replaces the pods that a NoExecute taint drives off', () => {
    const world = new World([node('a'), node('b'), workload('Deployment', { replicas: 2 })]).rest();
    world.patch('node/a', { spec: { taints: [{ key: 'out', effect: 'NoExecute' }] } }).rest();
    expect(world.list('pods').map(({ spec }) => spec.nodeName)).toEqual(['b', 'b']);
  });
});

describe('the autoscaler', () => {
  const containers = [{ name: 'web', image: 'web:1', resources: { requests: { cpu: '100m' } } }];
  const autoscaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
      maxReplicas: 6,
      metrics: [
        { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 50 } } },
      ],
    },
  });
  const replicas = (world) => world.get('deploy/web').spec.replicas;

  test('scales up at a bounded rate, and down after five quiet minutes', () => {
    const world = new World([workload('Deployment', { template: template('', { containers }) }), autoscaler]).rest();
    const busy = `pod/${world.names('pods')[0]}`;
    expect(replicas(world.annotate(busy, 'kuberace/usage', 'cpu=54m').rest())).toBe(1);
    world.annotate(busy, 'kuberace/usage', 'cpu=400m');
    expect([0, 14, 1, 60].map((seconds) => replicas(world.wait(seconds)))).toEqual([4, 4, 6, 6]);
    expect(conditionOf(world.get('hpa/web'), 'ScalingLimited').reason).toBe('TooManyReplicas');
    world.annotate(busy, 'kuberace/usage', 'cpu=90m');
    expect([299, 1].map((seconds) => replicas(world.wait(seconds)))).toEqual([6, 2]);
    expect(world.get('deploy/web').metadata.managedFields).toContainEqual(
      expect.objectContaining({ manager: 'kube-controller-manager', subresource: 'scale' }),
    );
  });

  test('says what it lacks', () => {
    const reasonOf = (given, type) =>
      conditionOf(new World([...given, autoscaler]).rest().get('hpa/web'), type).message;
    expect(reasonOf([], 'AbleToScale')).toContain('deployments.apps "web" not found');
    expect(reasonOf([workload('Deployment')], 'ScalingActive')).toContain('missing request for cpu');
  });
});

test('a Service of many pods has a slice for each hundred', () => {
  const service = object('v1', 'Service', 'web', { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } });
  const world = new World([service, workload('Deployment', { replicas: 101 })]).rest();
  expect(
    world
      .list('endpointslices')
      .map(({ endpoints }) => endpoints.length)
      .sort((a, b) => a - b),
  ).toEqual([1, 100]);
  world.delete('svc/web').rest();
  expect([world.names('endpointslices'), world.names('endpoints')]).toEqual([[], []]);
});

test('a terminating namespace reports what remains', () => {
  const kept = object('v1', 'ConfigMap', 'kept', { metadata: { namespace: 'team', finalizers: ['a.io/b'] } });
  const namespace = new World([kept]).delete('ns/team').rest().get('ns/team');
  expect(namespace.status.conditions.filter(({ status }) => status === 'True').map(({ message }) => message)).toEqual([
    'Some resources are remaining: configmaps. has 1 resource instances',
    'Some content in the namespace has finalizers remaining: a.io/b in 1 resource instances',
  ]);
});

test('an aggregated role has the rules of those that it selects', () => {
  const rules = [{ apiGroups: ['example.com'], resources: ['widgets'], verbs: ['get'] }];
  const labels = { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' };
  const world = new World();
  expect([world.get('clusterrole/admin').rules.length > 0, world.step()]).toEqual([true, undefined]);
  world.create(
    'clusterroles',
    object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'widgets', { metadata: { labels }, rules }),
  );
  expect(world.rest().get('clusterrole/admin').rules).toContainEqual(rules[0]);
});
