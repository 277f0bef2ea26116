import { own } from '../../../json/json.ts';
import type { scheduling } from '../../generated/types.ts';
import type { HasMetadata } from '../../object.ts';
import { forbiddenRequest } from '../../status.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, forbidden, immutable, requiredChoice } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';

const HIGHEST_USER_VALUE = 1_000_000_000;
export const SYSTEM_PRIORITIES = { 'system-cluster-critical': 2_000_000_000, 'system-node-critical': 2_000_001_000 };

function validateValue({ metadata: { name = '' }, value, globalDefault }: scheduling.PriorityClass): FieldError[] {
  if (!name.startsWith('system-')) {
    return when(
      value > HIGHEST_USER_VALUE,
      forbidden('value', `maximum allowed value of a user defined priority is ${HIGHEST_USER_VALUE}`),
    );
  }
  const known = own(SYSTEM_PRIORITIES, name);
  const why =
    known === undefined
      ? `${name} is not a known system priority class`
      : known === value
        ? globalDefault && `globalDefault of ${name} PriorityClass must be false`
        : `value of ${name} PriorityClass must be ${known}`;
  return when(
    why,
    forbidden(
      'metadata.name',
      `priority class names with 'system-' prefix are reserved for system use only. error: ${why}`,
    ),
  );
}

const subject = ({ metadata }: HasMetadata) => ({
  group: 'scheduling.k8s.io',
  resource: 'priorityclasses',
  name: metadata.name ?? '',
});

export const priorityClass = defineKind<scheduling.PriorityClass>({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  setDefaults(draft) {
    draft.preemptionPolicy ??= 'PreemptLowerPriority';
  },
  // It starts at 1 and stays there.
  generationFollows: () => null,
  validate: (object) => [
    ...validateMetadata(object.metadata),
    ...validateValue(object),
    ...requiredChoice('preemptionPolicy', object.preemptionPolicy, ['PreemptLowerPriority', 'Never']),
  ],
  validateUpdate: (object, old) => [
    ...validateMetadataUpdate(object.metadata, old.metadata),
    ...when(object.value !== old.value, forbidden('value', 'may not be changed in an update.')),
    ...immutable('preemptionPolicy', object.preemptionPolicy, old.preemptionPolicy),
  ],
  prepareForDelete(draft) {
    if (own(SYSTEM_PRIORITIES, draft.metadata.name ?? ''))
      throw forbiddenRequest(subject(draft), 'this is a system priority class and cannot be deleted');
  },
  columns: [
    NAME_COLUMN,
    { name: 'Value', type: 'integer', cell: ({ value }) => value },
    { name: 'Global-Default', type: 'boolean', cell: ({ globalDefault }) => globalDefault ?? false },
    AGE_COLUMN,
    { name: 'PreemptionPolicy', cell: ({ preemptionPolicy }) => preemptionPolicy ?? '' },
  ],
});
