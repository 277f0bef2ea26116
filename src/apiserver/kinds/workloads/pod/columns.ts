// What `kubectl get pods` prints.
import type { core } from '../../../generated/types.ts';
import { AGE_COLUMN, type Column, NAME_COLUMN } from '../../../strategy.ts';
import { isSidecar } from '../../pod-spec/scope.ts';

export const hasEnded = ({ status }: core.Pod) => status.phase === 'Succeeded' || status.phase === 'Failed';

export const isTrue = ({ status }: core.Pod, type: string) =>
  status.conditions?.some((condition) => condition.type === type && condition.status === 'True') ?? false;

const exitOf = ({ reason, signal, exitCode }: core.ContainerStateTerminated) =>
  reason ?? (signal ? `Signal:${signal}` : `ExitCode:${exitCode}`);
const isServing = ({ ready, state }: core.ContainerStatus) =>
  ready && !!state.running && !state.waiting?.reason && !state.terminated;

/** How far the init containers have come, and whose restarts and readiness count at that point. */
function progressOf(pod: core.Pod) {
  const { initContainerStatuses: inits = [], containerStatuses = [] } = pod.status;
  const isOfSidecar = ({ name }: core.ContainerStatus) =>
    pod.spec.initContainers?.some((container) => container.name === name && isSidecar(container));
  const stuck = inits.findIndex(
    (init) => init.state.terminated?.exitCode !== 0 && !(isOfSidecar(init) && init.started),
  );
  const reached = stuck < 0 ? inits : inits.slice(0, stuck + 1);
  const isInitialized = stuck < 0 || isTrue(pod, 'Initialized');
  const containers = isInitialized ? containerStatuses : [];
  const sidecars = reached.filter(isOfSidecar);
  const ready = sidecars.filter(({ started, ready }) => started && ready).length + containers.filter(isServing).length;
  return { stuck, containers, ready, counted: isInitialized ? [...sidecars, ...containers] : reached };
}

function initStatusOf({ spec, status }: core.Pod, index: number): string | undefined {
  const state = status.initContainerStatuses?.[index]?.state;
  if (!state) return undefined;
  if (state.terminated) return `Init:${exitOf(state.terminated)}`;
  const reason = state.waiting?.reason;
  return reason && reason !== 'PodInitializing'
    ? `Init:${reason}`
    : `Init:${index}/${spec.initContainers?.length ?? 0}`;
}

function statusOf(pod: core.Pod): string {
  const { metadata, status } = pod;
  if (metadata.deletionTimestamp && status.reason === 'NodeLost') return 'Unknown';
  if (metadata.deletionTimestamp && !hasEnded(pod)) return 'Terminating';
  const { stuck, containers } = progressOf(pod);
  const gated = status.conditions?.find(({ type, reason }) => type === 'PodScheduled' && reason === 'SchedulingGated');
  const ofContainers = containers
    .map(({ state }) => state.waiting?.reason ?? (state.terminated && exitOf(state.terminated)))
    .find(Boolean);
  const reason = ofContainers ?? initStatusOf(pod, stuck) ?? gated?.reason ?? status.reason ?? status.phase ?? '';
  if (reason !== 'Completed' || !containers.some(isServing)) return reason;
  return isTrue(pod, 'Ready') ? 'Running' : 'NotReady';
}

export const POD_COLUMNS: Column<core.Pod>[] = [
  NAME_COLUMN,
  {
    name: 'Ready',
    cell: (pod) =>
      `${progressOf(pod).ready}/${(pod.spec.containers?.length ?? 0) + (pod.spec.initContainers?.filter(isSidecar).length ?? 0)}`,
  },
  { name: 'Status', cell: statusOf },
  {
    name: 'Restarts',
    cell(pod, age) {
      const { counted } = progressOf(pod);
      const restarts = counted.reduce((sum, { restartCount }) => sum + restartCount, 0);
      const latest = counted
        .flatMap(({ lastState }) => lastState.terminated?.finishedAt ?? [])
        .sort()
        .at(-1);
      return restarts !== 0 && latest ? `${restarts} (${age(latest)} ago)` : `${restarts}`;
    },
  },
  AGE_COLUMN,
  { name: 'IP', priority: 1, cell: ({ status }) => status.podIP ?? '<none>' },
  { name: 'Node', priority: 1, cell: ({ spec }) => spec.nodeName ?? '<none>' },
  { name: 'Nominated Node', priority: 1, cell: ({ status }) => status.nominatedNodeName ?? '<none>' },
  {
    name: 'Readiness Gates',
    priority: 1,
    cell(pod) {
      const { readinessGates: gates } = pod.spec;
      return gates
        ? `${gates.filter(({ conditionType }) => isTrue(pod, conditionType)).length}/${gates.length}`
        : '<none>';
    },
  },
];
