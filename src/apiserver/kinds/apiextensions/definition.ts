import { isObject, type Json } from '../../../json/json.ts';
import { CLEANUP_FINALIZER, condition, withCondition } from '../../custom/conditions.ts';
import { childrenOf, type Definition, definitionsOf, type Props, schemaOf } from '../../custom/schema/props.ts';
import { sortedCopy } from '../../custom/schema/prune.ts';
import { structNamed } from '../../schema/built-in.ts';
import { decode, DecodeError } from '../../schema/decode.ts';
import { defineKind, NAME_COLUMN } from '../../strategy.ts';
import { validateGenericMetadataUpdate } from '../../validation/metadata.ts';
import { validateDefinition, validateStatus } from './validate.ts';
import { warnOfFormats } from './warnings.ts';

const decodeSchema = (json: Json) => decode(structNamed('apiextensions.v1.JSONSchemaProps'), json);

/** The table holds these as any JSON, because each may be a schema or something else. */
function decodeNested(props: Props): void {
  if (typeof props.items !== 'object') delete props.items;
  if (isObject(props.items)) props.items = decodeSchema(props.items);
  for (const key of ['additionalItems', 'additionalProperties'] as const) {
    const { [key]: given = true } = props;
    if (isObject(given)) props[key] = decodeSchema(given);
    else if (typeof given !== 'boolean') throw new DecodeError('boolean or JSON schema expected');
  }
  if (props.default !== undefined) props.default = sortedCopy(props.default);
  for (const child of [...childrenOf(props), ...definitionsOf(props)]) decodeNested(child.props);
  Object.values(props.patternProperties ?? {}).forEach(decodeNested);
}

function noteStorageVersion({ spec, status }: Definition): void {
  const [name, stored] = [spec.versions?.find(({ storage }) => storage)?.name, status.storedVersions ?? []];
  if (name !== undefined && !stored.includes(name)) status.storedVersions = [...stored, name];
}

function setDefaults(draft: Definition): void {
  const { names } = draft.spec;
  names.singular ||= names.kind.toLowerCase();
  names.listKind ||= names.kind && `${names.kind}List`;
  draft.spec.conversion ??= { strategy: 'None' };
  const service = draft.spec.conversion.webhook?.clientConfig?.service;
  if (service) service.port ??= 443;
  if (!draft.status.storedVersions?.length) noteStorageVersion(draft);
}

export const customResourceDefinition = defineKind<Definition>({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  storagePrefix: 'apiextensions.k8s.io/customresourcedefinitions',
  unconditionalUpdate: false,
  garbageCollected: false,
  decodeRaw: ({ spec }) => spec.versions?.map(schemaOf).forEach(decodeNested),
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
