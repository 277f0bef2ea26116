// What a controller reads: the store as it is now, with the indexes.
import type { core, meta } from '../../apiserver/generated/types.ts';
import {
  type ClusterState,
  getObject,
  listStored,
  matchesLabels,
  type ObjectRef,
  requirementsOf,
} from '../../apiserver/index.ts';
import { lookUp } from '../../apiserver/store/tree.ts';
import type { FateRule } from './fates.ts';
import { type Indexes, refsUnder, TERMS } from './indexes.ts';
import { type ApiObject, isAbout, keyIn, type Kind, POD, splitKey } from './kinds.ts';
import type { Amounts } from './pods.ts';

export class View {
  readonly cluster: ClusterState;
  readonly fates: readonly FateRule[];
  readonly #indexes: Indexes;

  constructor(cluster: ClusterState, indexes: Indexes, fates: readonly FateRule[]) {
    this.cluster = cluster;
    this.fates = fates;
    this.#indexes = indexes;
  }

  at(ref: ObjectRef): ApiObject | undefined {
    return getObject(this.cluster, ref);
  }

  get<T extends ApiObject>({ group, resource }: Kind<T>, key: string): T | undefined {
    return this.at({ group, resource, ...splitKey(key) }) as T | undefined;
  }

  list<T extends ApiObject>({ group, resource }: Kind<T>, namespace?: string): T[] {
    return listStored(this.cluster, group, resource, namespace).map(({ object }): ApiObject => object) as T[];
  }

  /** Where the objects with one of the `TERMS` are, in the order of their keys. */
  refs(term: string): Iterable<ObjectRef> {
    return refsUnder(this.#indexes, term);
  }

  keys(term: string): string[] {
    return [...this.refs(term)].map(({ namespace, name }) => keyIn(namespace, name));
  }

  find<T extends ApiObject>(kind: Kind<T>, term: string): T[] {
    const found: T[] = [];
    for (const ref of this.refs(term)) if (isAbout({ ref }, kind)) found.push(this.at(ref) as T);
    return found;
  }

  podsMatching(namespace = '', selector: meta.LabelSelector | null | undefined): core.Pod[] {
    if (!selector) return [];
    const [label] = Object.entries(selector.matchLabels ?? {});
    const candidates = label ? this.find(POD, TERMS.label(namespace, ...label)) : this.list(POD, namespace);
    const requirements = requirementsOf(selector);
    return candidates.filter(({ metadata }) => matchesLabels(requirements, metadata.labels));
  }

  loadOf(node: string): Amounts {
    return lookUp(this.#indexes.loads, node) ?? {};
  }
}
