// Random changes to workloads, each followed by a look at where the controllers come to rest.
import type { JsonObject } from '../../src/json/json.ts';
import type { Step } from '../conformance/cases.ts';
import { type Dice, diceFor } from './dice.ts';

const CHANGES = 5;
const SETTLE: Step = { method: '', path: '', settle: true };
const SELECTOR = { matchLabels: { app: 'web' } };

const collection = (apiVersion: string, resource: string) =>
  `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}/namespaces/\${ns}/${resource}`;

const PODS = collection('v1', 'pods');

const post = (path: string, name: string, fields: JsonObject): Step => ({
  method: 'POST',
  path,
  body: { ...fields, metadata: { name, ...(fields.metadata as JsonObject) } },
  statusOnly: true,
});

const patch = (path: string, body: JsonObject): Step => ({
  method: 'PATCH',
  path,
  headers: { 'content-type': 'application/merge-patch+json' },
  body,
  statusOnly: true,
});

const remove = (path: string, body: JsonObject = {}): Step => ({ method: 'DELETE', path, body, statusOnly: true });

/** An image always has the same fate, so that coming back to it is coming back to the same template. */
const IMAGES = {
  'web:1': 'running',
  'web:2': 'running',
  'web:3': 'running',
  'web:unready': 'unready',
  'web:missing': 'pull-error',
  'web:crash': 'crash',
};

function template(dice: Dice, isHealthy = false): JsonObject {
  const [image, fate] = dice.pick(Object.entries(IMAGES).slice(0, isHealthy ? 3 : undefined));
  return {
    metadata: { labels: SELECTOR.matchLabels, annotations: { 'kuberace/pod': fate } },
    spec: { containers: [{ name: 'web', image, ports: [{ name: 'http', containerPort: 8080 }] }] },
  };
}

type Change = (dice: Dice, path: string) => Step;

const spec =
  (fields: (dice: Dice) => JsonObject): Change =>
  (dice, path) =>
    patch(path, { spec: fields(dice) });

const rescale = spec((dice) => ({ replicas: dice.below(7) }));
const retemplate = spec((dice) => ({ template: template(dice) }));
const shortenHistory = spec((dice) => ({ revisionHistoryLimit: dice.below(3) }));
const deleteAllPods: Change = () => remove(PODS);
const deleteIt: Change = (dice, path) =>
  remove(path, { propagationPolicy: dice.pick(['Background', 'Foreground', 'Orphan']) });
const addStray: Change = (dice) => post(PODS, `stray${dice.below(3)}`, template(dice));
const margin = (dice: Dice) => dice.pick([1, 2, '25%', '50%', '100%']);

interface Subject {
  readonly path: string;
  readonly spec: (dice: Dice) => JsonObject;
  readonly changes: readonly (readonly [weight: number, change: Change])[];
}

const common = (dice: Dice) => ({ selector: SELECTOR, template: template(dice, dice.chance(70)) });

const SUBJECTS: Record<string, Subject> = {
  Deployment: {
    path: collection('apps/v1', 'deployments'),
    spec: (dice) => ({
      ...common(dice),
      replicas: 1 + dice.below(5),
      strategy: dice.pick<JsonObject>([
        {},
        { type: 'Recreate' },
        { rollingUpdate: { maxSurge: margin(dice), maxUnavailable: 0 } },
        { rollingUpdate: { maxSurge: 0, maxUnavailable: margin(dice) } },
        { rollingUpdate: { maxSurge: margin(dice), maxUnavailable: margin(dice) } },
      ]),
    }),
    changes: [
      [8, retemplate],
      [5, rescale],
      [2, spec((dice) => ({ paused: dice.chance(60) }))],
      [1, shortenHistory],
      [1, deleteAllPods],
      [1, deleteIt],
    ],
  },
  ReplicaSet: {
    path: collection('apps/v1', 'replicasets'),
    spec: (dice) => ({ ...common(dice), replicas: dice.below(4) }),
    changes: [
      [4, rescale],
      [2, deleteAllPods],
      [1, deleteIt],
    ],
  },
  StatefulSet: {
    path: collection('apps/v1', 'statefulsets'),
    spec: (dice) => ({
      ...common(dice),
      replicas: 1 + dice.below(4),
      podManagementPolicy: dice.pick(['OrderedReady', 'Parallel']),
      ordinals: { start: dice.pick([0, 0, 0, 2]) },
      updateStrategy: dice.pick<JsonObject>([{}, {}, { type: 'RollingUpdate' }, { type: 'OnDelete' }]),
    }),
    changes: [
      [6, retemplate],
      [4, rescale],
      [2, spec((dice) => ({ updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: dice.below(4) } } }))],
      [2, (dice) => remove(`${PODS}/a-${dice.below(4)}`)],
      [1, shortenHistory],
      [1, deleteIt],
    ],
  },
  DaemonSet: {
    path: collection('apps/v1', 'daemonsets'),
    spec: (dice) => ({
      ...common(dice),
      updateStrategy: dice.pick<JsonObject>([
        {},
        { type: 'OnDelete' },
        { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
      ]),
    }),
    changes: [
      [6, retemplate],
      [
        2,
        spec((dice) => ({
          template: { spec: { nodeSelector: { 'kubernetes.io/os': dice.pick(['linux', 'windows']) } } },
        })),
      ],
      [1, shortenHistory],
      [1, deleteAllPods],
      [1, deleteIt],
    ],
  },
  Job: {
    path: collection('batch/v1', 'jobs'),
    spec(dice) {
      const fate = dice.pick(['succeed', 'succeed', 'running', 'running', 'unready', 'fail']);
      const completions = dice.pick([undefined, 1, 3, 5]);
      return {
        completions,
        completionMode: completions && dice.chance(50) ? 'Indexed' : 'NonIndexed',
        // Which of several failing pods is seen first, and when a back-off ends, are matters of timing.
        parallelism: fate === 'fail' ? 1 : dice.below(4),
        backoffLimit: 0,
        suspend: fate !== 'fail' && dice.chance(25),
        ttlSecondsAfterFinished: dice.pick([undefined, undefined, 0]),
        template: {
          metadata: { labels: SELECTOR.matchLabels, annotations: { 'kuberace/pod': fate } },
          spec: { restartPolicy: 'Never', containers: [{ name: 'web', image: 'web:1' }] },
        },
      };
    },
    changes: [
      [4, spec((dice) => ({ suspend: dice.chance(40) }))],
      [4, spec((dice) => ({ parallelism: dice.below(5) }))],
      [1, deleteAllPods],
      [1, deleteIt],
    ],
  },
  Pods: {
    path: PODS,
    spec: (dice) => template(dice).spec as JsonObject,
    changes: [
      [4, addStray],
      [
        3,
        (dice) =>
          patch(`${PODS}/stray${dice.below(3)}`, {
            metadata: { annotations: { 'kuberace/pod': dice.pick(['running', 'unready']) } },
          }),
      ],
      [
        2,
        (dice) =>
          patch(`${PODS}/stray${dice.below(3)}`, { metadata: { labels: { app: dice.pick(['web', 'other']) } } }),
      ],
      [1, (dice) => remove(`${PODS}/stray${dice.below(3)}`)],
    ],
  },
};

export const WORKLOAD_KINDS = Object.keys(SUBJECTS);

/** What watches the workload's pods. */
function bystanders(dice: Dice, kind: string): Step[] {
  const ports = [{ port: 80, targetPort: dice.pick([80, 'http', 'absent']) }];
  const service = {
    selector: SELECTOR.matchLabels,
    ports,
    publishNotReadyAddresses: dice.chance(20),
    ...(dice.chance(30) && { clusterIP: 'None' }),
  };
  // A real budget notices a change of its workload's size only through the pods, so only a plain count is certain to follow.
  const budget = {
    selector: SELECTOR,
    ...(kind === 'ReplicaSet'
      ? { [dice.pick(['minAvailable', 'maxUnavailable'])]: margin(dice) }
      : { minAvailable: dice.below(4) }),
  };
  return [
    ...(dice.chance(40) ? [post(collection('v1', 'services'), 'web', { spec: service })] : []),
    // Nor does it notice a pod that is relabelled out of its selector.
    ...(dice.chance(30) && kind !== 'Pods'
      ? [post(collection('policy/v1', 'poddisruptionbudgets'), 'web', { spec: budget })]
      : []),
    ...(dice.chance(20)
      ? [
          post(collection('v1', 'resourcequotas'), 'room', {
            spec: { hard: { pods: '50', 'count/replicasets.apps': '50' } },
          }),
        ]
      : []),
  ];
}

export function generateWorkloads(
  seed: number,
  kinds: readonly string[] = WORKLOAD_KINDS,
): { kind: string; steps: Step[] } {
  const dice = diceFor(seed);
  const kind = dice.pick(kinds);
  const subject = SUBJECTS[kind];
  if (!subject) throw new Error(`With --workloads, --kind takes ${WORKLOAD_KINDS.join(', ')}; not "${kind}".`);
  const changes = Array.from({ length: CHANGES }, () => dice.weighted(subject.changes)(dice, `${subject.path}/a`));
  const creation = post(subject.path, 'a', { spec: subject.spec(dice) });
  return {
    kind,
    steps: [...bystanders(dice, kind), SETTLE, ...[creation, ...changes].flatMap((step) => [step, SETTLE])],
  };
}
