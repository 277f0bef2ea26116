// The completion indexes of an Indexed Job.
import type { batch, core } from '../../apiserver/generated/types.ts';
import { nameOf } from '../base/kinds.ts';
import { type NewPod, podFrom } from '../base/ownership.ts';
import { MAX_PODS } from '../base/pods.ts';

const INDEX = 'batch.kubernetes.io/job-completion-index';
const FAILURE_COUNT = 'batch.kubernetes.io/job-index-failure-count';

export const isIndexed = ({ spec }: batch.Job) => spec.completionMode === 'Indexed';

/** NaN for a pod that has none. */
export const indexOf = ({ metadata }: core.Pod) => Number(metadata.annotations?.[INDEX]);

/** How often the pod's index had failed before it. */
export const earlierFailuresOf = ({ metadata }: core.Pod) => Number(metadata.annotations?.[FAILURE_COUNT]) || 0;

/** Reads a list such as `1,3-5`, leaving out what is not below `completions`. */
export function parseIndexes(text: string | undefined, completions = 0): Set<number> {
  const indexes = new Set<number>();
  for (const interval of text ? text.split(',') : []) {
    const [first = 0, last = first] = interval.split('-').map(Number);
    for (let index = first; index <= last && index < Math.min(completions, MAX_PODS); index++) indexes.add(index);
  }
  return indexes;
}

/** Three or more in a row are written as a range. */
export function formatIndexes(indexes: ReadonlySet<number>): string {
  const runs: [first: number, last: number][] = [];
  for (const index of [...indexes].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === index - 1) run[1] = index;
    else runs.push([index, index]);
  }
  return runs
    .map(([first, last]) => (first === last ? first : `${first}${last - first > 1 ? '-' : ','}${last}`))
    .join();
}

export function indexedPod(job: batch.Job, finalizers: string[], index: number, failures: number): NewPod {
  const { template, backoffLimitPerIndex } = job.spec;
  const labels = { [INDEX]: String(index) };
  const annotations = backoffLimitPerIndex === undefined ? labels : { ...labels, [FAILURE_COUNT]: String(failures) };
  const suffix = `-${index}-`;
  const generateName = nameOf(job).slice(0, 58 - suffix.length) + suffix;
  const variable = {
    name: 'JOB_COMPLETION_INDEX',
    valueFrom: { fieldRef: { fieldPath: `metadata.labels['${INDEX}']` } },
  };
  const withIndex = ({ env = [], ...container }: core.Container) => ({
    ...container,
    env: env.some(({ name }) => name === variable.name) ? env : [...env, variable],
  });
  const spec = {
    ...template.spec,
    hostname: `${nameOf(job)}-${index}`,
    initContainers: template.spec.initContainers?.map(withIndex),
    containers: (template.spec.containers ?? []).map(withIndex),
  };
  return podFrom(job, { ...template, spec }, { generateName, labels, annotations, finalizers });
}
