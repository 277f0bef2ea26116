// Maps from a resource's name to a quantity, as quotas, limit ranges, nodes and volumes have them.
import { setOwn } from '../../../json/json.ts';
import { NANOS_PER_UNIT, nanosOf, roundUpToMilli } from '../../../go/quantity.ts';
import { type FieldError, invalid, invalidIf } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { qualifiedName } from '../../../go/names.ts';

export type ResourceList = Record<string, string>;

const COUNTED = [
  'pods',
  'resourcequotas',
  'services',
  'replicationcontrollers',
  'secrets',
  'configmaps',
  'persistentvolumeclaims',
  'services.nodeports',
  'services.loadbalancers',
];
const COMPUTE = /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|(requests\.)?hugepages-.*)$/;

export const isContainerResource = (name: string) => /^(cpu|memory|ephemeral-storage|hugepages-.*)$/.test(name);
export const isQuotaResource = (name: string) =>
  COMPUTE.test(name) || COUNTED.includes(name) || name === 'requests.storage';
export const isNativeResource = (name: string) => !name.includes('/') || name.includes('kubernetes.io/');
export const isExtendedResource = (name: string) =>
  !isNativeResource(name) && !name.startsWith('requests.') && qualifiedName(`requests.${name}`).length === 0;

/** Defaulting rounds every quantity in a resource list up to thousandths. */
export function roundResources(...drafts: (ResourceList | undefined)[]): void {
  for (const draft of drafts) {
    if (draft) for (const [name, amount] of Object.entries(draft)) setOwn(draft, name, roundUpToMilli(amount));
  }
}

export function validateResourceName(name: string, field: string): FieldError[] {
  const errors = invalidIf(field, name, qualifiedName(name));
  if (errors.length > 0 || name.includes('/') || isQuotaResource(name) || name === 'storage') return errors;
  return [invalid(field, name, 'must be a standard resource type or fully qualified')];
}

const nonNegativeQuantity = (amount: string, field: string) =>
  nanosOf(amount) < 0n ? [invalid(field, amount, 'must be greater than or equal to 0')] : [];

export function validateAmount(name: string, amount: string, field: string): FieldError[] {
  const isFraction = (COUNTED.includes(name) || isExtendedResource(name)) && nanosOf(amount) % NANOS_PER_UNIT !== 0n;
  return [...nonNegativeQuantity(amount, field), ...(isFraction ? [invalid(field, amount, 'must be an integer')] : [])];
}

export const validateStorageSize = (amount: string, field: string) =>
  when(
    nanosOf(amount) < 0n,
    invalid(field, Number(nanosOf(amount) / NANOS_PER_UNIT), 'must be a valid resource quantity'),
  );
