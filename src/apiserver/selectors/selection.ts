// Which objects a list or a watch is about.
import type { KubeObject } from '../object.ts';
import type { Resource } from '../resource.ts';
import { type FieldRequirement, matchesFields } from './fields.ts';
import { matchesLabels, type Requirement } from './labels.ts';

export interface Selection {
  readonly labels: readonly Requirement[];
  readonly fields: readonly FieldRequirement[];
}

export const selects = (resource: Resource, { labels, fields }: Selection, object: KubeObject) =>
  matchesLabels(labels, object.metadata.labels) && matchesFields(resource, fields, object);
