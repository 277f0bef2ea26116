import type { Json } from '../../json/json.ts';

/** The shape of `generated/schemas.json`, which `npm run schemas` writes from a real kube-apiserver. */
export interface SchemaTable {
  /** Short package name (`core.v1`) to its OpenAPI prefix (`io.k8s.api.core.v1`). */
  packages: Record<string, string>;
  /** `apps/v1 Deployment` to the name of its struct. */
  kinds: Record<string, string>;
  /** Go's name for a named non-struct type (`v1.Protocol`) to the type beneath it. */
  aliases: Record<string, string>;
  /** Structs that one manager owns as a whole. */
  atomic: string[];
  /** Fields in Go's order, which is also their order on the wire. */
  structs: Record<string, FieldRow[]>;
}

/** The JSON name (empty for an embedded struct), the type in Go's notation, the protobuf number, and the rest. */
export type FieldRow = [name: string, type: string, number: number, traits?: FieldTraits];

export interface FieldTraits {
  /** No `omitempty`: the zero value is sent too. */
  always?: true;
  omitZero?: true;
  required?: true;
  default?: Json;
  enum?: string[];
  patchStrategy?: string;
  patchMergeKey?: string;
  listType?: 'atomic' | 'set' | 'map';
  listKeys?: string[];
  mapType?: 'atomic' | 'granular';
}

/** The shape of `generated/discovery.json`: each group version's resources, as the real server lists them. */
export interface DiscoveryTable {
  version: Record<string, string>;
  groupVersions: Record<string, DiscoveredResource[]>;
}

export interface DiscoveredResource {
  /** The plural, or `plural/subresource`. */
  name: string;
  singularName: string;
  namespaced: boolean;
  group?: string;
  version?: string;
  kind: string;
  verbs: string[];
  shortNames?: string[];
  categories?: string[];
  storageVersionHash?: string;
}
