// Rules for `metadata`. The write path checks them for every kind, and most kinds check them again, so a real
// Status often lists one cause several times. Kinds call these where the real server does, to get the same causes.
import type { meta } from '../generated/types.ts';
import { byteLength, quote } from '../../go/print.ts';
import type { ObjectMeta } from '../object.ts';
import { type FieldError, forbidden, immutable, invalid, invalidIf, nonNegative, required, tooLong } from './errors.ts';
import { collect, each } from './lists.ts';
import { dnsLabel, dnsSubdomain, labelValue, type NameRule, pathSegment, qualifiedName } from '../../go/names.ts';

const ANNOTATION_BYTES = 256 * 1024;
export const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

export function validateLabels(labels: Record<string, string> | undefined, field: string): FieldError[] {
  const errors: FieldError[] = [];
  for (const key in labels) {
    const value = labels[key] ?? '';
    errors.push(...invalidIf(field, key, qualifiedName(key)), ...invalidIf(field, value, labelValue(value)));
  }
  return errors;
}

/** Keys and values count together. */
export const areTooLarge = (annotations: Record<string, string>) =>
  Object.entries(annotations).reduce((size, [key, text]) => size + byteLength(key) + byteLength(text ?? ''), 0) >
  ANNOTATION_BYTES;

export function validateAnnotations(annotations: Record<string, string> | undefined, field: string): FieldError[] {
  if (!annotations) return [];
  const errors = Object.keys(annotations).flatMap((key) => invalidIf(field, key, qualifiedName(key.toLowerCase())));
  return areTooLarge(annotations) ? [...errors, tooLong(field, ANNOTATION_BYTES)] : errors;
}

function validateOwners(owners: meta.OwnerReference[] | undefined, field: string): FieldError[] {
  const errors: FieldError[] = [];
  let controller: string | undefined;
  for (const owner of owners ?? []) {
    const parts = owner.apiVersion.split('/');
    if (parts.length > 2 || !parts.at(-1)) {
      errors.push(invalid(`${field}.apiVersion`, owner.apiVersion, 'version must not be empty'));
    }
    for (const key of ['kind', 'name', 'uid'] as const) {
      if (!owner[key]) errors.push(invalid(`${field}.${key}`, '', 'must not be empty'));
    }
    if (owner.apiVersion === 'v1' && owner.kind === 'Event') {
      errors.push(invalid(field, owner, '/v1, Kind=Event is disallowed from being an owner'));
    }
    if (!owner.controller) continue;
    const name = `${owner.kind}/${owner.name}`;
    if (controller) {
      const detail = `Only one reference can have Controller set to true. Found "true" in references for ${controller} and ${name}`;
      errors.push(invalid(field, owners, detail));
    }
    controller ??= name;
  }
  return errors;
}

function validateFinalizers(finalizers: string[], field: string): FieldError[] {
  const errors = finalizers.flatMap((name) => invalidIf(field, name, qualifiedName(name)));
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    errors.push(invalid(field, finalizers, 'finalizer orphan and foregroundDeletion cannot be both set'));
  }
  return errors;
}

/** The older built-in kinds insist that a finalizer of one's own has a domain. */
export function validateFinalizerDomain(name: string, field: string): FieldError[] {
  if (name.includes('/') || STANDARD_FINALIZERS.includes(name)) return [];
  return [invalid(field, name, 'name is neither a standard finalizer name nor is it fully qualified')];
}

const validateFinalizerDomains = ({ finalizers }: ObjectMeta) =>
  each(finalizers, 'metadata.finalizers', validateFinalizerDomain);

function prefixComplaints(prefix: string, nameRule: NameRule): string[] {
  if (nameRule === pathSegment) return pathSegment(`${prefix}a`);
  return nameRule(prefix.length > 1 && prefix.endsWith('-') ? `${prefix.slice(0, -2)}a` : prefix);
}

/** What holds for every object, custom resources included. */
export function validateGenericMetadata(metadata: ObjectMeta, nameRule: NameRule, field = 'metadata'): FieldError[] {
  const { name, generateName, namespace, annotations, ownerReferences, finalizers } = metadata;
  return collect(
    generateName && invalidIf(`${field}.generateName`, generateName, prefixComplaints(generateName, nameRule)),
    name
      ? invalidIf(`${field}.name`, name, nameRule(name))
      : required(`${field}.name`, 'name or generateName is required'),
    namespace && invalidIf(`${field}.namespace`, namespace, dnsLabel(namespace)),
    nonNegative(`${field}.generation`, metadata.generation),
    validateLabels(metadata.labels, `${field}.labels`),
    annotations && validateAnnotations(annotations, `${field}.annotations`),
    ownerReferences && validateOwners(ownerReferences, `${field}.ownerReferences`),
    finalizers && validateFinalizers(finalizers, `${field}.finalizers`),
  );
}

/** What may not change in any object. */
export function validateGenericMetadataUpdate(metadata: ObjectMeta, old: ObjectMeta): FieldError[] {
  const errors: FieldError[] = [];
  const known = new Set(old.finalizers);
  const added = old.deletionTimestamp ? metadata.finalizers?.filter((name) => !known.has(name)) : [];
  if (added?.length) {
    const names = [...new Set(added)].sort().map(quote).join(', ');
    const detail = `no new finalizers can be added if the object is being deleted, found new finalizers []string{${names}}`;
    errors.push(forbidden('metadata.finalizers', detail));
  }
  if ((metadata.generation ?? 0) < (old.generation ?? 0)) {
    errors.push(invalid('metadata.generation', metadata.generation ?? 0, 'must not be decremented'));
  }
  for (const key of [
    'name',
    'namespace',
    'uid',
    'creationTimestamp',
    'deletionTimestamp',
    'deletionGracePeriodSeconds',
  ] as const) {
    if (metadata[key] !== old[key]) errors.push(...immutable(`metadata.${key}`, metadata[key], old[key]));
  }
  return [
    ...errors,
    ...validateLabels(metadata.labels, 'metadata.labels'),
    ...validateAnnotations(metadata.annotations, 'metadata.annotations'),
    ...validateOwners(metadata.ownerReferences, 'metadata.ownerReferences'),
  ];
}

/** The generic rules and the finalizer domains, as most built-in kinds check them. */
export function validateMetadata(metadata: ObjectMeta, nameRule: NameRule = dnsSubdomain): FieldError[] {
  return [...validateGenericMetadata(metadata, nameRule), ...validateFinalizerDomains(metadata)];
}

export function validateMetadataUpdate(metadata: ObjectMeta, old: ObjectMeta): FieldError[] {
  return [...validateGenericMetadataUpdate(metadata, old), ...validateFinalizerDomains(metadata)];
}
