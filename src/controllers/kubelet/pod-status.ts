// The next status of a pod: first its containers are being created, and then it meets its fate.
import type { core } from '../../apiserver/generated/types.ts';
import { timestamp } from '../../apiserver/index.ts';
import { isTrue, orAbsent, statusText, withCondition } from '../base/conditions.ts';
import { FATE_ANNOTATION, isFate, isImage, type PodFate, ruleFor } from '../base/fates.ts';
import { hashOf } from '../base/hash.ts';
import { TERMS } from '../base/indexes.ts';
import { controllerOf, keyOfObject, NODE, POD } from '../base/kinds.ts';
import type { View } from '../base/view.ts';
import type { PlannedEvent } from '../base/writes.ts';
import { type Container, type ContainerFate, type ContainerStep, stepContainer } from './containers.ts';
import { addressOfNode } from './nodes.ts';

export interface Choice {
  readonly fate: PodFate;
  /** Set where only the containers of one image are meant. */
  readonly image?: string;
}

export interface PodStep {
  readonly status: core.PodStatus;
  readonly events: readonly PlannedEvent[];
  readonly restartTimes: readonly (number | undefined)[];
}

/** The annotation comes before any rule. */
export function chosenFor(view: View, pod: core.Pod): Choice | undefined {
  const fate = pod.metadata.annotations?.[FATE_ANNOTATION];
  return isFate(fate) ? { fate } : ruleFor(view.fates, pod);
}

const usualFate = ({ spec }: core.Pod): PodFate => (spec.restartPolicy === 'Always' ? 'running' : 'succeed');

const isEnding = (fate: ContainerFate) => fate === 'succeed' || fate === 'fail';

/** A workload would replace without end the pods that finish as they start. A real kubelet restarts them instead. */
function feasible(pod: core.Pod, fate: PodFate): PodFate {
  const isRunning = pod.status.containerStatuses?.some(({ state }) => state.running) ?? pod.status.phase === 'Running';
  const isLooping = pod.status.containerStatuses?.some(({ state }) => state.waiting?.reason === 'CrashLoopBackOff');
  const isReplaced = pod.spec.restartPolicy === 'Always' && controllerOf(pod);
  return isEnding(fate) && isReplaced && (isLooping || !isRunning) ? 'crash' : fate;
}

const POD_ADDRESSES = 4 * 256 * 253;

/** A free address in 10.244.0.0/14. The search starts from the pod's name, so no counter is needed. */
function freeAddress(view: View, pod: core.Pod): string {
  for (let number = hashOf(keyOfObject(pod)); ; number++) {
    const subnet = Math.floor((number % POD_ADDRESSES) / 253);
    const address = `10.${244 + (subnet >> 8)}.${subnet & 255}.${2 + (number % 253)}`;
    if (view.find(POD, TERMS.address(address)).length === 0) return address;
  }
}

function stepContainers(pod: core.Pod, choice: Choice | undefined, now: number) {
  const { spec, status } = pod;
  const fate = feasible(pod, choice?.fate ?? usualFate(pod));
  const isMeant = ({ image }: Container) => choice?.image === undefined || isImage(choice.image, image);
  const oldOf = (statuses: core.ContainerStatus[] | undefined, { name }: Container) =>
    statuses?.find((one) => one.name === name);

  let isBlocked = !status.startTime && status.phase === 'Pending';
  const init = (spec.initContainers ?? []).map((container) => {
    const old = oldOf(status.initContainerStatuses, container);
    const isSidecar = container.restartPolicy === 'Always';
    // Only a rule that names its image, and no app container's, is about an init container.
    const isStruck = choice?.image !== undefined && isMeant(container) && !spec.containers?.some(isMeant);
    let own: ContainerFate = isSidecar && !isEnding(fate) ? 'running' : 'succeed';
    if (isStruck && ['crash', 'pull-error', 'fail'].includes(fate) && !old?.state.terminated) own = fate;
    const step = stepContainer(pod, 'initContainers', container, old, isBlocked ? 'waiting' : own, now);
    isBlocked ||= own !== 'running' && own !== 'succeed';
    return step;
  });
  const others = isEnding(fate) ? 'succeed' : 'running';
  const isAnyMeant = spec.containers?.some(isMeant);
  const app = (spec.containers ?? []).map((container) => {
    const own = isMeant(container) ? fate : isAnyMeant ? others : usualFate(pod);
    const old = oldOf(status.containerStatuses, container);
    return stepContainer(pod, 'containers', container, old, isBlocked ? 'waiting' : own, now);
  });
  const ephemeral = (spec.ephemeralContainers ?? []).map((container) => {
    const old = oldOf(status.ephemeralContainerStatuses, container);
    const step = stepContainer(pod, 'ephemeralContainers', container, old, isBlocked ? 'waiting' : others, now);
    return { ...step, status: { ...step.status, ready: false } };
  });
  return { init, app, ephemeral };
}

function phaseOf(init: readonly core.ContainerStatus[], app: readonly core.ContainerStatus[]): string {
  const hasFailed = ({ state }: core.ContainerStatus) => !!state.terminated?.exitCode;
  if (init.some(hasFailed)) return 'Failed';
  if (app.every(({ state }) => state.terminated)) return app.some(hasFailed) ? 'Failed' : 'Succeeded';
  return app.some(({ state }) => state.waiting && state.waiting.reason !== 'CrashLoopBackOff') ? 'Pending' : 'Running';
}

export function withConditions(
  pod: core.Pod,
  status: core.PodStatus,
  hasSandbox: boolean,
  now: number,
): core.PodStatus {
  const lacking = (reason: string, what: string, statuses: core.ContainerStatus[] = []) => {
    const names = statuses.filter(({ ready }) => !ready).map(({ name }) => name);
    return names.length > 0 ? { reason, message: `containers with ${what} status: [${names.join(' ')}]` } : undefined;
  };
  const ending = { Succeeded: { reason: 'PodCompleted' }, Failed: { reason: 'PodFailed' } }[status.phase ?? ''];
  const unready = ending ?? lacking('ContainersNotReady', 'unready', status.containerStatuses);
  const closedGates = (pod.spec.readinessGates ?? [])
    .filter(({ conditionType }) => !isTrue(pod, conditionType))
    .map(({ conditionType }) => `the status of pod readiness gate "${conditionType}" is not "True"`);
  const gated =
    closedGates.length > 0 ? { reason: 'ReadinessGatesNotReady', message: closedGates.join(', ') } : undefined;
  const obstacles = {
    PodReadyToStartContainers: hasSandbox && !ending ? undefined : {},
    Initialized: ending ? undefined : lacking('ContainersNotInitialized', 'incomplete', status.initContainerStatuses),
    Ready: unready ?? gated,
    ContainersReady: unready,
    PodScheduled: undefined,
  };
  const observedGeneration = pod.metadata.generation;
  let { conditions } = status;
  for (const [type, obstacle] of Object.entries(obstacles)) {
    const condition = { type, status: statusText(!obstacle), ...obstacle, observedGeneration, lastProbeTime: null };
    conditions = withCondition(conditions, condition, now);
  }
  return { ...status, observedGeneration, conditions };
}

export function stepPod(view: View, pod: core.Pod, choice: Choice | undefined, now: number): PodStep {
  const { spec, status: old } = pod;
  const { init, app, ephemeral } = stepContainers(pod, choice, now);
  const statusesOf = (steps: readonly ContainerStep[]) => steps.map(({ status }) => status);
  const hasSandbox = !!old.startTime || old.phase !== 'Pending';
  const hostIP = old.hostIP ?? addressOfNode(spec.nodeName ?? '', view.get(NODE, spec.nodeName ?? ''));
  const podIP = old.podIP ?? (spec.hostNetwork ? hostIP : hasSandbox ? freeAddress(view, pod) : undefined);
  const status = {
    ...old,
    phase: phaseOf(statusesOf(init), statusesOf(app)),
    startTime: old.startTime ?? timestamp(now),
    hostIP,
    hostIPs: old.hostIPs ?? [{ ip: hostIP }],
    podIP,
    podIPs: old.podIPs ?? (podIP ? [{ ip: podIP }] : undefined),
    initContainerStatuses: orAbsent(statusesOf(init)),
    containerStatuses: statusesOf(app),
    ephemeralContainerStatuses: orAbsent(statusesOf(ephemeral)),
  };
  const steps = [...init, ...app, ...ephemeral];
  return {
    status: withConditions(pod, status, hasSandbox, now),
    events: steps.flatMap(({ events }) => events),
    restartTimes: steps.map(({ restartsAt }) => restartsAt),
  };
}
