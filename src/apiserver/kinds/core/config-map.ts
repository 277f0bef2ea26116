import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { byteLength } from '../../../go/print.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, invalid, invalidIf, tooLong } from '../../validation/errors.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { configKey } from '../../../go/names.ts';
import { validateSealed } from '../rules.ts';

const MAX_BYTES = 1024 * 1024;

function validate({ metadata, data = {}, binaryData = {} }: core.ConfigMap): FieldError[] {
  const errors = validateMetadata(metadata);
  let size = 0;
  for (const [key, value] of Object.entries(data)) {
    errors.push(...invalidIf(`data[${key}]`, key, configKey(key)));
    if (own(binaryData, key) !== undefined)
      errors.push(invalid(`data[${key}]`, key, 'duplicate of key present in binaryData'));
    size += byteLength(value);
  }
  for (const [key, value] of Object.entries(binaryData)) {
    errors.push(...invalidIf(`binaryData[${key}]`, key, configKey(key)));
    size += atob(value).length;
  }
  return size > MAX_BYTES ? [...errors, tooLong('[]', MAX_BYTES)] : errors;
}

export const configMap = defineKind<core.ConfigMap>({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  validate,
  changesOnRead: ({ binaryData = {} }) => Object.values(binaryData).some((value) => value === null),
  validateUpdate: (object, old, context) => [
    ...validateMetadataUpdate(object.metadata, old.metadata),
    ...validateSealed(object, old, context, ['immutable', 'data', 'binaryData'], 'data'),
    ...validate(object),
  ],
  columns: [
    NAME_COLUMN,
    {
      name: 'Data',
      cell: ({ data = {}, binaryData = {} }) => Object.keys(data).length + Object.keys(binaryData).length,
    },
    AGE_COLUMN,
  ],
});
