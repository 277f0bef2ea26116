// What a new request starts as: something that works, and that is worth racing.
import { mergePatch } from '../../apiserver/index.ts';
import type { Verb } from '../../client/verbs.ts';
import type { Json, JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { literal } from '../../scenario/import/imported.ts';
import { nameOfTarget, withoutLeftovers } from '../../scenario/import/index.ts';
import type { Outline } from '../editor/outline.ts';
import { valueAt } from '../editor/paths.ts';
import { type Address, addressOfManifest, manifestFor, nameOf, resolve } from './address.ts';

export const VERB_HINTS: Readonly<Record<Verb, string>> = {
  get: 'Read one object',
  list: 'Read a collection',
  create: 'Add a new object',
  put: 'Read an object, change it and send it all back',
  patch: 'Send only a change',
  apply: 'State the fields that this client wants',
  delete: 'Remove an object',
  watch: 'Follow changes',
};

/** A verb takes either one object or a collection. */
export function addressFor(outline: Outline, verb: Verb, address: Address): Address {
  const { resource, ref, isPath } = resolve(outline, address) ?? {};
  if (!resource || !ref || isPath) return address;
  if (verb === 'list' || verb === 'create' || verb === 'watch') {
    const namespace = address.namespace ?? (['', 'default'].includes(ref.namespace) ? undefined : ref.namespace);
    return { target: nameOfTarget(outline.cluster, resource), namespace };
  }
  if (ref.name) return address;
  const manifest = manifestFor(outline, address);
  const starting = manifest && nameOf(manifest) ? addressOfManifest(outline, manifest) : undefined;
  return starting ?? { ...address, target: nameOfTarget(outline.cluster, resource, 'example') };
}

const asName = (client: string) =>
  client
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 30) || 'client';

/** What an apply must say besides its fields. */
export function identityOf(outline: Outline, address: Address): JsonObject {
  const { resource, ref, subresource } = resolve(outline, address) ?? {};
  const type =
    subresource === 'scale'
      ? { apiVersion: 'autoscaling/v1', kind: 'Scale' }
      : { apiVersion: resource?.apiVersion, kind: resource?.info.kind };
  return objectIn(mergePatch({}, { ...type, metadata: { name: ref?.name || undefined } }));
}

/** A small change that any two clients make differently. */
function sampleChange(outline: Outline, address: Address, client: string): JsonObject {
  const manifest = manifestFor(outline, address);
  const subresource = resolve(outline, address)?.subresource;
  const replicas = valueAt(manifest, ['spec', 'replicas']);
  const clients = Object.keys(objectIn(outline.root?.clients));
  if (subresource === 'status') return { status: {} };
  if (subresource === 'scale' || typeof replicas === 'number') {
    return { spec: { replicas: Number(replicas ?? 1) + 1 + [...clients, client].indexOf(client) } };
  }
  if (manifest?.kind === 'ConfigMap') return { data: { [asName(client)]: 'was here' } };
  return { metadata: { labels: { 'changed-by': asName(client) } } };
}

export function sampleBody(outline: Outline, verb: Verb, address: Address, client: string): Json | undefined {
  if (verb === 'create') {
    const manifest = literal(withoutLeftovers(manifestFor(outline, address) ?? identityOf(outline, address)));
    return mergePatch(manifest, { metadata: { name: `from-${asName(client)}`, namespace: null } });
  }
  if (verb === 'apply') return mergePatch(identityOf(outline, address), sampleChange(outline, address, client));
  return verb === 'put' || verb === 'patch' ? sampleChange(outline, address, client) : undefined;
}
