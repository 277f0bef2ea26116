// A definition's names, versions and status.
import { validateApproval } from '../../custom/approval.ts';
import { isTrue } from '../../custom/conditions.ts';
import { hasDefaults } from '../../custom/schema/defaults.ts';
import { type Definition, schemaOf } from '../../custom/schema/props.ts';
import { type FieldError, immutable, invalid, required, requiredChoice } from '../../validation/errors.ts';
import { validateGenericMetadata, validateGenericMetadataUpdate } from '../../validation/metadata.ts';
import { dns1035Label, dnsSubdomain } from '../../../go/names.ts';
import { validateConversion } from './conversion.ts';
import { internalVersions, validateVersionParts } from './versions.ts';

type Spec = Definition['spec'];

function validateLabel(field: string, name: string, mayMixCase = false): FieldError[] {
  const complaints = dns1035Label(mayMixCase ? name.toLowerCase() : name).join(',');
  const lead = mayMixCase ? 'may have mixed case, but should otherwise match: ' : '';
  return complaints ? [invalid(field, name, lead + complaints)] : [];
}

function validateNames(names: Spec['names'], field: string): FieldError[] {
  const given = (key: 'plural' | 'singular' | 'kind' | 'listKind', mayMixCase?: boolean) =>
    names[key] ? validateLabel(`${field}.${key}`, names[key], mayMixCase) : [];
  const each = (key: 'shortNames' | 'categories') =>
    (names[key] ?? []).flatMap((name, index) => validateLabel(`${field}.${key}[${index}]`, name));
  return [
    ...given('plural'),
    ...given('singular'),
    ...given('kind', true),
    ...given('listKind', true),
    ...each('shortNames'),
    ...(names.kind && names.kind === names.listKind
      ? [invalid(`${field}.listKind`, names.listKind, 'kind and listKind may not be the same')]
      : []),
    ...each('categories'),
  ];
}

function validateGroup(group: string): FieldError[] {
  if (!group) return [required('spec.group')];
  const complaint =
    dnsSubdomain(group).join(',') || (!group.includes('.') && 'should be a domain with at least one dot');
  return complaint ? [invalid('spec.group', group, complaint)] : [];
}

function validateVersionList({ versions }: Spec): FieldError[] {
  const names = versions?.map(({ name }) => name) ?? [];
  const complaints = [
    new Set(names).size < names.length && 'must contain unique version names',
    versions?.filter(({ storage }) => storage).length !== 1 &&
      'must have exactly one version marked as storage version',
  ];
  return [
    ...complaints.flatMap((complaint) =>
      complaint ? [invalid('spec.versions', internalVersions(versions), complaint)] : [],
    ),
    ...(names[0] ? validateLabel('spec.version', names[0]) : []),
  ];
}

function validateSpec(spec: Spec, old: Spec | undefined): FieldError[] {
  const versions = spec.versions ?? [];
  const parts = validateVersionParts(versions, old?.versions ?? []);
  return [
    ...validateGroup(spec.group),
    ...requiredChoice('spec.scope', spec.scope, ['Cluster', 'Namespaced']),
    ...versions.flatMap(({ schema }, i) =>
      schema?.openAPIV3Schema ? [] : [required(`spec.versions[${i}].schema.openAPIV3Schema`)],
    ),
    ...(spec.preserveUnknownFields && versions.some((version) => hasDefaults(schemaOf(version)))
      ? [invalid('spec.preserveUnknownFields', true, 'must be false in order to use defaults in the schema')]
      : []),
    ...versions.flatMap(({ name }, i) => [...validateLabel(`spec.versions[${i}].name`, name), ...(parts.own[i] ?? [])]),
    ...validateVersionList(spec),
    ...(['plural', 'singular', 'kind', 'listKind'] as const).flatMap((key) =>
      spec.names[key] ? [] : [required(`spec.names.${key}`)],
    ),
    ...validateNames(spec.names, 'spec.names'),
    ...parts.shared,
    ...validateConversion(spec),
  ];
}

function validateStoredVersions({ spec, status }: Definition): FieldError[] {
  const [field, stored, versions] = ['status.storedVersions', status.storedVersions, spec.versions ?? []];
  if (!stored?.length) return [invalid(field, stored, 'must have at least one stored version')];
  const missing = (name: string) =>
    `missing from spec.versions; ${name} was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in ${name} and removes ${name} from status.storedVersions`;
  return [
    ...versions
      .filter(
        ({ name, storage }, i) =>
          storage && (!stored.includes(name) || versions.findIndex((one) => one.name === name) < i),
      )
      .map(({ name }) => invalid(field, stored, `must have the storage version ${name}`)),
    ...stored.flatMap((name, i) =>
      versions.some((version) => version.name === name) ? [] : [invalid(`${field}[${i}]`, name, missing(name))],
    ),
  ];
}

export const validateStatus = ({ status }: Definition) => validateNames(status.acceptedNames, 'status.acceptedNames');

function validateUnchanged({ spec }: Definition, old: Definition): FieldError[] {
  const onceEstablished = [
    ...immutable('spec.scope', spec.scope, old.spec.scope),
    ...immutable('spec.names.kind', spec.names.kind, old.spec.names.kind),
  ];
  return [
    ...(isTrue(old, 'Established') ? onceEstablished : []),
    ...immutable('spec.group', spec.group, old.spec.group),
    ...immutable('spec.names.plural', spec.names.plural, old.spec.names.plural),
  ];
}

export function validateDefinition(definition: Definition, old: Definition | undefined): FieldError[] {
  const { metadata, spec } = definition;
  const nameRule = (name: string) => [
    ...dnsSubdomain(name),
    ...(name === `${spec.names.plural}.${spec.group}` ? [] : ['must be spec.names.plural+"."+spec.group']),
  ];
  const instead =
    'cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead';
  return [
    ...(old ? validateGenericMetadataUpdate(metadata, old.metadata) : validateGenericMetadata(metadata, nameRule)),
    ...validateSpec(spec, old?.spec),
    ...(old ? validateUnchanged(definition, old) : []),
    ...validateStatus(definition),
    ...validateStoredVersions(definition),
    ...validateApproval(definition, old),
    ...(spec.preserveUnknownFields ? [invalid('spec.preserveUnknownFields', true, instead)] : []),
  ];
}
