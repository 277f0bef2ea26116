// Random webhooks, all answered by one local server. After each write, the reviews that it was sent are compared too.
import type { JsonObject } from '../../../src/json/json.ts';
import type { Step } from '../../conformance/cases.ts';
import { BEHAVIOURS, BREAKDOWNS, REVIEWS, WEBHOOK_CA, WEBHOOK_URL } from '../../conformance/webhook-server.ts';
import { CACHES_MS, mergePatch, setUp } from '../access/steps.ts';
import type { Dice } from '../dice.ts';
import { generateFrom } from '../generate.ts';
import { DEFINITIONS } from '../subjects.ts';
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

const ALL = [...Object.keys(BEHAVIOURS), ...Object.keys(BREAKDOWNS)];
const OF_ADMISSION = ALL.filter((name) => !name.startsWith('convert'));

const clientOf = (name: string, behaviour: string) => ({
  url: `${WEBHOOK_URL}/\${ns}/${name}/${behaviour}`,
  caBundle: WEBHOOK_CA,
});

function webhookOf(dice: Dice, name: string, behaviour: string): JsonObject {
  return {
    name: `${name}.example.com`,
    clientConfig: clientOf(name, behaviour),
    rules: [ruleOf(dice), ruleOf(dice)],
    namespaceSelector: OWN_NAMESPACE,
    objectSelector: selectorOf(dice),
    matchConditions: conditionsOf(dice),
    matchPolicy: dice.pick(['Equivalent', 'Equivalent', 'Exact']),
    failurePolicy: dice.pick(['Fail', 'Ignore']),
    timeoutSeconds: behaviour === 'hang' ? 3 : 10,
    reinvocationPolicy: name.startsWith('m') ? dice.pick(['IfNeeded', 'Never']) : undefined,
    sideEffects: 'NoneOnDryRun',
    admissionReviewVersions: dice.chance(85) ? ['v1'] : ['v1beta1', 'v1'],
  };
}

function admissionSteps(dice: Dice): Step[] {
  const changing = () => dice.pick(dice.chance(70) ? ['label', 'count', 'sidecar', 'replicas'] : OF_ADMISSION);
  const mutating = ['m1', 'm2', 'm3'].slice(dice.below(3)).map((name) => webhookOf(dice, name, changing()));
  // Of two that refuse or warn, the real server puts first whichever answers first.
  const validating = [
    webhookOf(dice, 'v1', dice.chance(50) ? 'allow' : dice.pick(OF_ADMISSION)),
    webhookOf(dice, 'v2', 'allow'),
  ];
  const paths = ['mutating', 'validating'].map((type) => `${REGISTRATION}/${type}webhookconfigurations`);
  return [
    ...SCENE,
    ...[mutating, validating].map((webhooks, index) => setUp(paths[index]!, { metadata: { name: '${ns}' }, webhooks })),
    ...Array.from({ length: 6 }).flatMap((_, index): Step[] => [
      { ...writeOf(dice, index), after: index === 0 ? REFRESH_MS : undefined },
      { method: 'GET', path: `${REVIEWS}\${ns}` },
    ]),
    ...paths.map((path) => removal(`${path}/\${ns}`)),
  ];
}

const timers = (version: string) => `/apis/\${ns}.example.com/${version}/namespaces/\${ns}/timers`;

function definitionOf(dice: Dice, behaviour: string): JsonObject {
  const versionOf = (name: string, field: string) => ({
    name,
    served: true,
    storage: name === 'v1',
    subresources: { status: {} },
    schema: {
      openAPIV3Schema: { type: 'object', properties: { [field]: { type: 'integer' }, status: { type: 'string' } } },
    },
  });
  const webhook = {
    clientConfig: clientOf('c', behaviour),
    conversionReviewVersions: [dice.pick(['v1', 'v1', 'v1beta1'])],
  };
  return {
    metadata: { name: 'timers.${ns}.example.com' },
    spec: {
      group: '${ns}.example.com',
      scope: 'Namespaced',
      names: { plural: 'timers', kind: 'Timer' },
      versions: [versionOf('v1', 'minutes'), versionOf('v2', 'seconds')],
      conversion: { strategy: 'Webhook', webhook },
    },
  };
}

/** How often the real server converts depends on its caches, so only the answers are compared. */
function conversionSteps(dice: Dice): Step[] {
  const works = dice.chance(60);
  const behaviour = dice.pick(
    works ? ['convert', 'convert', 'convert-metadata'] : ['convert-rename', 'convert-none', 'convert-fail', 'crash'],
  );
  const timer = (version: string, name: string) => ({
    apiVersion: `\${ns}.example.com/${version}`,
    kind: 'Timer',
    metadata: { name },
    ...(version === 'v1' ? { minutes: dice.below(4) } : { seconds: 30 * dice.below(8) }),
  });
  function request(): Step {
    const [version, name] = [dice.pick(['v1', 'v2', 'v2']), dice.pick(['a', 'a', 'b'])];
    const path = `${timers(version)}/${name}`;
    const simple = [
      { method: 'GET', path },
      { method: 'POST', path: timers(version), body: timer(version, name) },
    ];
    // While a webhook fails, the real server's cache of that version never starts, and it turns lists away for that.
    if (!works) return dice.pick(simple);
    return dice.pick<Step>([
      ...simple,
      { method: 'GET', path: timers(version) },
      {
        method: 'GET',
        path: `${timers(version)}?watch=1&resourceVersion=0&timeoutSeconds=1&fieldSelector=metadata.name=a`,
        after: CACHES_MS,
      },
      { method: 'DELETE', path },
      mergePatch(path, timer(version, name)),
      mergePatch(`${path}/status`, { status: dice.pick(['set', 'rung']) }),
      {
        ...mergePatch(`${path}?fieldManager=${dice.pick(['one', 'two'])}`, timer(version, name)),
        headers: { 'content-type': 'application/apply-patch+yaml' },
      },
    ]);
  }
  return [
    setUp(DEFINITIONS, definitionOf(dice, behaviour)),
    ...['v1', 'v2'].map((version) => ({ method: 'GET', path: timers(version), statusOnly: true, until: 200 })),
    setUp(timers('v1'), timer('v1', 'a')),
    ...Array.from({ length: 8 }, request),
  ];
}

const SEQUENCES = [
  { kind: 'Admission', stepsFor: admissionSteps },
  { kind: 'Admission', stepsFor: admissionSteps },
  { kind: 'Conversion', stepsFor: conversionSteps },
];

export const generateWebhooks = (seed: number, kinds?: readonly string[]) => generateFrom(SEQUENCES, seed, kinds);
