// A Deployment's ReplicaSets: which is the current one, and what each must say about the Deployment.
import type { apps, core } from '../../apiserver/generated/types.ts';
import { equal } from '../../json/json.ts';
import { hashedName, templateHash } from '../base/hash.ts';
import { nameOf, oldestFirst, REPLICA_SET, typeOf } from '../base/kinds.ts';
import { shareOf } from '../base/numbers.ts';
import { controlledBy } from '../base/ownership.ts';

const HASH_LABEL = 'pod-template-hash';
export const REVISION = 'deployment.kubernetes.io/revision';
const HISTORY = 'deployment.kubernetes.io/revision-history';
export const DESIRED = 'deployment.kubernetes.io/desired-replicas';
export const MAX = 'deployment.kubernetes.io/max-replicas';
const NOT_COPIED = [REVISION, HISTORY, DESIRED, MAX, 'kubectl.kubernetes.io/last-applied-configuration'];
const MAX_HISTORY_LENGTH = 2000;

export interface Sets {
  /** The one with the Deployment's template. */
  readonly current: apps.ReplicaSet | undefined;
  /** Oldest first. */
  readonly old: readonly apps.ReplicaSet[];
}

export const allOf = ({ current, old }: Sets) => (current ? [...old, current] : old);

export const sizeOf = ({ spec }: apps.ReplicaSet | apps.Deployment) => spec.replicas ?? 1;

export const numberIn = ({ metadata }: apps.ReplicaSet, annotation: string) =>
  Number(metadata.annotations?.[annotation]) || 0;

export const revisionOf = (set: apps.ReplicaSet) => numberIn(set, REVISION);

export const byAge = (a: apps.ReplicaSet, b: apps.ReplicaSet) => oldestFirst(a, b) || revisionOf(a) - revisionOf(b);

/** How far a rolling update may go above and below the size that is wanted. */
export function marginsOf(deployment: apps.Deployment): { surge: number; unavailable: number } {
  const { rollingUpdate } = deployment.spec.strategy;
  if (!rollingUpdate) return { surge: 0, unavailable: 0 };
  const size = sizeOf(deployment);
  const surge = shareOf(rollingUpdate.maxSurge, size, Math.ceil);
  const unavailable = shareOf(rollingUpdate.maxUnavailable, size, Math.floor);
  // With no margin at all it could never move.
  return { surge, unavailable: Math.min(size, surge + unavailable === 0 ? 1 : unavailable) };
}

const withHash = ({ metadata, spec }: core.PodTemplateSpec, hash: string) => ({
  metadata: { ...metadata, labels: { ...metadata.labels, [HASH_LABEL]: hash } },
  spec,
});

/** By its template and not by its hash, so a set from a real cluster is recognized. */
export function sortSets({ spec }: apps.Deployment, sets: readonly apps.ReplicaSet[]): Sets {
  const sorted = sets.toSorted(byAge);
  const current = sorted.find((set) => equal(withHash(set.spec.template, ''), withHash(spec.template, '')));
  return { current, old: sorted.filter((set) => set !== current) };
}

/** A set for the Deployment's template, as yet of no size. */
export function newSet(deployment: apps.Deployment): apps.ReplicaSet {
  const { metadata, spec, status } = deployment;
  const hash = templateHash(spec.template, status.collisionCount);
  const template = withHash(spec.template, hash);
  return {
    ...typeOf(REPLICA_SET),
    metadata: {
      name: hashedName(nameOf(deployment), hash),
      namespace: metadata.namespace,
      labels: template.metadata.labels,
      ownerReferences: [controlledBy(deployment)],
    },
    spec: {
      replicas: 0,
      selector: { ...spec.selector, matchLabels: { ...spec.selector?.matchLabels, [HASH_LABEL]: hash } },
      template,
    },
    status: { replicas: 0 },
  };
}

/** The current set has the Deployment's annotations and the highest revision. One that comes back lists those it had. */
export function asCurrent(
  { metadata, spec }: apps.Deployment,
  set: apps.ReplicaSet,
  old: Sets['old'],
): apps.ReplicaSet {
  const copied = Object.entries(metadata.annotations ?? {}).filter(([key]) => !NOT_COPIED.includes(key));
  const annotations = { ...set.metadata.annotations, ...Object.fromEntries(copied) };
  const revision = old.reduce((highest, other) => Math.max(highest, revisionOf(other)), 0) + 1;
  if (revisionOf(set) < revision) {
    const history = [annotations[HISTORY], annotations[REVISION]].filter(Boolean).join();
    if (history) annotations[HISTORY] = history.length > MAX_HISTORY_LENGTH ? history.replace(/^[^,]*,/, '') : history;
    annotations[REVISION] = String(revision);
  }
  return {
    ...set,
    metadata: { ...set.metadata, annotations },
    spec: { ...set.spec, minReadySeconds: spec.minReadySeconds },
  };
}

/** A set notes the Deployment's size when it is scaled, which is how a later change of that size is noticed. */
export function resized(deployment: apps.Deployment, set: apps.ReplicaSet, replicas: number): apps.ReplicaSet {
  const size = sizeOf(deployment);
  const sizes = { [DESIRED]: String(size), [MAX]: String(size + marginsOf(deployment).surge) };
  const annotations = { ...set.metadata.annotations, ...sizes };
  return { ...set, metadata: { ...set.metadata, annotations }, spec: { ...set.spec, replicas } };
}
