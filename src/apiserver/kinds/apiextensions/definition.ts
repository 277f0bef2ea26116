import { CLEANUP_FINALIZER, condition, withCondition } from '../../custom/conditions.ts';
import { childrenOf, type Definition, type Props } from '../../custom/schema/props.ts';
import { sortedCopy } from '../../custom/schema/prune.ts';
import { isObject, type Json } from '../../json.ts';
import { structNamed } from '../../schema/built-in.ts';
import { decode, DecodeError } from '../../schema/decode.ts';
import { badRequest } from '../../status.ts';
import { defineKind, NAME_COLUMN } from '../../strategy.ts';
import { validateGenericMetadataUpdate } from '../../validation/metadata.ts';
import { validateDefinition, validateStatus } from './validate.ts';
import { warnOfFormats } from './warnings.ts';

const unreadable = (why: string) =>
  badRequest(`CustomResourceDefinition in version "v1" cannot be handled as a CustomResourceDefinition: ${why}`);

function decodeSchema(json: Json): Json {
  try {
    return decode(structNamed('apiextensions.v1.JSONSchemaProps'), json);
  } catch (error) {
    throw error instanceof DecodeError ? unreadable(error.message) : error;
  }
}

/** The table holds these as any JSON, because each may be a schema or something else. */
function decodeNested(props: Props): void {
  const { items, additionalProperties: values = true } = props;
  if (typeof items !== 'object') delete props.items;
  if (isObject(items)) props.items = decodeSchema(items);
  if (isObject(values)) props.additionalProperties = decodeSchema(values);
  else if (typeof values !== 'boolean') throw unreadable('boolean or JSON schema expected');
  if (props.default !== undefined) props.default = sortedCopy(props.default);
  for (const child of childrenOf(props)) decodeNested(child.props);
}

function noteStorageVersion({ spec, status }: Definition): void {
  const [name, stored] = [spec.versions?.find(({ storage }) => storage)?.name, status.storedVersions ?? []];
  if (name !== undefined && !stored.includes(name)) status.storedVersions = [...stored, name];
}

function setDefaults(draft: Definition): void {
  const { names, versions } = draft.spec;
  names.singular ||= names.kind.toLowerCase();
  names.listKind ||= names.kind && `${names.kind}List`;
  draft.spec.conversion ??= { strategy: 'None' };
  const service = draft.spec.conversion.webhook?.clientConfig?.service;
  if (service) service.port ??= 443;
  if (!draft.status.storedVersions?.length) noteStorageVersion(draft);
  for (const { schema } of versions ?? []) if (schema?.openAPIV3Schema) decodeNested(schema.openAPIV3Schema);
}

export const customResourceDefinition = defineKind<Definition>({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  storagePrefix: 'apiextensions.k8s.io/customresourcedefinitions',
  unconditionalUpdate: false,
  garbageCollected: false,
  setDefaults,
  prepareForCreate: noteStorageVersion,
  prepareForUpdate(draft) {
    draft.status = { ...draft.status };
    noteStorageVersion(draft);
  },
  validate: (object) => validateDefinition(object, undefined),
  validateUpdate: validateDefinition,
  warnOnCreate: (object) => warnOfFormats(object, undefined),
  warnOnUpdate: warnOfFormats,
  generationFollows: ({ spec }) => spec,
  subresources: {
    status: {
      validateUpdate: (object, old) => [
        ...validateGenericMetadataUpdate(object.metadata, old.metadata),
        ...validateStatus(object),
      ],
    },
  },
  prepareForDelete(draft, { now }) {
    const { metadata } = draft;
    if (metadata.deletionTimestamp) return;
    metadata.deletionTimestamp = now;
    metadata.finalizers = [...new Set([...(metadata.finalizers ?? []), CLEANUP_FINALIZER])];
    const message = 'CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon';
    draft.status = withCondition(draft.status, condition('Terminating', true, 'InstanceDeletionPending', message), now);
  },
  columns: [
    NAME_COLUMN,
    { name: 'Created At', type: 'date', cell: ({ metadata }) => metadata.creationTimestamp ?? '' },
  ],
});
