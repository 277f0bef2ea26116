import { isObject } from '../../../json/json.ts';
import type { apps } from '../../generated/types.ts';
import { splitApiVersion } from '../../object.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { immutable, nonNegative, required } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';

function controllerOf({ metadata }: apps.ControllerRevision): string {
  const owner = metadata.ownerReferences?.find(({ controller }) => controller);
  if (!owner) return '<none>';
  const { group } = splitApiVersion(owner.apiVersion);
  return `${owner.kind.toLowerCase()}${group && `.${group}`}/${owner.name}`;
}

export const controllerRevision = defineKind<apps.ControllerRevision>({
  apiVersion: 'apps/v1',
  kind: 'ControllerRevision',
  resets: [],
  validate: ({ metadata, data, revision }) =>
    collect(
      validateMetadata(metadata),
      nonNegative('revision', revision),
      data === null
        ? required('data', 'data is mandatory')
        : !isObject(data) && required('data', 'data must be a valid JSON object'),
    ),
  validateUpdate: ({ metadata, data, revision }, old) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateMetadata(metadata),
    ...nonNegative('revision', revision),
    ...immutable('data', data, old.data),
  ],
  columns: [
    NAME_COLUMN,
    { name: 'Controller', cell: controllerOf },
    { name: 'Revision', cell: ({ revision }) => revision },
    AGE_COLUMN,
  ],
});
