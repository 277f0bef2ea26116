// An APIService is stored, but no request is ever sent on to it.
import type { apiregistration } from '../../generated/types.ts';
import { quote } from '../../../go/print.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import type { FieldError } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { validateGenericMetadata, validateGenericMetadataUpdate } from '../../validation/metadata.ts';
import { defineSchemaOnlyKind, STATUS_ALONE } from '../schema-only.ts';

function validate({ metadata, spec: { version = '', group = '' } }: apiregistration.APIService): FieldError[] {
  const expected = `${version}.${group}`;
  return validateGenericMetadata(metadata, (name) =>
    when(name !== expected, `must be \`spec.version+"."+spec.group\`: ${quote(expected)}`),
  );
}

function availability({ status }: apiregistration.APIService): string {
  const condition = status.conditions?.find(({ type }) => type === 'Available');
  if (!condition) return 'Unknown';
  return condition.status !== 'True' && condition.reason
    ? `${condition.status} (${condition.reason})`
    : condition.status;
}

export const apiService = defineSchemaOnlyKind<apiregistration.APIService>({
  apiVersion: 'apiregistration.k8s.io/v1',
  kind: 'APIService',
  storagePrefix: 'apiregistration.k8s.io/apiservices',
  setDefaults({ spec }) {
    if (spec.service) spec.service.port ??= 443;
  },
  prepareForCreate({ spec, status }, { now }) {
    if (spec.service) return;
    const message = 'Local APIServices are always available';
    status.conditions = [{ type: 'Available', status: 'True', lastTransitionTime: now, reason: 'Local', message }];
  },
  validate,
  validateUpdate: (object, old) => [
    ...validateGenericMetadataUpdate(object.metadata, old.metadata),
    ...validate(object),
  ],
  subresources: { status: STATUS_ALONE },
  columns: [
    NAME_COLUMN,
    { name: 'Service', cell: ({ spec: { service } }) => (service ? `${service.namespace}/${service.name}` : 'Local') },
    { name: 'Available', cell: availability },
    AGE_COLUMN,
  ],
});
