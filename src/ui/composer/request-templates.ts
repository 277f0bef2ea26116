// What a new request starts as: something that works, and that is worth racing.
import { findKind } from '../../apiserver/index.ts';
import type { Verb } from '../../client/verbs.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { nameOfTarget, withoutLeftovers } from '../../scenario/import/index.ts';
import { type Outline, targetIn } from '../editor/outline.ts';
import { textOf, valueAt } from '../editor/paths.ts';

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

export function targetOfManifest({ cluster }: Outline, { apiVersion, kind, metadata }: JsonObject): string | undefined {
  const resource = findKind(cluster, textOf(apiVersion), textOf(kind));
  return resource && nameOfTarget(cluster, resource, textOf(objectIn(metadata).name));
}

/** The starting object that a target names, or else the last of its kind. */
export function manifestFor(outline: Outline, target: string): JsonObject | undefined {
  const { resource, ref } = targetIn(outline.cluster, target) ?? {};
  const ofKind = outline.manifests.map(({ value }) => value).filter(({ kind }) => kind === resource?.info.kind);
  return ofKind.find((manifest) => valueAt(manifest, ['metadata', 'name']) === ref?.name) ?? ofKind.at(-1);
}

/** A verb takes either one object or a collection. */
export function targetFor(outline: Outline, verb: Verb, target: string): string {
  const { resource, ref, isPath } = targetIn(outline.cluster, target) ?? {};
  if (!resource || isPath) return target;
  if (verb === 'list' || verb === 'create' || verb === 'watch') return nameOfTarget(outline.cluster, resource);
  const name = textOf(valueAt(manifestFor(outline, target), ['metadata', 'name'])) || 'example';
  return ref?.name ? target : nameOfTarget(outline.cluster, resource, name);
}

const asName = (client: string) =>
  client
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 30) || 'client';

/** What an apply must say besides its fields. */
export function identityOf(outline: Outline, target: string): JsonObject {
  const { resource, ref, subresource } = targetIn(outline.cluster, target) ?? {};
  const type =
    subresource === 'scale'
      ? { apiVersion: 'autoscaling/v1', kind: 'Scale' }
      : { apiVersion: resource?.apiVersion, kind: resource?.info.kind };
  return { ...type, metadata: { name: ref?.name } };
}

/** A small change that any two clients make differently. */
export function sampleChange(outline: Outline, target: string, client: string): JsonObject {
  const manifest = manifestFor(outline, target);
  const subresource = targetIn(outline.cluster, target)?.subresource;
  const replicas = valueAt(manifest, ['spec', 'replicas']);
  const clients = Object.keys(objectIn(outline.root?.clients));
  if (subresource === 'status') return { status: {} };
  if (subresource === 'scale' || typeof replicas === 'number') {
    return { spec: { replicas: Number(replicas ?? 1) + 1 + [...clients, client].indexOf(client) } };
  }
  if (manifest?.kind === 'ConfigMap') return { data: { [asName(client)]: 'was here' } };
  return { metadata: { labels: { 'changed-by': asName(client) } } };
}

export function sampleObject(outline: Outline, target: string, client: string): Json {
  const manifest = withoutLeftovers(manifestFor(outline, target) ?? identityOf(outline, target));
  const metadata = isObject(manifest.metadata) ? manifest.metadata : {};
  return { ...manifest, metadata: { ...metadata, name: `from-${asName(client)}` } };
}
