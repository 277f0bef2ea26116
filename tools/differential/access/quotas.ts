// A random quota with the status that its controller would give it, and then writes that it may count.
import type { JsonObject } from '../../../src/json/json.ts';
import type { Step } from '../../conformance/cases.ts';
import type { Dice } from '../dice.ts';
import { CACHES_MS, CORE, mergePatch, pod, setUp, some } from './steps.ts';

const QUOTA = `${CORE}/resourcequotas/q`;
const COUNTS = ['0', '1', '2', '5'];
const CPUS = ['100m', '0.5', '1', '2'];
const SIZES = ['64Mi', '500M', '1Gi', '1.5Gi', '3Gi'];

const POD_LIMITS: Record<string, string[]> = {
  pods: COUNTS,
  cpu: CPUS,
  memory: SIZES,
  'requests.cpu': CPUS,
  'limits.cpu': CPUS,
  'limits.memory': SIZES,
};
const LIMITS: Record<string, string[]> = {
  ...POD_LIMITS,
  'count/pods': COUNTS,
  'requests.ephemeral-storage': SIZES,
  'limits.ephemeral-storage': SIZES,
  'requests.example.com/gpu': COUNTS,
  configmaps: COUNTS,
  'count/configmaps': COUNTS,
  'count/leases.coordination.k8s.io': COUNTS,
  'count/events': COUNTS,
  services: COUNTS,
  'services.nodeports': COUNTS,
  'services.loadbalancers': COUNTS,
  persistentvolumeclaims: COUNTS,
  'requests.storage': SIZES,
  'fast.storageclass.storage.k8s.io/requests.storage': SIZES,
};

const byPriority = (operator: string, values?: string[]) => ({
  scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator, values }] },
});

const SCOPES: readonly JsonObject[] = [
  ...['Terminating', 'NotTerminating', 'NotBestEffort', 'CrossNamespacePodAffinity'].map((scope) => ({
    scopes: [scope],
  })),
  byPriority('In', ['system-cluster-critical']),
  byPriority('NotIn', ['system-cluster-critical']),
  byPriority('Exists'),
  byPriority('DoesNotExist'),
];

function quota(dice: Dice): Step[] {
  const scope = dice.chance(30) ? dice.pick(SCOPES) : undefined;
  const limits = some(dice, Object.entries(scope ? POD_LIMITS : LIMITS), scope ? 2 : 8);
  const hard = Object.fromEntries(limits.map(([name, amounts]) => [name, dice.pick(amounts)]));
  const known = limits.filter(() => dice.chance(97));
  const used = Object.fromEntries(known.map(([name, amounts]) => [name, dice.chance(80) ? '0' : dice.pick(amounts)]));
  return [
    setUp(`${CORE}/resourcequotas`, { metadata: { name: 'q' }, spec: { hard, ...scope } }),
    { ...mergePatch(`${QUOTA}/status`, { status: { hard, used } }), statusOnly: true },
  ];
}

function container(dice: Dice, name: string): JsonObject {
  const all = { cpu: dice.pick(CPUS), memory: dice.pick(SIZES) };
  const resources = dice.pick<JsonObject>([
    {},
    { limits: all },
    { limits: all },
    { requests: all },
    {
      requests: { cpu: '100m', memory: '64Mi' },
      limits: { ...all, 'ephemeral-storage': dice.pick(SIZES), 'example.com/gpu': '1' },
    },
  ]);
  return { name, image: 'app:1', resources };
}

function podSpec(dice: Dice): JsonObject {
  const term = { labelSelector: {}, topologyKey: 'zone', namespaces: ['other'] };
  return {
    containers: some(dice, ['app', 'log'], 2).map((name) => container(dice, name)),
    ...dice.pick<JsonObject>([
      {},
      { initContainers: [container(dice, 'init')] },
      { initContainers: [{ ...container(dice, 'side'), restartPolicy: 'Always' }, container(dice, 'init')] },
      { activeDeadlineSeconds: 60 },
      { priorityClassName: 'system-cluster-critical' },
      { resources: { limits: { cpu: '8', memory: '16Gi' } } },
      { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } },
    ]),
  };
}

function write(dice: Dice): Step {
  const name = dice.pick(['a', 'a', 'b', 'c']);
  const metadata = { name };
  const post = (path: string, body: JsonObject) => ({
    method: 'POST',
    path: path + (dice.chance(8) ? '?dryRun=All' : ''),
    body,
  });
  const type = dice.pick(['ClusterIP', 'NodePort', 'LoadBalancer']);
  const ports = some(dice, [80, 443], 2).map((port) => ({ name: `p${port}`, port }));
  const storage = { requests: { storage: dice.pick(SIZES) } };
  return dice.weighted<Step>([
    [6, post(`${CORE}/pods`, pod(name, podSpec(dice)))],
    [1, mergePatch(`${CORE}/pods/a`, { spec: { activeDeadlineSeconds: 30 } })],
    [1, { method: 'DELETE', path: `${CORE}/pods/a` }],
    [2, post(`${CORE}/configmaps`, { metadata })],
    [1, post('/apis/coordination.k8s.io/v1/namespaces/${ns}/leases', { metadata })],
    [1, post(`${CORE}/events`, { metadata, involvedObject: { namespace: '${ns}' } })],
    [2, post(`${CORE}/services`, { metadata, spec: { type, ports } })],
    [1, mergePatch(`${CORE}/services/a`, { spec: { type, ports } })],
    [
      2,
      post(`${CORE}/persistentvolumeclaims`, {
        metadata,
        spec: { accessModes: ['ReadWriteOnce'], resources: storage, storageClassName: dice.pick(['fast', 'slow']) },
      }),
    ],
  ]);
}

export function quotaSteps(dice: Dice): Step[] {
  const steps = quota(dice);
  for (let count = 0; count < 10; count++) steps.push({ ...write(dice), after: count === 0 ? CACHES_MS : undefined });
  return [...steps, { method: 'GET', path: QUOTA }];
}
