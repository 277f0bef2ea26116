// The rules for writing one version of a custom resource.
import { setOwn } from '../../json/json.ts';
import { print, quote } from '../../go/print.ts';
import type { KubeObject } from '../object.ts';
import { forbiddenRequest } from '../status.ts';
import { type Context, defineKind, type Strategy, type UpdateRules } from '../strategy.ts';
import { type FieldError, invalid } from '../validation/errors.ts';
import { STANDARD_FINALIZERS, validateGenericMetadata, validateGenericMetadataUpdate } from '../validation/metadata.ts';
import { dnsSubdomain } from '../../go/names.ts';
import { hasRules, validateRules } from './rules/rules.ts';
import { columnsOf } from './columns.ts';
import { deprecationOf } from './deprecation.ts';
import { valueAtJsonPath } from './json-path.ts';
import { scaleRules, validateScaleSpec, validateScaleStatus } from './scale.ts';
import { applyDefaults } from './schema/defaults.ts';
import { validateEmbedded } from './schema/embedded.ts';
import { validateListTypes } from './schema/list-types.ts';
import { type Definition, type Props, schemaOf, type Version } from './schema/props.ts';
import { validateValue } from './schema/validate.ts';

/** After these, the object may not have the types and sizes that its rules were compiled for. */
const BLOCKING: readonly FieldError['type'][] = [
  'FieldValueNotSupported',
  'FieldValueRequired',
  'FieldValueTooLong',
  'FieldValueTooMany',
  'FieldValueTypeInvalid',
];
const UNCHECKED =
  'some validation rules were not checked because the object was invalid; correct the existing errors to complete validation';

/** The checks that end every write: duplicates in lists, and then the CEL rules if nothing so far rules them out. */
function conclude(
  schema: Props,
  found: FieldError[],
  object: KubeObject,
  old: KubeObject | undefined,
  context: Context,
) {
  const duplicates = validateListTypes(schema, object);
  const hadDuplicates = duplicates.length > 0 && old && validateListTypes(schema, old).length > 0;
  const errors = hadDuplicates ? found : [...found, ...duplicates];
  if (!hasRules(schema)) return errors;
  if (errors.some(({ type }) => BLOCKING.includes(type))) return [...errors, invalid('<nil>', null, UNCHECKED)];
  return [
    ...errors,
    ...validateRules(schema, object, old, { isResource: true, forgive: (text) => context.warn(text) }),
  ];
}

function warnOfFinalizers({ metadata }: KubeObject, old?: KubeObject): string[] {
  const known = new Set([...STANDARD_FINALIZERS, ...(old?.metadata.finalizers ?? [])]);
  const advice = 'prefer a domain-qualified finalizer name';
  return [...new Set(metadata.finalizers)]
    .filter((name) => !name.includes('/') && !known.has(name))
    .sort()
    .map((name) => {
      const path = name.includes('.') ? ' including a path (/)' : '';
      return `metadata.finalizers: ${quote(name)}: ${advice}${path} to avoid accidental conflicts with other finalizer writers`;
    });
}

function statusRules(version: Version): Partial<UpdateRules<KubeObject>> {
  const schema = schemaOf(version);
  const status = schema.properties?.status;
  return {
    // All but the status is put back, though only under `spec` does the writer come to own nothing.
    resets: ['spec'],
    prepareForUpdate(draft, old) {
      const { managedFields } = draft.metadata;
      for (const key of Object.keys(draft)) if (key !== 'status') delete draft[key];
      for (const key of Object.keys(old)) if (key !== 'status') setOwn(draft, key, old[key]);
      draft.metadata = { ...old.metadata, managedFields };
    },
    validateUpdate(object, old, context) {
      const errors = [
        ...validateGenericMetadataUpdate(object.metadata, old.metadata),
        ...(status && object.status !== undefined
          ? validateValue(status, object.status, old.status ?? null, 'status')
          : []),
        ...validateScaleStatus(object, version.subresources?.scale),
      ];
      return conclude(schema, errors, object, old, context);
    },
  };
}

export function customStrategy(definition: Definition, version: Version): Strategy<KubeObject> {
  const { group } = definition.spec;
  const { kind, plural } = definition.status.acceptedNames;
  const { scale, status } = version.subresources ?? {};
  const [apiVersion, schema] = [`${group}/${version.name}`, schemaOf(version)];

  function validate(object: KubeObject, old: KubeObject | undefined, context: Context): FieldError[] {
    if (object.kind !== kind) return [invalid('kind', object.kind, `must be ${kind}`)];
    const errors = [
      ...(old
        ? validateGenericMetadataUpdate(object.metadata, old.metadata)
        : validateGenericMetadata(object.metadata, dnsSubdomain)),
      ...validateValue(schema, object, old),
      ...validateScaleSpec(object, scale),
      ...validateScaleStatus(object, scale),
      ...validateEmbedded(schema, object),
    ];
    return conclude(schema, errors, object, old, context);
  }

  return defineKind<KubeObject>({
    apiVersion,
    kind,
    unconditionalUpdate: false,
    storagePrefix: `${group}/${plural}`,
    deprecation: deprecationOf(definition, version),
    resets: status ? ['status'] : [],
    setDefaults: (draft) => applyDefaults(schema, draft),
    prepareForCreate({ metadata: { name = '' } }) {
      if (!definition.metadata.deletionTimestamp) return;
      const why = 'create not allowed while custom resource definition is terminating';
      throw forbiddenRequest({ group, resource: plural, name }, why);
    },
    validate: (object, context) => validate(object, undefined, context),
    validateUpdate: validate,
    warnOnCreate: (object) => warnOfFinalizers(object),
    warnOnUpdate: warnOfFinalizers,
    generationFollows: (object) => ({ ...object, metadata: undefined, ...(status && { status: undefined }) }),
    subresources: status ? { status: statusRules(version) } : {},
    scale: scale && scaleRules(scale),
    selectableFields: Object.fromEntries(
      (version.selectableFields ?? []).map(({ jsonPath }) => [
        jsonPath.slice(1),
        (object: KubeObject) => print(valueAtJsonPath(object, jsonPath) ?? ''),
      ]),
    ),
    columns: columnsOf(version),
  });
}
