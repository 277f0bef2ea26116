// The spec of a PersistentVolumeClaim, which StatefulSets and ephemeral volumes also hold.
import type { core } from '../../generated/types.ts';
import { nanosOf } from '../../../go/quantity.ts';
import { type FieldError, forbidden, invalid, invalidIf, oneOf, required } from '../../validation/errors.ts';
import { dnsLabel, dnsSubdomain } from '../../../go/names.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { roundResources } from './resource-list.ts';

const ACCESS_MODES = ['ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOnce', 'ReadWriteOncePod'];

export function setClaimSpecDefaults(draft: core.PersistentVolumeClaimSpec): void {
  draft.volumeMode ??= 'Filesystem';
  roundResources(draft.resources.limits, draft.resources.requests);
}

export function validateAccessModes(modes: readonly string[], field: string): FieldError[] {
  const errors = modes.flatMap((mode) => oneOf(field, mode, ACCESS_MODES));
  if (modes.includes('ReadWriteOncePod') && modes.some((mode) => ACCESS_MODES.slice(0, -1).includes(mode))) {
    errors.push(forbidden(field, 'may not use ReadWriteOncePod with other access modes'));
  }
  return errors;
}

export const validateVolumeMode = (mode: string | undefined, field: string) =>
  oneOf(field, mode ?? 'Filesystem', ['Block', 'Filesystem']);

export const validateClassName = (name: string | undefined, field: string) =>
  name ? invalidIf(field, name, dnsSubdomain(name)) : [];

function validateSource(source: core.TypedObjectReference | undefined, field: string): FieldError[] {
  if (!source) return [];
  const { apiGroup, kind, name, namespace } = source;
  const errors: FieldError[] = [];
  if (!name) errors.push(required(`${field}.name`));
  if (!kind) errors.push(required(`${field}.kind`));
  if (apiGroup) errors.push(...invalidIf(`${field}.apiGroup`, apiGroup, dnsSubdomain(apiGroup)));
  else if (kind !== 'PersistentVolumeClaim') {
    errors.push(invalid(field, kind, "must be 'PersistentVolumeClaim' when referencing the default apiGroup"));
  }
  if (namespace) errors.push(...invalidIf(`${field}.namespace`, namespace, dnsLabel(namespace)));
  return errors;
}

function validateSourcesAgree({ dataSource, dataSourceRef }: core.PersistentVolumeClaimSpec, field: string) {
  if (!dataSource || !dataSourceRef) return [];
  if (dataSourceRef.namespace) {
    return [invalid(field, {}, 'may not be specified when dataSourceRef.namespace is specified')];
  }
  const agree = (['apiGroup', 'kind', 'name'] as const).every((key) => dataSource[key] === dataSourceRef[key]);
  return agree ? [] : [invalid(field, {}, 'must match dataSourceRef')];
}

export function validateClaimSpec(spec: core.PersistentVolumeClaimSpec, field: string): FieldError[] {
  const errors: FieldError[] = [];
  const storage = spec.resources.requests?.storage;
  if (!spec.accessModes) errors.push(required(`${field}.accessModes`, 'at least 1 access mode is required'));
  errors.push(
    ...validateLabelSelector(spec.selector, `${field}.selector`),
    ...validateAccessModes(spec.accessModes ?? [], `${field}.accessModes`),
  );
  if (storage === undefined) errors.push(required(`${field}.resources[storage]`));
  else if (nanosOf(storage) <= 0n) {
    errors.push(invalid(`${field}.resources[storage]`, storage, 'must be greater than zero'));
  }
  return [
    ...errors,
    ...validateClassName(spec.storageClassName, `${field}.storageClassName`),
    ...validateVolumeMode(spec.volumeMode, `${field}.volumeMode`),
    ...validateSource(spec.dataSource, `${field}.dataSource`),
    ...validateSource(spec.dataSourceRef, `${field}.dataSourceRef`),
    ...validateSourcesAgree(spec, field),
    ...validateClassName(spec.volumeAttributesClassName, `${field}.volumeAttributesClassName`),
  ];
}
