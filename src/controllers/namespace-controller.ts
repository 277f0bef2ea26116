// Deletes what is in a terminating namespace, its pods first, and then lets the namespace go.
import type { core } from '../apiserver/generated/types.ts';
import { listResources, listStored, refOf } from '../apiserver/index.ts';
import { groupBy } from '../json/group-by.ts';
import { statusText, withCondition } from './base/conditions.ts';
import { type Controller, NOTHING } from './base/controller.ts';
import { type ApiObject, isAbout, isDeleting, NAMESPACE, POD } from './base/kinds.ts';
import type { View } from './base/view.ts';
import { update, updateStatus, type Write } from './base/writes.ts';

const FINALIZER = 'kubernetes';

interface Collection {
  readonly target: core.ObjectReference;
  /** As the namespace's conditions name it: `deployments.apps`, or `pods.`. */
  readonly label: string;
  readonly objects: readonly ApiObject[];
}

/** Each place in the store once, however many versions and groups serve it. */
function contentsOf({ cluster }: View, namespace: string): Collection[] {
  const collections = new Map<string, Collection>();
  for (const served of listResources(cluster)) {
    const { group, resource } = refOf(served, namespace, '');
    const label = `${resource}.${group}`;
    if (!served.info.namespaced || group !== served.group || collections.has(label)) continue;
    const objects = listStored(cluster, group, resource, namespace).map(({ object }) => object);
    const target = { apiVersion: served.apiVersion, kind: served.info.kind, namespace };
    collections.set(label, { target, label, objects });
  }
  return [...collections.values()].filter(({ objects }) => objects.length > 0);
}

function report(namespace: core.Namespace, remaining: readonly Collection[], now: number): Write[] {
  const resources = remaining.map(({ label, objects }) => `${label} has ${objects.length} resource instances`);
  const held = remaining.flatMap(({ objects }) => objects.flatMap(({ metadata }) => metadata.finalizers ?? []));
  const finalizers = [...groupBy(held, String)].map(([name, all]) => `${name} in ${all.length} resource instances`);
  const fine = (reason: string, message: string) => ({ status: statusText(false), reason, message });
  const some = (reason: string, what: string, items: string[]) =>
    items.length > 0 ? { status: statusText(true), reason, message: `${what}: ${items.sort().join(', ')}` } : undefined;
  const found = {
    NamespaceDeletionDiscoveryFailure: fine('ResourcesDiscovered', 'All resources successfully discovered'),
    NamespaceDeletionGroupVersionParsingFailure: fine(
      'ParsedGroupVersions',
      'All legacy kube types successfully parsed',
    ),
    NamespaceDeletionContentFailure: fine(
      'ContentDeleted',
      'All content successfully deleted, may be waiting on finalization',
    ),
    NamespaceContentRemaining:
      some('SomeResourcesRemain', 'Some resources are remaining', resources) ??
      fine('ContentRemoved', 'All content successfully removed'),
    NamespaceFinalizersRemaining:
      some('SomeFinalizersRemain', 'Some content in the namespace has finalizers remaining', finalizers) ??
      fine('ContentHasNoFinalizers', 'All content-preserving finalizers finished'),
  };
  let { conditions } = namespace.status;
  for (const [type, condition] of Object.entries(found))
    conditions = withCondition(conditions, { type, ...condition }, now);
  const note = `The namespace ${namespace.metadata.name} waits for what remains in it.`;
  return updateStatus(namespace, { ...namespace.status, conditions }, note);
}

export const namespaceController: Controller = {
  component: 'namespace-controller',
  watches: 'everything',
  keysFor(change, view) {
    const name = isAbout(change, NAMESPACE) ? change.ref.name : change.ref.namespace;
    const namespace = name && view.get(NAMESPACE, name);
    return namespace && isDeleting(namespace) ? [name] : [];
  },
  reconcile(view, name, now) {
    const namespace = view.get(NAMESPACE, name);
    const finalizers = namespace?.spec.finalizers ?? [];
    if (!namespace || !isDeleting(namespace) || !finalizers.includes(FINALIZER)) return NOTHING;
    const contents = contentsOf(view, name);
    if (contents.length === 0) {
      const finalized = { ...namespace, spec: { finalizers: finalizers.filter((other) => other !== FINALIZER) } };
      return {
        writes: [{ ...update(finalized, `The namespace ${name} is empty, so it can go.`), subresource: 'finalize' }],
      };
    }

    const pods = contents.find(({ label }) => label === `${POD.resource}.`);
    const note = `The namespace ${name} is terminating, so ${pods ? 'its pods are deleted first' : 'everything in it is deleted'}.`;
    const deletions = (pods ? [pods] : contents)
      .filter(({ objects }) => !objects.every(isDeleting))
      .map(({ target }): Write => ({ verb: 'delete', target, body: { propagationPolicy: 'Background' }, note }));
    // While it waits for pods, a real one has counted nothing yet, and says that nothing remains.
    return { writes: deletions.length > 0 ? deletions : report(namespace, pods ? [] : contents, now) };
  },
};
