import type { core } from '../../generated/types.ts';

/** What a rule for one part of a pod spec may know of the rest. */
export interface PodScope {
  readonly spec: core.PodSpec;
  /** The volumes that passed their own checks, by name. */
  readonly volumes: ReadonlyMap<string, core.Volume>;
}

/** Rules that are waived because the stored object already breaks them, or by a quirk. */
export interface Waivers {
  /** The values in the `matchExpressions` of pod affinity terms and workload selectors. */
  readonly uncheckedValues?: boolean;
  readonly uncheckedNodeValues?: boolean;
  readonly uncheckedSpreadSelectors?: boolean;
}

const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'] as const;

export const allContainers = (spec: core.PodSpec): core.Container[] => [
  ...(spec.initContainers ?? []),
  ...(spec.containers ?? []),
  ...(spec.ephemeralContainers ?? []),
];

/** Every container with its field, init containers first. */
export function containersAt(spec: core.PodSpec, field: string): [core.Container, string][] {
  const found: [core.Container, string][] = [];
  for (const list of CONTAINER_LISTS)
    spec[list]?.forEach((container, index) => found.push([container, `${field}.${list}[${index}]`]));
  return found;
}

export const isSidecar = (initContainer: core.Container) => initContainer.restartPolicy === 'Always';

/** The containers that a pod is created with, init containers last. */
export const lastingContainers = (spec: core.PodSpec) => [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
