// The objects of a cluster at one point of a run, arranged by their owners.
import { allStored, type ClusterState, findKind, keyOf, type KubeObject } from '../../apiserver/index.ts';
import { tabulate } from '../../apiserver/read/table.ts';
import { groupBy } from '../../json/group-by.ts';
import { remembering } from '../../json/remember.ts';
import { parseScenario, startCluster } from '../../scenario/index.ts';
import { objectsAt } from '../../trace/inspect.ts';
import type { Trace } from '../../trace/trace.ts';
import { textOf, valueAt } from '../editor/paths.ts';
import type { Tone } from '../theme/colours.ts';

/** One line of the tree. */
export interface TreeLine {
  readonly key: string;
  readonly object: KubeObject;
  /** How many owners it is under. */
  readonly depth: number;
  /** Such as `2/3`. */
  readonly ready?: string;
  /** Such as `Running` or `Terminating`. */
  readonly status?: string;
  readonly tone: Tone;
}

/** The keys of what a cluster with no starting objects has. */
const builtInKeys = remembering((workloads: boolean) => {
  const empty = startCluster(parseScenario(`server: { workloads: ${workloads} }`));
  return new Set(allStored(empty).map(({ ref }) => keyOf(ref)));
});

/** What every cluster or namespace has, and nobody came to see. A node is worth seeing, since it can be drained. */
function isFurniture(key: string, { kind, metadata: { name } }: KubeObject, { settings }: ClusterState): boolean {
  const inEachNamespace = ['ServiceAccount default', 'ConfigMap kube-root-ca.crt'].includes(`${kind} ${name}`);
  return inEachNamespace || (kind !== 'Node' && builtInKeys(Boolean(settings.workloads)).has(key));
}

/** `end` is the cluster after the run. Whatever the run did not touch was the same all along. */
function objectsAfter(moves: number, trace: Trace, end: ClusterState): [key: string, object: KubeObject][] {
  const touched = new Set(trace.objects.map(({ key }) => key));
  const named = new Set(trace.requests.filter(({ controller }) => !controller).map(({ object }) => object));
  const untouched = allStored(end).map(({ ref, object }) => [keyOf(ref), object] satisfies [string, KubeObject]);
  return [...untouched.filter(([key]) => !touched.has(key)), ...objectsAt(trace, moves)].filter(
    ([key, object]) => named.has(key) || (object.kind !== 'Event' && !isFurniture(key, object, end)),
  );
}

const SETTLED = /^(Running|Ready|Active|Bound|Available|Complete|Completed)$/;
const BROKEN = /Err|BackOff|Fail|NotReady|Lost|OOM/;

/** As `kubectl get` would say it. */
function stateOf(object: KubeObject, cluster: ClusterState): Pick<TreeLine, 'ready' | 'status' | 'tone'> {
  const resource = findKind(cluster, object.apiVersion, object.kind);
  const { columnDefinitions = [], cells = [] } = resource ? tabulate(resource, [object], cluster.now) : {};
  const cell = (column: string) => textOf(cells[0]?.[columnDefinitions.findIndex(({ name }) => name === column)]);
  const count = cell('Desired') ? `${cell('Ready')}/${cell('Desired')}` : cell('Ready') || cell('Completions');
  const status = valueAt(object, ['metadata', 'deletionTimestamp']) ? 'Terminating' : cell('Status');
  const [have, want] = count.split('/');
  const isSettled =
    status === 'Completed' || ((want === undefined || have === want) && (!status || SETTLED.test(status)));
  const tone = BROKEN.test(status) ? 'bad' : !isSettled ? 'warn' : want === '0' ? 'plain' : 'good';
  return { ready: count || undefined, status: status || undefined, tone };
}

/** Workloads come first, and what holds them last. */
const KIND_ORDER = [
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'CronJob',
  'Job',
  'ReplicaSet',
  'Pod',
  '',
  'Namespace',
  'Node',
];

const rankOf = ({ kind }: KubeObject) => KIND_ORDER.indexOf(KIND_ORDER.includes(kind) ? kind : '');

/** Each object that exists after that many moves, under its owner. An object whose owner is gone is at the top. */
export function treeAfter(moves: number, trace: Trace, end: ClusterState): TreeLine[] {
  const entries = objectsAfter(moves, trace, end).sort(
    ([aKey, a], [bKey, b]) => rankOf(a) - rankOf(b) || aKey.localeCompare(bKey, 'en', { numeric: true }),
  );
  const uids = new Set(entries.map(([, { metadata }]) => metadata.uid));
  function ownerOf([, { metadata }]: (typeof entries)[number]) {
    const owners = metadata.ownerReferences?.filter(({ uid }) => uids.has(uid)) ?? [];
    return (owners.find(({ controller }) => controller) ?? owners[0])?.uid;
  }
  const dependents = groupBy(entries, ownerOf);
  const lines = new Map<string, TreeLine>();
  function add([key, object]: (typeof entries)[number], depth: number): void {
    if (lines.has(key)) return;
    lines.set(key, { key, object, depth, ...stateOf(object, end) });
    for (const dependent of dependents.get(object.metadata.uid ?? '') ?? []) add(dependent, depth + 1);
  }
  // Objects that own each other are under no top one, so they are added after the rest.
  for (const entry of [...(dependents.get(undefined) ?? []), ...entries]) add(entry, 0);
  return [...lines.values()];
}
