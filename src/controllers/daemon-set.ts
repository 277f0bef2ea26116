// Keeps one of a DaemonSet's pods on each node that should have one, and replaces them when its template changes.
import type { apps, core } from '../apiserver/generated/types.ts';
import { groupBy } from '../json/group-by.ts';
import { counted } from '../text/wording.ts';
import { type Controller, NOTHING, untilFirst } from './base/controller.ts';
import {
  DAEMON_SET,
  isAbout,
  isDeleting,
  keyOfObject,
  labelOf,
  nameOf,
  NODE,
  oldestFirst,
  POD,
  REVISION,
} from './base/kinds.ts';
import { countOf, shareOf } from './base/numbers.ts';
import { claim, createPod, deletePod, ownerKeys, podFrom } from './base/ownership.ts';
import { untoleratedTaints, wantsNode } from './base/placement.ts';
import { availableAt, hasEnded, isReady } from './base/pods.ts';
import { historyOf, pruneRevisions } from './base/revisions.ts';
import type { View } from './base/view.ts';
import { updateStatus, type Write } from './base/writes.ts';

const HASH_LABEL = 'controller-revision-hash';
const GENERATION_LABEL = 'pod-template-generation';

/** One node, as the set sees it. */
interface Post {
  readonly node: string;
  readonly isWanted: boolean;
  /** A pod that is there already may stay, although a new one would not be let on. */
  readonly mayStay: boolean;
  /** Oldest first. */
  readonly pods: readonly core.Pod[];
}

interface Rollout {
  readonly set: apps.DaemonSet;
  readonly isUpdated: (pod: core.Pod) => boolean;
  readonly isAvailable: (pod: core.Pod) => boolean;
  readonly createOn: (node: string) => Write;
}

const generationOf = ({ metadata }: apps.DaemonSet) =>
  metadata.annotations?.['deprecated.daemonset.template.generation'];

const hashOf = ({ metadata }: core.Pod | apps.ControllerRevision) => metadata.labels?.[HASH_LABEL];

/** A daemon puts up with a node's troubles, and with a cordon. */
function withTolerations(spec: core.PodSpec): core.PodSpec {
  const added = [
    ...['not-ready', 'unreachable'].map((name) => [name, 'NoExecute']),
    ...['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'].map((name) => [name, 'NoSchedule']),
    ...(spec.hostNetwork ? [['network-unavailable', 'NoSchedule']] : []),
  ].map(([name, effect]) => ({ key: `node.kubernetes.io/${name}`, operator: 'Exists', effect }));
  const kept = (spec.tolerations ?? []).filter(
    (one) => !added.some(({ key, effect }) => one.key === key && one.effect === effect),
  );
  return { ...spec, tolerations: [...kept, ...added] };
}

/** The scheduler binds the pod, to the one node that its affinity names. */
function pinnedTo(spec: core.PodSpec, node: string): core.PodSpec {
  const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [node] }] }];
  const nodeAffinity = {
    ...spec.affinity?.nodeAffinity,
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms },
  };
  return { ...spec, affinity: { ...spec.affinity, nodeAffinity } };
}

const nodeOf = ({ spec }: core.Pod) =>
  spec.nodeName ??
  spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms?.[0]?.matchFields?.[0]
    ?.values?.[0] ??
  '';

function postsOf(view: View, spec: core.PodSpec, pods: readonly core.Pod[]): Post[] {
  const byNode = groupBy(pods.toSorted(oldestFirst), nodeOf);
  const nodes = new Map(view.list(NODE).map((node) => [nameOf(node), node]));
  return [...new Set([...nodes.keys(), ...byNode.keys()])].map((name) => {
    const node = nodes.get(name);
    const fits = !!node && (spec.nodeName ?? name) === name && wantsNode(spec, node);
    const taints = node ? untoleratedTaints(spec, node) : [];
    const mayStay = fits && !taints.some(({ effect }) => effect === 'NoExecute');
    return { node: name, isWanted: fits && taints.length === 0, mayStay, pods: byNode.get(name) ?? [] };
  });
}

/** Fills empty nodes, and deletes the pods that have no place. While it surges, a ready old pod stays beside the new one. */
function staff(
  { set, isUpdated, createOn }: Rollout,
  { node, isWanted, mayStay, pods }: Post,
  surges: boolean,
): Write[] {
  if (pods.length === 0) return isWanted ? [createOn(node)] : [];
  const living = pods.filter((pod) => !isDeleting(pod));
  const running = mayStay ? living.filter((pod) => !hasEnded(pod)) : [];
  const [fresh, old] = [running.find(isUpdated), running.find((pod) => !isUpdated(pod))];
  const kept = surges ? [fresh, old && (!fresh || isReady(old)) ? old : undefined] : [running[0]];
  return living
    .filter((pod) => !kept.includes(pod))
    .map((pod) => deletePod(set, pod, `${labelOf(pod)} ${hasEnded(pod) ? 'has ended' : `has no place on ${node}`}.`));
}

function roll(
  { set, isUpdated, isAvailable, createOn }: Rollout,
  posts: readonly Post[],
  surge: number,
  unavailable: number,
): Write[] {
  const retire = (pod: core.Pod) => deletePod(set, pod, `${labelOf(pod)} has an old template, and its turn has come.`);
  const free: Write[] = [];
  const rationed: Write[] = [];
  let underWay = 0;
  for (const { node, pods } of posts) {
    const living = pods.filter((pod) => !isDeleting(pod));
    const [fresh, old] = [living.find(isUpdated), living.find((pod) => !isUpdated(pod))];
    if (old && !fresh) {
      // Nothing is lost by replacing a pod that is not available.
      (isAvailable(old) ? rationed : free).push(surge > 0 ? createOn(node) : retire(old));
      if (!isAvailable(old) && surge === 0) underWay++;
    } else if (fresh && isAvailable(fresh)) {
      if (old) free.push(retire(old));
    } else if (old || surge === 0) underWay++;
  }
  return [...free, ...rationed.slice(0, Math.max(0, (surge || unavailable || 1) - underWay))];
}

function statusOf({ set, isUpdated, isAvailable }: Rollout, posts: readonly Post[]): apps.DaemonSetStatus {
  const wanted = posts.filter(({ isWanted }) => isWanted);
  const pods = wanted.flatMap((post) => post.pods.slice(0, 1));
  const available = countOf(pods, isAvailable);
  return {
    ...set.status,
    observedGeneration: set.metadata.generation,
    desiredNumberScheduled: wanted.length,
    currentNumberScheduled: pods.length,
    numberMisscheduled: countOf(posts, (post) => !post.isWanted && post.pods.length > 0),
    numberReady: countOf(pods, isReady),
    updatedNumberScheduled: countOf(pods, isUpdated) || undefined,
    numberAvailable: available || undefined,
    numberUnavailable: wanted.length - available || undefined,
  };
}

function managePods(rollout: Rollout, posts: readonly Post[]): Write[] {
  const { type, rollingUpdate } = rollout.set.spec.updateStrategy;
  const wanted = posts.filter(({ isWanted }) => isWanted);
  const margin = (value: number | string | undefined) => shareOf(value, wanted.length, Math.ceil);
  const surge = type === 'RollingUpdate' ? margin(rollingUpdate?.maxSurge) : 0;
  const staffing = posts.flatMap((post) => staff(rollout, post, surge > 0));
  if (staffing.length > 0 || type !== 'RollingUpdate') return staffing;
  return roll(rollout, wanted, surge, margin(rollingUpdate?.maxUnavailable));
}

export const daemonSetController: Controller = {
  component: 'daemonset-controller',
  watches: [DAEMON_SET, POD, REVISION, NODE],
  keysFor: (change, view) =>
    isAbout(change, NODE)
      ? view.list(DAEMON_SET).map(keyOfObject)
      : ownerKeys(change, view, DAEMON_SET, ({ spec }) => spec.selector),
  reconcile(view, key, now) {
    const set = view.get(DAEMON_SET, key);
    if (!set || isDeleting(set)) return NOTHING;
    const { selector, template, minReadySeconds, revisionHistoryLimit = Infinity } = set.spec;
    const { owned: pods, transfers } = claim(view, set, POD, selector);
    if (transfers.length > 0) return { writes: transfers };
    const isOfThisGeneration = ({ metadata }: core.Pod) => metadata.labels?.[GENERATION_LABEL] === generationOf(set);
    const history = historyOf(view, set, HASH_LABEL, pods.filter(isOfThisGeneration).map(hashOf)[0]);
    if (Array.isArray(history)) return { writes: history };

    const hash = hashOf(history.latest) ?? '';
    const spec = withTolerations(template.spec);
    const labels = { [HASH_LABEL]: hash, [GENERATION_LABEL]: generationOf(set) ?? '1' };
    const rollout: Rollout = {
      set,
      isUpdated: (pod) => hashOf(pod) === hash || isOfThisGeneration(pod),
      isAvailable: (pod) => availableAt(pod, minReadySeconds) <= now,
      createOn: (node) =>
        createPod(
          set,
          podFrom(set, { ...template, spec: pinnedTo(spec, node) }, { labels }),
          `${node} needs a pod of ${labelOf(set)}.`,
        ),
    };
    const posts = postsOf(view, spec, pods);
    const status = statusOf(rollout, posts);
    const note = `${labelOf(set)} belongs on ${counted(status.desiredNumberScheduled, 'node')}, and is ready on ${status.numberReady}.`;
    const old = history.revisions.filter((revision) => revision !== history.latest);
    const unused = old.filter((revision) => !pods.some((pod) => hashOf(pod) === hashOf(revision)));
    return {
      writes: [
        ...updateStatus(set, status, note),
        ...managePods(rollout, posts),
        // Old revisions that are still in use count towards the limit.
        ...pruneRevisions(set, unused, revisionHistoryLimit - (old.length - unused.length)),
      ],
      requeueAfter: untilFirst(
        now,
        pods.map((pod) => availableAt(pod, minReadySeconds)),
      ),
    };
  },
};
