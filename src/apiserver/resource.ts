import type { Json } from '../json/json.ts';
import type { Caller } from './call-out.ts';
import type { KubeObject } from './object.ts';
import type { Schema } from './schema/schema.ts';
import type { DiscoveredResource } from './schema/table.ts';
import type { Strategy } from './strategy.ts';

/** One version of one kind, built in or custom: all that the request paths need to serve it. */
export interface Resource {
  readonly group: string;
  readonly version: string;
  readonly apiVersion: string;
  readonly listKind: string;
  /** Its plural, kind, scope and verbs, as discovery lists them. */
  readonly info: DiscoveredResource;
  /** Discovery's entries for its subresources, by the name after the slash. */
  readonly subresources: Readonly<Record<string, DiscoveredResource>>;
  readonly schema: Schema;
  readonly strategy: Strategy;
  /** Defined by a CustomResourceDefinition. */
  readonly custom: boolean;
  /**
   * A changeable copy of `body` as the server would hold it, before defaults. It adds the path of each field that it
   * drops to `unknownFields`, and throws a `DecodeError` for a value that it cannot hold.
   */
  decode(body: Json, unknownFields?: string[]): KubeObject;
  /** Between this version and the stored one. Neither changes its argument. */
  toStored(object: KubeObject): KubeObject;
  fromStored(stored: KubeObject): KubeObject;
  /** Only where a webhook converts: the same resource, whose conversions ask it. Those above leave the version alone. */
  readonly withCaller?: (caller: Caller) => Resource;
  /** Only on what that gives: converts in one review the objects that `fromStored` is about to be asked for. */
  readAhead?(stored: readonly KubeObject[]): void;
}

export const asking = (resource: Resource, caller: Caller) => resource.withCaller?.(caller) ?? resource;

export const shown = ({ strategy }: Resource, object: KubeObject) => strategy.shown(object) as KubeObject;
