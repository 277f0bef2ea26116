// Random roles and bindings, and then a user's requests, reviews and attempts to grant.
import type { JsonObject } from '../../../src/json/json.ts';
import type { Step } from '../../conformance/cases.ts';
import type { Dice } from '../dice.ts';
import { CACHES_MS, CORE, mergePatch, pod, setUp, some } from './steps.ts';

const GROUP = 'rbac.authorization.k8s.io';
const RBAC = `/apis/${GROUP}/v1`;
const LOCAL = `${RBAC}/namespaces/\${ns}`;
const [USER, TEAM, ROBOT] = ['${ns}-alice', '${ns}-team', 'system:serviceaccount:${ns}:robot'];
const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection', '*'];
const NAMES = ['a', 'b', 'r', '${ns}', '${ns}-r'];

function rule(dice: Dice, isClusterWide: boolean): JsonObject {
  if (isClusterWide && dice.chance(15))
    return {
      nonResourceURLs: some(dice, ['/logs', '/logs/*', '/log*', '*'], 2),
      verbs: some(dice, ['get', 'post', '*'], 2),
    };
  const [apiGroups, resources, verbs] = dice.pick([
    [[''], ['configmaps', 'pods', 'pods/status', '*/status', 'pods/*', 'namespaces', '*'], VERBS],
    [['', 'apps', '*'], ['configmaps', 'pods', 'endpoints', '*'], VERBS],
    [
      [GROUP],
      ['roles', 'rolebindings', 'clusterroles', '*'],
      ['create', 'create', 'patch', 'update', 'bind', 'escalate'],
    ],
  ]) as [string[], string[], string[]];
  return {
    apiGroups: some(dice, apiGroups, 2),
    resources: some(dice, resources, 3),
    verbs: some(dice, verbs, 4),
    resourceNames: dice.chance(25) ? some(dice, NAMES, 2) : undefined,
  };
}

const rules = (dice: Dice, isClusterWide: boolean, most: number) =>
  Array.from({ length: 1 + dice.below(most) }, () => rule(dice, isClusterWide));

const SUBJECTS = [
  { kind: 'User', name: USER },
  { kind: 'Group', name: TEAM },
  { kind: 'ServiceAccount', name: 'robot', namespace: '${ns}' },
  { kind: 'Group', name: 'system:serviceaccounts:${ns}' },
];

const ROLE_REFS = [
  { kind: 'Role', name: 'r' },
  { kind: 'Role', name: 'r' },
  { kind: 'ClusterRole', name: '${ns}-r' },
  { kind: 'ClusterRole', name: 'system:aggregate-to-view' },
  { kind: 'Role', name: 'missing' },
];

const binding = (dice: Dice, name: string, roleRef: JsonObject) => ({
  metadata: { name },
  roleRef,
  subjects: some(dice, SUBJECTS, 4),
});

/** One binding of each kind at most, because the real server tries several in no fixed order. */
function scene(dice: Dice): Step[] {
  const mayGrant = { apiGroups: [GROUP], resources: ['*'], verbs: ['create', 'patch'] };
  return [
    setUp(`${CORE}/configmaps`, { metadata: { name: 'a' } }),
    setUp(`${CORE}/pods`, pod('a')),
    setUp(`${LOCAL}/roles`, {
      metadata: { name: 'r' },
      rules: [...rules(dice, false, 4), ...(dice.chance(60) ? [mayGrant] : [])],
    }),
    setUp(`${RBAC}/clusterroles`, {
      metadata: { name: '${ns}-r' },
      rules: [...rules(dice, true, 3), ...(dice.chance(40) ? [mayGrant] : [])],
    }),
    setUp(`${LOCAL}/rolebindings`, binding(dice, 'a', dice.pick(ROLE_REFS))),
    ...(dice.chance(40)
      ? [setUp(`${RBAC}/clusterrolebindings`, binding(dice, '${ns}', { kind: 'ClusterRole', name: '${ns}-r' }))]
      : []),
  ];
}

const apply = (path: string, body: JsonObject): Step => ({
  method: 'PATCH',
  path: `${path}?fieldManager=m`,
  headers: { 'content-type': 'application/apply-patch+yaml' },
  body,
});

/** Grants are dry runs, so that the real server's caches need no time to follow. */
function request(dice: Dice): Step {
  const name = dice.pick(['a', 'b']);
  const attributes = {
    namespace: dice.pick(['${ns}', '${ns}', '']),
    verb: dice.pick(VERBS),
    group: dice.pick(['', '', 'apps', '*']),
    resource: dice.pick(['configmaps', 'pods', '*']),
    subresource: dice.pick(['', '', 'status']),
    name: dice.pick(['', 'a']),
  };
  const question = dice.chance(80)
    ? { resourceAttributes: attributes }
    : { nonResourceAttributes: { verb: 'get', path: dice.pick(['/logs', '/logs/a', '/logo']) } };
  const aggregationRule = dice.chance(30) ? { clusterRoleSelectors: [{ matchLabels: { of: '${ns}' } }] } : undefined;
  return dice.pick<Step>([
    { method: 'GET', path: `${CORE}/configmaps/${name}` },
    { method: 'GET', path: `${CORE}/configmaps${dice.pick(['', '?fieldSelector=metadata.name%3Da'])}` },
    { method: 'GET', path: `${CORE}/${dice.pick(['pods/a/status', 'widgets', 'pods/a/unknown'])}` },
    { method: 'GET', path: CORE },
    { method: 'POST', path: `${CORE}/configmaps`, body: { metadata: { name } } },
    { method: 'PUT', path: `${CORE}/endpoints/${name}`, body: { metadata: { name } } },
    { method: 'DELETE', path: `${CORE}/configmaps${dice.pick(['', '/a'])}` },
    mergePatch(`${CORE}/pods/a/status`, { status: { message: 'seen' } }),
    apply(`${CORE}/configmaps/${name}`, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { k: 'v' } }),
    { method: 'POST', path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', body: { spec: question } },
    { method: 'POST', path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', body: { spec: question } },
    { method: 'POST', path: '/apis/authentication.k8s.io/v1/selfsubjectreviews', body: {} },
    { method: 'POST', path: `${LOCAL}/roles?dryRun=All`, body: { metadata: { name }, rules: rules(dice, false, 2) } },
    {
      method: 'POST',
      path: `${RBAC}/clusterroles?dryRun=All`,
      body: { metadata: { name: '${ns}-new' }, rules: dice.chance(70) ? rules(dice, true, 1) : [], aggregationRule },
    },
    mergePatch(
      `${LOCAL}/roles/r?dryRun=All`,
      dice.pick([{ rules: rules(dice, false, 1) }, { metadata: { finalizers: ['a.io/b'] } }]),
    ),
    { method: 'POST', path: `${LOCAL}/rolebindings?dryRun=All`, body: binding(dice, 'b', dice.pick(ROLE_REFS)) },
  ]);
}

const IDENTITIES: readonly Record<string, string>[] = [
  { 'impersonate-user': USER },
  { 'impersonate-user': USER, 'impersonate-group': TEAM, 'impersonate-uid': '7', 'impersonate-extra-scope%2Fa': 'x' },
  { 'impersonate-user': ROBOT },
];

export function roleSteps(dice: Dice): Step[] {
  const steps = scene(dice);
  const identity = dice.pick(IDENTITIES);
  for (let count = 0; count < 10; count++) {
    const step = request(dice);
    steps.push({ ...step, headers: { ...step.headers, ...identity }, after: count === 0 ? CACHES_MS : undefined });
  }
  return steps;
}
