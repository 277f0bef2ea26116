// Why a pod cannot go on a node, in the real scheduler's words.
import type { core } from '../../apiserver/generated/types.ts';
import { nanosOf } from '../../go/quantity.ts';
import { own } from '../../json/json.ts';
import { TERMS } from '../base/indexes.ts';
import { CLAIM, isDeleting, keyIn, nameOf, NAMESPACE, NODE, POD, STORAGE_CLASS, VOLUME } from '../base/kinds.ts';
import { selects } from '../base/ownership.ts';
import { matchesNode, tolerationsFor, UNSCHEDULABLE, untoleratedTaints, wantsNode } from '../base/placement.ts';
import { claimNamesOf, hasEnded, requestsOf } from '../base/pods.ts';
import type { View } from '../base/view.ts';

export interface Obstacle {
  readonly reasons: readonly string[];
  /** It would go away if other pods did. */
  readonly isCrowding?: boolean;
}

type Filter = (node: core.Node) => Obstacle | false;

const claimsOf = (view: View, pod: core.Pod) =>
  claimNamesOf(pod).map((name) => ({ name, claim: view.get(CLAIM, keyIn(pod.metadata.namespace, name)) }));

/** What keeps the pod off every node. Claims count only in a cluster where something binds them. */
export function claimObstacle(view: View, pod: core.Pod): string | undefined {
  if (!view.cluster.settings.workloads) return undefined;
  for (const { name, claim } of claimsOf(view, pod)) {
    if (!claim) return `persistentvolumeclaim "${name}" not found`;
    if (isDeleting(claim)) return `persistentvolumeclaim "${name}" is being deleted`;
    const mode = view.get(STORAGE_CLASS, claim.spec.storageClassName ?? '')?.volumeBindingMode;
    if (claim.status.phase !== 'Bound' && mode !== 'WaitForFirstConsumer')
      return 'pod has unbound immediate PersistentVolumeClaims';
  }
  return undefined;
}

/** A node that states no resources has room for anything. */
function resourceFilter(view: View, { spec }: core.Pod): Filter {
  const requests = Object.entries(requestsOf(spec)).filter(([, amount]) => amount > 0n);
  return (node) => {
    const { allocatable } = node.status;
    if (!allocatable) return false;
    const load = view.loadOf(nameOf(node));
    const roomFor = (name: string) =>
      name === 'pods' && !allocatable.pods ? Infinity : nanosOf(own(allocatable, name));
    const short = requests.filter(([name, amount]) => amount + (own(load, name) ?? 0n) > roomFor(name));
    return (
      short.length > 0 && {
        reasons: short.map(([name]) => (name === 'pods' ? 'Too many pods' : `Insufficient ${name}`)),
        isCrowding: short.every(([name, amount]) => amount <= roomFor(name)),
      }
    );
  };
}

const hostPortsOf = ({ spec }: core.Pod) =>
  (spec.containers ?? []).flatMap(({ ports = [] }) => ports).filter(({ hostPort }) => hostPort);

function portFilter(view: View, pod: core.Pod): Filter {
  const wanted = hostPortsOf(pod);
  const isAnyAddress = ({ hostIP }: core.ContainerPort) => !hostIP || hostIP === '0.0.0.0';
  const clash = (a: core.ContainerPort, b: core.ContainerPort) =>
    a.hostPort === b.hostPort &&
    a.protocol === b.protocol &&
    (isAnyAddress(a) || isAnyAddress(b) || a.hostIP === b.hostIP);
  return (node) =>
    wanted.length > 0 &&
    view
      .find(POD, TERMS.node(nameOf(node)))
      .flatMap((other) => (hasEnded(other) ? [] : hostPortsOf(other)))
      .some((taken) => wanted.some((port) => clash(port, taken))) && {
      reasons: ["node(s) didn't have free ports for the requested pod ports"],
      isCrowding: true,
    };
}

function namespacesOf(view: View, pod: core.Pod, { namespaces = [], namespaceSelector }: core.PodAffinityTerm) {
  if (!namespaceSelector) return namespaces.length > 0 ? namespaces : [pod.metadata.namespace ?? ''];
  return [
    ...namespaces,
    ...view
      .list(NAMESPACE)
      .filter((one) => selects(namespaceSelector, one))
      .map(nameOf),
  ];
}

const isPlaced = (pod: core.Pod) => !!pod.spec.nodeName && !hasEnded(pod);

function neighbourFilters(view: View, pod: core.Pod): Filter[] {
  const requiredBy = ({ spec }: core.Pod, kind: 'podAffinity' | 'podAntiAffinity') =>
    spec.affinity?.[kind]?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  const covers = (owner: core.Pod, term: core.PodAffinityTerm) =>
    selects(term.labelSelector, pod) && namespacesOf(view, owner, term).includes(pod.metadata.namespace ?? '');
  const matching = (term: core.PodAffinityTerm) =>
    namespacesOf(view, pod, term).flatMap((namespace) =>
      view.podsMatching(namespace, term.labelSelector).filter(isPlaced),
    );
  const domainOf = (node: core.Node | undefined, { topologyKey }: core.PodAffinityTerm) =>
    own(node?.metadata.labels, topologyKey);
  function nearAny(pods: readonly core.Pod[], term: core.PodAffinityTerm): (node: core.Node) => boolean {
    const domains = new Set(pods.map(({ spec }) => domainOf(view.get(NODE, spec.nodeName ?? ''), term)));
    return (node) => domainOf(node, term) !== undefined && domains.has(domainOf(node, term));
  }
  const keepsAway = (pods: readonly core.Pod[], term: core.PodAffinityTerm, reason: string): Filter => {
    const isNear = nearAny(pods, term);
    return (node) => isNear(node) && { reasons: [reason], isCrowding: true };
  };

  return [
    ...requiredBy(pod, 'podAffinity').map((term): Filter => {
      const others = matching(term);
      // The first of a group that wants to be together may go anywhere.
      const isFirst = others.length === 0 && covers(pod, term);
      const isNear = isFirst ? (node: core.Node) => domainOf(node, term) !== undefined : nearAny(others, term);
      return (node) => !isNear(node) && { reasons: ["node(s) didn't match pod affinity rules"] };
    }),
    ...requiredBy(pod, 'podAntiAffinity').map((term) =>
      keepsAway(matching(term), term, "node(s) didn't match pod anti-affinity rules"),
    ),
    ...view
      .find(POD, TERMS.antiAffinity())
      .filter(isPlaced)
      .flatMap((other) =>
        requiredBy(other, 'podAntiAffinity')
          .filter((term) => covers(other, term))
          .map((term) => keepsAway([other], term, "node(s) didn't satisfy existing pods anti-affinity rules")),
      ),
  ];
}

/** The first obstacle to the pod on a node, if there is any. */
export function obstaclesTo(view: View, pod: core.Pod): (node: core.Node) => Obstacle | undefined {
  const { spec } = pod;
  const volumes = claimsOf(view, pod).flatMap(({ claim }) => view.get(VOLUME, claim?.spec.volumeName ?? '') ?? []);
  const ignoresCordons = tolerationsFor(spec, { key: UNSCHEDULABLE, effect: 'NoSchedule' }).length > 0;
  const filters: Filter[] = [
    (node) => !!node.spec.unschedulable && !ignoresCordons && { reasons: ['node(s) were unschedulable'] },
    (node) => untoleratedTaints(spec, node).length > 0 && { reasons: ['node(s) had untolerated taint(s)'] },
    (node) => !wantsNode(spec, node) && { reasons: ["node(s) didn't match Pod's node affinity/selector"] },
    portFilter(view, pod),
    resourceFilter(view, pod),
    (node) =>
      !volumes.every((volume) => matchesNode(volume.spec.nodeAffinity?.required, node)) && {
        reasons: ["node(s) didn't match PersistentVolume's node affinity"],
      },
    ...neighbourFilters(view, pod),
  ];
  return (node) => filters.reduce<Obstacle | false>((found, filter) => found || filter(node), false) || undefined;
}
