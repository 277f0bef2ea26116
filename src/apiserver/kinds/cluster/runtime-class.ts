import type { node } from '../../generated/types.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { immutable, invalidIf } from '../../validation/errors.ts';
import { validateGenericMetadata, validateGenericMetadataUpdate } from '../../validation/metadata.ts';
import { dnsLabel, dnsSubdomain } from '../../validation/names.ts';
import { defineSchemaOnlyKind } from '../schema-only.ts';

export const runtimeClass = defineSchemaOnlyKind<node.RuntimeClass>({
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  createOnUpdate: true,
  validate: ({ metadata, handler }) => [
    ...validateGenericMetadata(metadata, dnsSubdomain),
    ...invalidIf('handler', handler, dnsLabel(handler)),
  ],
  validateUpdate: ({ metadata, handler }, old) => [
    ...validateGenericMetadataUpdate(metadata, old.metadata),
    ...immutable('handler', handler, old.handler),
  ],
  columns: [NAME_COLUMN, { name: 'Handler', cell: ({ handler }) => handler }, AGE_COLUMN],
});
