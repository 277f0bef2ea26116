// Which log a pod has for a container, and what is in it.
import { quote } from '../../../../go/print.ts';
import { own } from '../../../../json/json.ts';
import type { core } from '../../../generated/types.ts';
import { badRequest } from '../../../status.ts';

/** What every container of the pod prints each time that it starts. With `.NAME` after it, what that one does. */
const LOG_ANNOTATION = 'kuberace/log';

export interface LogLine {
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly text: string;
}

/** One start of a container, which has a log of its own. */
export interface ContainerStart {
  readonly container: string;
  /** How many restarts came before it. */
  readonly restart: number;
  readonly at: number;
  readonly isRunning: boolean;
}

const WAITING: Record<string, string> = {
  ErrImagePull: "image can't be pulled",
  ImagePullBackOff: 'trying and failing to pull image',
};

export const splitLines = (text: string) => text.replace(/\n$/, '').split('\n');

export function containerNamed({ metadata, spec }: core.Pod, given: string): string {
  const { initContainers = [], containers, ephemeralContainers = [] } = spec;
  const names = [...initContainers, ...(containers ?? []), ...ephemeralContainers].map(({ name }) => name);
  if (names.includes(given)) return given;
  if (given) throw badRequest(`container ${given} is not valid for pod ${metadata.name}`);
  if (containers?.length === 1) return containers[0]!.name;
  throw badRequest(`a container name must be specified for pod ${metadata.name}, choose one of: [${names.join(' ')}]`);
}

/** The start whose log a kubelet would give, or else its complaint. */
export function findStart(
  { metadata, status }: core.Pod,
  container: string,
  previous: boolean,
): ContainerStart | string {
  const which = `container ${quote(container)} in pod ${quote(metadata.name ?? '')}`;
  const { containerStatuses = [], initContainerStatuses = [], ephemeralContainerStatuses = [] } = status;
  const found = [...containerStatuses, ...initContainerStatuses, ...ephemeralContainerStatuses].find(
    ({ name }) => name === container,
  );
  if (!found) return `${which} is not available`;

  const { state, lastState, restartCount } = found;
  const start = (restart: number, startedAt: string | null | undefined, isRunning = false) => ({
    container,
    restart,
    at: Date.parse(startedAt ?? metadata.creationTimestamp ?? ''),
    isRunning,
  });
  const current = state.running ?? state.terminated;
  if (current && !previous) return start(restartCount, current.startedAt, current === state.running);
  // A container that waits to be restarted has not yet been counted again.
  if (lastState.terminated) return start(restartCount - (current ? 1 : 0), lastState.terminated.startedAt);
  if (previous) return `previous terminated ${which} not found`;
  const { reason = '' } = state.waiting ?? {};
  return `${which} is waiting to start${state.waiting ? `: ${own(WAITING, reason) ?? reason}` : ' - no logs yet'}`;
}

export function annotatedLines({ metadata: { annotations } }: core.Pod, { container, at }: ContainerStart): LogLine[] {
  const text = own(annotations, `${LOG_ANNOTATION}.${container}`) ?? own(annotations, LOG_ANNOTATION);
  return text ? splitLines(text).map((line) => ({ at, text: line })) : [];
}
