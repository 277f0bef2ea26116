// A random ValidatingAdmissionPolicy with its binding, and writes for it to judge.
import type { JsonObject } from '../../../src/json/json.ts';
import type { Step } from '../../conformance/cases.ts';
import { setUp, some } from '../access/steps.ts';
import type { Dice } from '../dice.ts';
import {
  conditionsOf,
  OWN_NAMESPACE,
  REFRESH_MS,
  REGISTRATION,
  removal,
  ruleOf,
  SCENE,
  selectorOf,
  writeOf,
} from './writes.ts';

const TESTS = [
  'false',
  'object.spec.replicas <= 3',
  'variables.replicas < 4',
  'variables.broken > 0 || has(object.data)',
  'oldObject == null || object == null || object.metadata.?labels == oldObject.metadata.?labels',
  "object.metadata.labels.all(key, key != 'exempt')",
  "object.metadata.name.matches('^[a-n][0-3]?$')",
  "request.operation == 'CREATE' && request.userInfo.groups.exists(group, group.endsWith('masters'))",
  "!('exempt' in namespaceObject.metadata.labels)",
  "authorizer.serviceAccount(request.namespace, 'robot').group('apps').resource('deployments').check('get').allowed()",
  "object.spec.containers.all(c, c.image.startsWith('app:') && has(c.terminationMessagePath))",
  'size(object.metadata.managedFields) == 1 && object.metadata.generation > 1',
];

const TESTS_OF_PARAMS = ['variables.replicas <= int(params.data.most)', 'params == null', "params.kind == 'Secret'"];

/** Each shows the policy's view of something in a refusal. */
const MESSAGES = [
  "'%s'.format([[request.kind.group, request.kind.version, request.kind.kind, request.resource.resource, request.requestKind.version]])",
  "'%s %s %s'.format([request.?name.orValue('-'), request.?namespace.orValue('-'), request.?subResource.orValue('-')])",
  "'%s'.format([request.options])",
  "object.apiVersion + ' ' + object.kind + ' ' + string(size(object.metadata))",
  "string(size(namespaceObject.metadata)) + ' ' + namespaceObject.status.phase",
  "'replicas: ' + string(variables.replicas)",
  "' '",
];

function validationOf(dice: Dice, hasParams: boolean): JsonObject {
  return {
    expression: dice.pick(hasParams && dice.chance(60) ? TESTS_OF_PARAMS : TESTS),
    message: dice.chance(30) ? ' not so ' : undefined,
    messageExpression: dice.chance(60) ? dice.pick(MESSAGES) : undefined,
    reason: dice.chance(30) ? dice.pick(['Forbidden', 'Invalid', 'RequestEntityTooLarge']) : undefined,
  };
}

function policyOf(dice: Dice, hasParams: boolean): JsonObject {
  const named = () => ({ ...ruleOf(dice), resourceNames: dice.chance(15) ? ['a', 'n2'] : undefined });
  const annotation = dice.pick(["'text'", 'null', 'string(object.spec.replicas)']);
  return {
    failurePolicy: dice.pick(['Fail', 'Fail', 'Ignore']),
    paramKind: hasParams ? { apiVersion: 'v1', kind: dice.chance(92) ? 'ConfigMap' : 'Nothing' } : undefined,
    matchConstraints: {
      namespaceSelector: OWN_NAMESPACE,
      objectSelector: selectorOf(dice),
      matchPolicy: dice.pick(['Equivalent', 'Equivalent', 'Exact']),
      resourceRules: [named(), named()],
      excludeResourceRules: dice.chance(15) ? [named()] : undefined,
    },
    matchConditions: conditionsOf(dice),
    variables: [
      { name: 'replicas', expression: 'object.?spec.?replicas.orValue(2)' },
      { name: 'broken', expression: 'variables.replicas / size(object.spec.nothing)' },
    ],
    validations: Array.from({ length: 1 + dice.below(3) }, () => validationOf(dice, hasParams)),
    auditAnnotations: dice.chance(15) ? [{ key: 'note', valueExpression: annotation }] : undefined,
  };
}

function bindingOf(dice: Dice, hasParams: boolean): JsonObject {
  // The real server takes the parameters that a selector finds in any order, so this one finds at most one.
  const which = dice.pick([
    { name: 'a' },
    { name: 'b', namespace: '${ns}' },
    { name: 'absent' },
    { selector: { matchLabels: { app: 'absent' } } },
  ]);
  return {
    policyName: '${ns}',
    validationActions: dice.pick([['Deny'], ['Deny'], ['Deny', 'Audit'], ['Warn'], ['Warn'], ['Audit']]),
    paramRef:
      hasParams && dice.chance(90) ? { ...which, parameterNotFoundAction: dice.pick(['Allow', 'Deny']) } : undefined,
    matchResources: dice.chance(25)
      ? { objectSelector: selectorOf(dice), resourceRules: some(dice, [0, 1], 2).map(() => ruleOf(dice)) }
      : undefined,
  };
}

export function policySteps(dice: Dice): Step[] {
  const hasParams = dice.chance(40);
  const [policies, bindings] = [
    `${REGISTRATION}/validatingadmissionpolicies`,
    `${REGISTRATION}/validatingadmissionpolicybindings`,
  ];
  const metadata = { name: '${ns}' };
  return [
    ...SCENE,
    setUp(policies, { metadata, spec: policyOf(dice, hasParams) }),
    setUp(bindings, { metadata, spec: bindingOf(dice, hasParams) }),
    ...Array.from({ length: 10 }, (_, index) => ({
      ...writeOf(dice, index),
      after: index === 0 ? REFRESH_MS : undefined,
    })),
    // Once no policy has a built-in kind for its parameters, the real server never watches that kind again.
    ...(hasParams ? [] : [bindings, policies].map((path) => removal(`${path}/\${ns}`))),
  ];
}
