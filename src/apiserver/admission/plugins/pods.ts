// The plugins that give a pod its priority, its default tolerations and what its RuntimeClass asks for.
import { quote } from '../../../go/print.ts';
import { clone, equal, own } from '../../../json/json.ts';
import type { core, node, scheduling } from '../../generated/types.ts';
import { SYSTEM_PRIORITIES } from '../../kinds/cluster/priority-class.ts';
import type { KubeObject } from '../../object.ts';
import { forbiddenRequest, unclassified } from '../../status.ts';
import type { Context } from '../../strategy.ts';
import { type Admission, type AdmissionPlugin, isFor, kindPlugin, refuse } from '../plugin.ts';

const NODE_TROUBLES = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

const refusePod = ({ metadata }: core.Pod, why: string) =>
  forbiddenRequest({ group: '', resource: 'pods', name: metadata.name ?? metadata.generateName ?? 'Unknown' }, why);

function priorityClassOf(pod: core.Pod, context: Context): scheduling.PriorityClass | undefined {
  const { priorityClassName: name } = pod.spec;
  const classes = context.list<scheduling.PriorityClass>('scheduling.k8s.io', 'priorityclasses');
  if (!name) return classes.filter(({ globalDefault }) => globalDefault).sort((a, b) => a.value - b.value)[0];
  const value = own(SYSTEM_PRIORITIES, name);
  const found = value ? { metadata: { name }, value } : classes.find(({ metadata }) => metadata.name === name);
  if (!found) throw refusePod(pod, `no PriorityClass with name ${name} was found`);
  return found;
}

function resolvePriority(draft: core.Pod, context: Context): void {
  const { spec } = draft;
  const {
    metadata,
    value: priority = 0,
    preemptionPolicy = 'PreemptLowerPriority',
  } = priorityClassOf(draft, context) ?? {};
  const refuseGiven = (what: string, given: unknown, computed: unknown) =>
    refusePod(
      draft,
      `the ${what} (${String(given)}) must not be provided in pod spec; priority admission controller computed ${String(computed)} from the given PriorityClass name`,
    );
  if ((spec.priority ?? priority) !== priority) throw refuseGiven('integer value of priority', spec.priority, priority);
  if ((spec.preemptionPolicy ?? preemptionPolicy) !== preemptionPolicy)
    throw refuseGiven('string value of PreemptionPolicy', spec.preemptionPolicy, preemptionPolicy);
  Object.assign(spec, { priority, preemptionPolicy, priorityClassName: metadata?.name });
}

function tolerateNodeTroubles(spec: core.PodSpec): void {
  const { tolerations = [] } = spec;
  const missing = NODE_TROUBLES.filter(
    (taint) => !tolerations.some(({ key = taint, effect = 'NoExecute' }) => key === taint && effect === 'NoExecute'),
  );
  spec.tolerations = [
    ...tolerations,
    ...missing.map((key) => ({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 })),
  ];
}

function runtimeClassOf(pod: core.Pod, context: Context): node.RuntimeClass | undefined {
  const { runtimeClassName: name } = pod.spec;
  if (name === '') throw unclassified('resource name may not be empty');
  const found =
    name === undefined
      ? undefined
      : context.get<node.RuntimeClass>({ group: 'node.k8s.io', resource: 'runtimeclasses', namespace: '', name });
  if (name !== undefined && !found) throw refusePod(pod, `pod rejected: RuntimeClass ${quote(name)} not found`);
  return found;
}

/** Unlike a different overhead, one that the class lacks is noticed only after validation. */
function refuseStrayOverhead(pod: core.Pod, context: Context): void {
  if (pod.spec.overhead && !runtimeClassOf(pod, context)?.overhead)
    throw refusePod(pod, 'pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead');
}

function applyRuntimeClass(draft: core.Pod, context: Context): void {
  const { spec } = draft;
  const { overhead, scheduling } = clone(runtimeClassOf(draft, context)) ?? {};
  if (overhead && spec.overhead && !equal(spec.overhead, overhead.podFixed))
    throw refusePod(draft, "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");
  if (overhead) spec.overhead = overhead.podFixed;
  for (const [key, value] of Object.entries(scheduling?.nodeSelector ?? {})) {
    const ofPod = own(spec.nodeSelector, key) ?? value;
    if (ofPod !== value)
      throw refusePod(
        draft,
        `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${value}; pod.spec.nodeSelector[${key}] = ${ofPod}`,
      );
    spec.nodeSelector = { ...spec.nodeSelector, [key]: value };
  }
  for (const toleration of scheduling?.tolerations ?? []) {
    if (!spec.tolerations?.some((other) => equal(other, toleration))) spec.tolerations?.push(toleration);
  }
}

function refuseSecondDefault(admission: Admission, object: KubeObject | undefined): void {
  if (!object?.globalDefault || !isFor(admission, 'priorityclasses')) return;
  const classes = admission.context.list<scheduling.PriorityClass>('scheduling.k8s.io', 'priorityclasses');
  const current = classes.find(({ globalDefault }) => globalDefault)?.metadata.name;
  if (current !== undefined && current !== admission.old?.metadata.name)
    throw refuse(
      admission,
      object,
      `PriorityClass ${current} is already marked as default. Only one default can exist`,
    );
}

export const priority: AdmissionPlugin = {
  ...kindPlugin<core.Pod>({
    name: 'Priority',
    resources: ['pods'],
    mutate(draft, old, { context }) {
      if (!old) return resolvePriority(draft, context);
      draft.spec.priority ??= old.spec.priority;
      draft.spec.preemptionPolicy ??= old.spec.preemptionPolicy;
    },
  }),
  validate: refuseSecondDefault,
};

export const defaultTolerationSeconds = kindPlugin<core.Pod>({
  name: 'DefaultTolerationSeconds',
  resources: ['pods'],
  mutate: ({ spec }) => tolerateNodeTroubles(spec),
});

export const runtimeClass = kindPlugin<core.Pod>({
  name: 'RuntimeClass',
  resources: ['pods'],
  mutate(draft, old, { context }) {
    if (!old) applyRuntimeClass(draft, context);
  },
  validate(pod, old, { context }) {
    if (!old) refuseStrayOverhead(pod, context);
  },
});
