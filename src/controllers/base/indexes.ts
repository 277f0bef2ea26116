// Lookups that the store lacks, kept up to date change by change so that no controller has to scan it.
import type { core } from '../../apiserver/generated/types.ts';
import { type Change, keyOf, type ObjectRef } from '../../apiserver/index.ts';
import { lookUp, type Tree, valuesUnder, withEntry, withoutEntry } from '../../apiserver/store/tree.ts';
import { equal } from '../../json/json.ts';
import { type ApiObject, controllerOf, isAbout, type Kind, POD, REPLICA_SET, REVISION, VOLUME } from './kinds.ts';
import { type Amounts, claimNamesOf, hasEnded, requestsOf, wasTurnedDown } from './pods.ts';

export interface Indexes {
  /** Keyed by a term and then by the object's own key. */
  readonly refs: Tree<ObjectRef>;
  /** By node: what the pods on it request, with their number as `pods`. */
  readonly loads: Tree<Amounts>;
}

export const NO_INDEXES: Indexes = { refs: undefined, loads: undefined };

/** What objects can be looked up by. */
export const TERMS = {
  owner: (uid = '') => `owner ${uid}`,
  orphan: ({ resource }: Pick<Kind, 'resource'>, namespace = '') => `orphan ${resource} ${namespace}`,
  label: (namespace: string, key: string, value: string) => `label ${namespace} ${key}=${value}`,
  node: (name = '') => `node ${name}`,
  address: (ip: string) => `address ${ip}`,
  /** The pods that use a claim, and the volumes that name it. */
  claim: (namespace: string, name: string) => `claim ${namespace} ${name}`,
  freeVolume: () => 'free volume',
  turnedDown: () => 'turned down',
  antiAffinity: () => 'anti-affinity',
};

const ADOPTABLE = [POD, REPLICA_SET, REVISION];

function podTerms(namespace: string, pod: core.Pod): string[] {
  const { metadata, spec, status } = pod;
  return [
    TERMS.node(spec.nodeName),
    ...(wasTurnedDown(pod) ? [TERMS.turnedDown()] : []),
    ...(status.podIP ? [TERMS.address(status.podIP)] : []),
    ...(spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ? [TERMS.antiAffinity()] : []),
    ...claimNamesOf(pod).map((name) => TERMS.claim(namespace, name)),
    ...Object.entries(metadata.labels ?? {}).map(([key, value]) => TERMS.label(namespace, key, value)),
  ];
}

const volumeTerm = ({ spec: { claimRef } }: core.PersistentVolume) =>
  claimRef ? TERMS.claim(claimRef.namespace ?? '', claimRef.name ?? '') : TERMS.freeVolume();

function termsOf(change: Change, object: ApiObject | undefined): string[] {
  if (!object) return [];
  const { ref } = change;
  const isOrphan = !controllerOf(object) && ADOPTABLE.some((kind) => isAbout(change, kind));
  return [
    ...(object.metadata.ownerReferences ?? []).map(({ uid }) => TERMS.owner(uid)),
    ...(isOrphan ? [TERMS.orphan(ref, ref.namespace)] : []),
    ...(isAbout(change, POD) ? podTerms(ref.namespace, object as core.Pod) : []),
    ...(isAbout(change, VOLUME) ? [volumeTerm(object as core.PersistentVolume)] : []),
  ];
}

const nodeUsedBy = (pod: core.Pod | undefined) => (pod && !hasEnded(pod) ? pod.spec.nodeName : undefined);

function withLoad(loads: Indexes['loads'], pod: core.Pod | undefined, sign: bigint): Indexes['loads'] {
  const node = nodeUsedBy(pod);
  if (!pod || !node) return loads;
  const load = { ...lookUp(loads, node) };
  for (const [name, amount] of Object.entries(requestsOf(pod.spec))) load[name] = (load[name] ?? 0n) + sign * amount;
  return withEntry(loads, node, load);
}

export function withChange(indexes: Indexes, change: Change): Indexes {
  const before: ApiObject | undefined = change.previous;
  const after: ApiObject | undefined = change.type === 'DELETED' ? undefined : change.object;
  const [old, terms] = [new Set(termsOf(change, before)), new Set(termsOf(change, after))];
  const key = keyOf(change.ref);
  let { refs, loads } = indexes;
  for (const term of old) if (!terms.has(term)) refs = withoutEntry(refs, `${term}\n${key}`);
  for (const term of terms) if (!old.has(term)) refs = withEntry(refs, `${term}\n${key}`, change.ref);
  if (isAbout(change, POD)) {
    const [was, is] = [before as core.Pod | undefined, after as core.Pod | undefined];
    if (nodeUsedBy(was) !== nodeUsedBy(is) || !equal(was?.spec, is?.spec))
      loads = withLoad(withLoad(loads, was, -1n), is, 1n);
  }
  return { refs, loads };
}

export const refsUnder = ({ refs }: Indexes, term: string) => valuesUnder(refs, `${term}\n`);
