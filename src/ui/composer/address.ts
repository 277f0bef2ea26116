// Which object a step is about. A name alone does not say, since two namespaces may each have it.
import { findKind, type ObjectRef } from '../../apiserver/index.ts';
import { homeNamespace, type Target } from '../../client/target.ts';
import { equal, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { nameOfTarget } from '../../scenario/import/index.ts';
import { type Outline, targetIn } from '../editor/outline.ts';
import { textOf, valueAt } from '../editor/paths.ts';
import { targetOf } from './steps.ts';

/** A step's target and namespace, as they are written. */
export interface Address {
  readonly target: string;
  readonly namespace?: string;
}

export function addressOf(step: JsonObject): Address {
  const namespace = textOf(step.namespace ?? valueAt(step.body, ['metadata', 'namespace']));
  return { target: targetOf(step), namespace: namespace || undefined };
}

/** What an address names, with the namespace that a run would give it. */
export function resolve({ cluster }: Outline, { target, namespace }: Address): Target | undefined {
  const found = targetIn(cluster, target, namespace);
  if (namespace !== undefined || !found?.ref?.name || !found.ref.namespace) return found;
  return targetIn(cluster, target, homeNamespace(cluster, found.ref));
}

export function isSameAddress(outline: Outline, a: Address, b: Address): boolean {
  const [first, second] = [resolve(outline, a), resolve(outline, b)];
  return first && second ? first.path === second.path : equal(a, b);
}

export const nameOf = (manifest: JsonObject) => textOf(valueAt(manifest, ['metadata', 'name']));

export const namespaceOf = (manifest: JsonObject) => textOf(valueAt(manifest, ['metadata', 'namespace'])) || 'default';

export function addressOfManifest({ cluster }: Outline, manifest: JsonObject): Address | undefined {
  const resource = findKind(cluster, textOf(manifest.apiVersion), textOf(manifest.kind));
  if (!resource) return undefined;
  const isElsewhere = resource.info.namespaced && namespaceOf(manifest) !== 'default';
  const target = nameOfTarget(cluster, resource, nameOf(manifest));
  return { target, namespace: isElsewhere ? namespaceOf(manifest) : undefined };
}

/** The starting object at an address, or else the one most like it: of its name, in its namespace, or of its kind. */
export function manifestFor(outline: Outline, address: Address): JsonObject | undefined {
  const { resource, ref } = resolve(outline, address) ?? {};
  const likeness = (manifest: JsonObject, { name, namespace }: ObjectRef) =>
    2 * Number(nameOf(manifest) === name) + Number(namespaceOf(manifest) === namespace);
  const ofKind = outline.manifests
    .map(({ value }) => objectIn(value))
    .filter(({ kind }) => kind === resource?.info.kind);
  return ref && ofKind.sort((a, b) => likeness(a, ref) - likeness(b, ref)).at(-1);
}

/** Those that the starting objects are in. */
export const namespacesIn = ({ manifests }: Outline) => [
  ...new Set([
    'default',
    ...manifests.map(({ value }) => (value.kind === 'Namespace' ? nameOf(value) : namespaceOf(value))),
  ]),
];
