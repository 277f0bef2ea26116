import { qualifiedName } from '../../../go/names.ts';
import { own } from '../../../json/json.ts';
import { printJson } from '../../../json/text.ts';
import type { core, storage } from '../../generated/types.ts';
import { AGE_COLUMN, type Context, defineKind, NAME_COLUMN } from '../../strategy.ts';
import {
  duplicate,
  type FieldError,
  forbidden,
  immutable,
  invalid,
  invalidIf,
  oneOf,
  required,
} from '../../validation/errors.ts';
import { each, noRepeats, requiredName, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { isDefaultStorageClass } from '../core/persistent-volume-claim.ts';
import { differsStrictly, revalidating } from '../rules.ts';

export const forbidUpdates = <T extends object>(object: T, old: T, context: Context, keys: (keyof T & string)[]) =>
  keys
    .filter((key) => differsStrictly(object, old, key, context))
    .map((key) => forbidden(key, `updates to ${key} are forbidden.`));

function validateTopology({ matchLabelExpressions }: core.TopologySelectorTerm, at: string): FieldError[] {
  const repeatedKey = noRepeats();
  return each(matchLabelExpressions, `${at}.matchLabelExpressions`, ({ key, values }, field) => {
    const repeated = noRepeats();
    return [
      ...when(!values?.length, required(`${field}.values`)),
      ...each(values, `${field}.values`, (value, place) => repeated(place, value)),
      ...invalidIf(`${field}.key`, key, qualifiedName(key)),
      ...repeatedKey(`${field}.key`, key),
    ];
  });
}

/** Neither the order of expressions and values counts, nor a value's repeats. Of two for one key, the last does. */
const meaningOf = ({ matchLabelExpressions }: core.TopologySelectorTerm) =>
  [
    ...new Map(
      matchLabelExpressions?.map(({ key, values }) => [key, printJson([key, [...new Set(values)].sort()])]),
    ).values(),
  ].sort();

function validate(object: storage.StorageClass): FieldError[] {
  const { metadata, provisioner, parameters, reclaimPolicy, volumeBindingMode, allowedTopologies } = object;
  const repeated = noRepeats();
  return [
    ...validateMetadata(metadata),
    ...requiredName('provisioner', provisioner.toLowerCase(), qualifiedName),
    ...when(own(parameters, '') !== undefined, invalid('parameters', '', 'field can not be empty.')),
    ...(reclaimPolicy ? oneOf('reclaimPolicy', reclaimPolicy, ['Delete', 'Retain']) : []),
    ...oneOf('volumeBindingMode', volumeBindingMode, ['Immediate', 'WaitForFirstConsumer']),
    ...each(allowedTopologies, 'allowedTopologies', (term, field) => [
      ...validateTopology(term, field),
      ...(term.matchLabelExpressions
        ? repeated(`${field}.matchLabelExpressions`, '', meaningOf(term))
        : [duplicate(`${field}.matchLabelExpressions`, '')]),
    ]),
  ];
}

export const storageClass = defineKind<storage.StorageClass>({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  returnsDeletedObject: true,
  setDefaults(draft) {
    draft.reclaimPolicy ??= 'Delete';
    draft.volumeBindingMode ??= 'Immediate';
  },
  ...revalidating(validate, (object, old, context) => [
    ...forbidUpdates(object, old, context, ['parameters', 'provisioner', 'reclaimPolicy']),
    ...immutable('volumeBindingMode', object.volumeBindingMode, old.volumeBindingMode),
  ]),
  columns: [
    { ...NAME_COLUMN, cell: (object) => `${object.metadata.name}${isDefaultStorageClass(object) ? ' (default)' : ''}` },
    { name: 'Provisioner', cell: ({ provisioner }) => provisioner },
    { name: 'ReclaimPolicy', cell: ({ reclaimPolicy }) => reclaimPolicy ?? '' },
    { name: 'VolumeBindingMode', cell: ({ volumeBindingMode }) => volumeBindingMode ?? '' },
    { name: 'AllowVolumeExpansion', cell: ({ allowVolumeExpansion }) => allowVolumeExpansion ?? false },
    AGE_COLUMN,
  ],
});
