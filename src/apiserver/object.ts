import { type JsonObject, withKey } from '../json/json.ts';
import type { meta } from './generated/types.ts';

export type ObjectMeta = meta.ObjectMeta;

/** What every kind has in common. */
export type HasMetadata = { metadata: ObjectMeta };

/** An API object of any kind. */
export type KubeObject = JsonObject & { apiVersion: string; kind: string; metadata: ObjectMeta };

/** A copy with one field of its metadata changed. It shares the rest. */
export const withMetadata = <Key extends keyof ObjectMeta>(object: KubeObject, key: Key, value: ObjectMeta[Key]) =>
  withKey(object, 'metadata', withKey(object.metadata, key, value));

/** Gives a draft the generation after the stored object's. */
export function startGeneration({ metadata }: HasMetadata, old: HasMetadata): void {
  metadata.generation = (old.metadata.generation ?? 0) + 1;
}

/** Where an object is stored. */
export interface ObjectRef {
  readonly group: string;
  /** The plural, as in a URL. */
  readonly resource: string;
  /** Empty for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
}

/** Where a CustomResourceDefinition is stored. */
export function definitionRef(name = ''): ObjectRef {
  return { group: 'apiextensions.k8s.io', resource: 'customresourcedefinitions', namespace: '', name };
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

export const joinApiVersion = (group: string, version: string) => (group ? `${group}/${version}` : version);

/** RFC 3339 to the second, as `metav1.Time` is written. */
export const timestamp = (epochMs: number) => `${new Date(epochMs).toISOString().slice(0, -5)}Z`;
