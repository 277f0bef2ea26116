import type { node } from '../../generated/types.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { immutable, invalidIf } from '../../validation/errors.ts';
import { validateGenericMetadata, validateGenericMetadataUpdate } from '../../validation/metadata.ts';
import { dnsLabel, dnsSubdomain } from '../../../go/names.ts';
import { defineSchemaOnlyKind } from '../schema-only.ts';

const validate = ({ metadata, handler }: node.RuntimeClass) => [
  ...validateGenericMetadata(metadata, dnsSubdomain),
  ...invalidIf('handler', handler, dnsLabel(handler)),
];

export const runtimeClass = defineSchemaOnlyKind<node.RuntimeClass>({
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  createOnUpdate: true,
  validate,
  validateUpdate: (object, old) => [
    ...validate(object),
    ...validateGenericMetadataUpdate(object.metadata, old.metadata),
    ...immutable('handler', object.handler, old.handler),
  ],
  columns: [NAME_COLUMN, { name: 'Handler', cell: ({ handler }) => handler }, AGE_COLUMN],
});
