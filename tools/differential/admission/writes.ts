// What the sequences about policies and webhooks share: which writes a rule picks, and writes for it to pick from.
import type { JsonObject } from '../../../src/json/json.ts';
import type { Step } from '../../conformance/cases.ts';
import { CORE, mergePatch, pod, setUp, some } from '../access/steps.ts';
import type { Dice } from '../dice.ts';

export const REGISTRATION = '/apis/admissionregistration.k8s.io/v1';
const DEPLOYMENTS = '/apis/apps/v1/namespaces/${ns}/deployments';
const AUTOSCALER = (version: string) => `/apis/autoscaling/${version}/namespaces/\${ns}/horizontalpodautoscalers`;

/** The real server reads its policies anew once a second. */
export const REFRESH_MS = 3000;

/** Sequences share one real server, so each keeps to its own namespace. */
export const OWN_NAMESPACE = { matchLabels: { 'kubernetes.io/metadata.name': '${ns}' } };

const deployment = (name: string, replicas: number): JsonObject => ({
  metadata: { name, labels: { app: 'web' } },
  spec: {
    replicas,
    selector: { matchLabels: { app: 'db' } },
    template: { metadata: { labels: { app: 'db' } }, spec: pod('').spec },
  },
});

const autoscaler = {
  metadata: { name: 'a' },
  spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' } },
};

export const SCENE: readonly Step[] = [
  setUp(`${CORE}/configmaps`, { metadata: { name: 'a', labels: { app: 'web' } }, data: { most: '3' } }),
  setUp(`${CORE}/configmaps`, { metadata: { name: 'b', labels: { app: 'web' } }, data: { most: '1' } }),
  setUp(DEPLOYMENTS, deployment('a', 2)),
  setUp(`${CORE}/pods`, pod('a')),
  setUp(AUTOSCALER('v2'), autoscaler),
];

export function ruleOf(dice: Dice): JsonObject {
  const places = [
    [['*'], ['*'], ['*']],
    [['*'], ['*'], ['*/*']],
    [['*'], ['v1'], ['*/*']],
    [[''], ['v1'], ['configmaps', 'pods']],
    [[''], ['*'], ['pods/*', 'namespaces']],
    [['apps'], ['v1'], ['deployments', 'deployments/scale']],
    [['*'], ['*'], ['*/status', '*/scale', 'configmaps']],
    [['autoscaling'], [dice.pick(['v1', 'v2'])], ['horizontalpodautoscalers']],
  ];
  const [apiGroups, apiVersions, resources] = dice.pick(places) as string[][];
  const operations = dice.chance(60) ? ['*'] : some(dice, ['CREATE', 'UPDATE', 'DELETE'], 3);
  // Anything else that is cluster-scoped is in no namespace, and so would be every sequence's.
  return {
    apiGroups,
    apiVersions,
    resources,
    operations,
    scope: resources?.includes('namespaces') ? '*' : 'Namespaced',
  };
}

export const selectorOf = (dice: Dice): JsonObject =>
  dice.pick([
    {},
    {},
    {},
    { matchLabels: { app: 'web' } },
    { matchExpressions: [{ key: 'exempt', operator: 'DoesNotExist' }] },
  ]);

export function writeOf(dice: Dice, index: number): Step {
  const metadata = { name: `n${index}`, labels: dice.pick([{}, { app: 'web' }, { exempt: 'yes' }]) };
  const replicas = dice.below(6);
  const post = (path: string, body: JsonObject): Step => ({ method: 'POST', path, body });
  const applied = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: dice.pick(['c', 'd']) },
    data: { most: `${replicas}` },
  };
  const step = dice.pick<Step>([
    post(`${CORE}/configmaps`, { metadata, data: { most: `${replicas}` } }),
    post(`${CORE}/configmaps`, { metadata: { generateName: 'gen-' } }),
    post(`${CORE}/configmaps`, { metadata: { name: dice.pick(['a', 'Not Valid']) } }),
    post(DEPLOYMENTS, { ...deployment('', replicas), metadata }),
    post(`${CORE}/pods`, pod(`n${index}`)),
    post(`${CORE}/pods/a/eviction`, { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: 'a' } }),
    {
      ...mergePatch(`${CORE}/configmaps/${applied.metadata.name}?fieldManager=one`, applied),
      headers: { 'content-type': 'application/apply-patch+yaml' },
    },
    { method: 'PUT', path: `${DEPLOYMENTS}/a`, body: deployment('a', replicas) },
    mergePatch(`${DEPLOYMENTS}/a`, { metadata: { labels: { app: null } }, spec: { replicas } }),
    mergePatch(`${DEPLOYMENTS}/a/scale`, { spec: { replicas } }),
    mergePatch(`${DEPLOYMENTS}/a/status`, { status: { replicas } }),
    mergePatch(`${AUTOSCALER(dice.pick(['v1', 'v2']))}/a`, { spec: { maxReplicas: replicas + 1 } }),
    mergePatch('/api/v1/namespaces/${ns}', { metadata: { labels: metadata.labels } }),
    { method: 'DELETE', path: `${DEPLOYMENTS}/a` },
    { method: 'DELETE', path: `${CORE}/pods/a`, body: { propagationPolicy: 'Background' } },
    { method: 'DELETE', path: `${CORE}/pods?fieldSelector=metadata.name=a` },
  ]);
  return dice.chance(15) && step.method !== 'DELETE'
    ? { ...step, path: `${step.path}${step.path.includes('?') ? '&' : '?'}dryRun=All` }
    : step;
}

export const CONDITIONS = [
  "request.operation != 'DELETE'",
  "request.name != 'a'",
  "object.metadata.name != 'n3'",
  'has(object.spec)',
  '!request.dryRun',
  'namespaceObject == null',
  "authorizer.requestResource.check('get').allowed()",
];

export const conditionsOf = (dice: Dice) =>
  dice.chance(30)
    ? some(dice, CONDITIONS, 2).map((expression, index) => ({ name: `c${index}`, expression }))
    : undefined;

export const removal = (path: string): Step => ({ method: 'DELETE', path, statusOnly: true });
