// The next status of one container, and the Events on the way to it.
import type { core } from '../../apiserver/generated/types.ts';
import { timestamp } from '../../apiserver/index.ts';
import type { PodFate } from '../base/fates.ts';
import { hashOf } from '../base/hash.ts';
import { nameOf, referenceTo, timeOf } from '../base/kinds.ts';
import type { PlannedEvent } from '../base/writes.ts';

/** `waiting` is for a container whose turn has not come. */
export type ContainerFate = PodFate | 'waiting';

export type Container = Pick<core.Container, 'name' | 'image'>;

export interface ContainerStep {
  readonly status: core.ContainerStatus;
  readonly events: readonly PlannedEvent[];
  /** When it is next restarted. */
  readonly restartsAt?: number;
}

const RUNTIME = 'kuberace://';
const PULL_FAILURE = "the pod's fate is pull-error";

/** Whether a real kubelet, or a person, wrote this status. */
export function isForeign({ containerID, state }: core.ContainerStatus): boolean {
  if (containerID) return !containerID.startsWith(RUNTIME);
  const { reason = '', message = '' } = state.waiting ?? {};
  return !['ContainerCreating', 'PodInitializing'].includes(reason) && !message.endsWith(PULL_FAILURE);
}

const digestOf = (text: string) =>
  Array.from({ length: 8 }, (_, part) => hashOf(`${part} ${text}`).toString(16).padStart(8, '0')).join('');

/** Ten seconds, doubling up to five minutes. */
const backOffSeconds = (restarts: number) => Math.min(300, 10 * 2 ** Math.max(0, restarts - 1));

function durationText(seconds: number): string {
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60}s`;
}

export function stepContainer(
  pod: core.Pod,
  list: 'initContainers' | 'containers' | 'ephemeralContainers',
  { name, image = '' }: Container,
  old: core.ContainerStatus | undefined,
  fate: ContainerFate,
  now: number,
): ContainerStep {
  const about = { ...referenceTo(pod), fieldPath: `spec.${list}{${name}}` };
  const event = (reason: string, message: string, type: PlannedEvent['type'] = 'Normal') => ({
    about,
    type,
    reason,
    message,
  });
  const time = timestamp(now);
  const idle = { name, image, imageID: '', restartCount: 0, lastState: {}, ...old, ready: false, started: false };
  const podLabel = `${nameOf(pod)}_${pod.metadata.namespace}(${pod.metadata.uid})`;

  const ended = ({ state, containerID }: Pick<core.ContainerStatus, 'state' | 'containerID'>, exitCode: number) => ({
    terminated: {
      exitCode,
      reason: exitCode === 0 ? 'Completed' : 'Error',
      startedAt: state.running?.startedAt ?? time,
      finishedAt: time,
      containerID,
    },
  });
  const lastState = old?.state.running ? ended(old, 0) : old?.state.terminated ? old.state : idle.lastState;

  /** The run that is going on, or else a new one. */
  function run(): ContainerStep {
    if (old?.state.running && old.image === image) return { status: old, events: [] };
    const restartCount = idle.restartCount + (old?.containerID ? 1 : 0);
    const status = {
      ...idle,
      image,
      imageID: `${image.replace(/@.*/, '')}@sha256:${digestOf(image)}`,
      containerID: RUNTIME + digestOf(`${pod.metadata.uid} ${name} ${restartCount}`),
      restartCount,
      state: { running: { startedAt: time } },
      lastState,
    };
    const events = [
      event('Pulled', `Container image "${image}" already present on machine`),
      event('Created', `Created container: ${name}`),
      event('Started', `Started container ${name}`),
    ];
    return { status, events };
  }

  function crash(): ContainerStep {
    const restartTime = ({ lastState: last, restartCount }: core.ContainerStatus) =>
      timeOf(last.terminated?.finishedAt) + backOffSeconds(restartCount) * 1000;
    const isBackingOff = old?.state.waiting?.reason === 'CrashLoopBackOff';
    if (isBackingOff && now < restartTime(old)) return { status: old, events: [], restartsAt: restartTime(old) };
    const { status: running, events } = run();
    // The first restart comes at once, so a container that is seen backing off has had one.
    const restartCount = running.restartCount + (isBackingOff ? 0 : 1);
    const message = `back-off ${durationText(backOffSeconds(restartCount))} restarting failed container=${name} pod=${podLabel}`;
    const state = { waiting: { reason: 'CrashLoopBackOff', message } };
    const status = { ...running, ready: false, started: false, restartCount, state, lastState: ended(running, 1) };
    const backOff = event('BackOff', `Back-off restarting failed container ${name} in pod ${podLabel}`, 'Warning');
    return { status, events: [...events, backOff], restartsAt: restartTime(status) };
  }

  switch (fate) {
    case 'waiting': {
      const reason = pod.spec.initContainers ? 'PodInitializing' : 'ContainerCreating';
      return { status: old?.containerID ? old : { ...idle, state: { waiting: { reason } } }, events: [] };
    }
    case 'pull-error': {
      const backOff = `Back-off pulling image "${image}"`;
      const state = { waiting: { reason: 'ImagePullBackOff', message: `${backOff}: ErrImagePull: ${PULL_FAILURE}` } };
      const events = [
        event('Pulling', `Pulling image "${image}"`),
        event('Failed', `Failed to pull image "${image}": ${PULL_FAILURE}`, 'Warning'),
        event('Failed', 'Error: ErrImagePull', 'Warning'),
        event('BackOff', backOff),
        event('Failed', 'Error: ImagePullBackOff', 'Warning'),
      ];
      const isKnown = old?.state.waiting?.message === state.waiting.message;
      return { status: { ...idle, image, state, lastState }, events: isKnown ? [] : events };
    }
    case 'crash':
      return crash();
    case 'running':
    case 'unready': {
      const { status, events } = run();
      const hasTurnedUnready = fate === 'unready' && (status !== old || old.ready);
      const probe = hasTurnedUnready
        ? [event('Unhealthy', "Readiness probe failed: the pod's fate is unready", 'Warning')]
        : [];
      return { status: { ...status, started: true, ready: fate === 'running' }, events: [...events, ...probe] };
    }
    case 'succeed':
    case 'fail': {
      if (old?.state.terminated) return { status: old, events: [] };
      const { status, events } = run();
      // An init container that has done its work counts as ready.
      const ready = list === 'initContainers' && fate === 'succeed';
      return { status: { ...status, ready, started: false, state: ended(status, fate === 'fail' ? 1 : 0) }, events };
    }
  }
}
