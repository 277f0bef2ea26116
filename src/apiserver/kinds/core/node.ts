import { equal } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { AGE_COLUMN, type Column, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { cidrWarnings, familyOf, parseCidr, validateCidr } from '../../validation/address.ts';
import { type FieldError, forbidden, invalid, invalidIf, requiredChoice } from '../../validation/errors.ts';
import { collect, each, noRepeats, when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { labelValue, qualifiedName } from '../../../go/names.ts';
import { joinOr } from '../cells.ts';
import { roundResources, validateAmount } from '../pod-spec/resource-list.ts';
import { asGoStruct } from '../rules.ts';

const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
const ROLE_PREFIX = 'node-role.kubernetes.io/';

function setDefaults({ spec, status }: core.Node): void {
  // `podCIDR` is the older field, and wins where the two disagree.
  if (spec.podCIDR && spec.podCIDR !== spec.podCIDRs?.[0]) spec.podCIDRs = [spec.podCIDR];
  if (spec.podCIDRs?.[0]) spec.podCIDR = spec.podCIDRs[0];
  if (status.capacity) status.allocatable ??= { ...status.capacity };
  roundResources(status.capacity, status.allocatable);
}

function validateTaints(taints: core.Taint[] | undefined): FieldError[] {
  const repeated = noRepeats();
  return each(taints, 'metadata.taints', (taint, field) => {
    const { key, value = '', effect } = taint;
    const shown = asGoStruct(taint, { Key: '', Value: '', Effect: '', TimeAdded: null });
    return [
      ...invalidIf(`${field}.key`, key, qualifiedName(key)),
      ...when(labelValue(value).length, invalid(`${field}.value`, value, labelValue(value).join(';'))),
      ...requiredChoice(`${field}.effect`, effect, EFFECTS),
      ...repeated(field, shown, [key, effect]).map((error) => ({
        ...error,
        detail: 'taints must be unique by key and effect pair',
      })),
    ];
  });
}

function validatePodCidrs(cidrs: string[] = []): FieldError[] {
  const errors = each(cidrs, 'spec.podCIDRs', validateCidr);
  const families = new Set(cidrs.map((cidr) => familyOf(parseCidr(cidr)?.address)));
  if (cidrs.length < 2 || (errors.length === 0 && cidrs.length === 2 && families.size === 2)) return errors;
  const unreadable = cidrs.findIndex((cidr) => !parseCidr(cidr));
  const detail = `invalid PodCIDRs. failed to check with dual stack with error:invalid CIDR[${unreadable}]: <nil> (invalid CIDR address: ${cidrs[unreadable]})`;
  return collect(
    errors,
    unreadable >= 0 && { type: 'InternalError', field: 'spec.podCIDRs', detail },
    invalid('spec.podCIDRs', cidrs, 'may specify no more than one CIDR for each IP family'),
  );
}

const validateResources = (status: core.NodeStatus) =>
  (['capacity', 'allocatable'] as const).flatMap((key) =>
    Object.entries(status[key] ?? {}).flatMap(([name, amount]) =>
      validateAmount(name, amount, `status.${key}.${name}`),
    ),
  );

const validateSwap = (capacity: number | bigint = 1) =>
  when(capacity <= 0, invalid('metadata.nodeSwapStatus.capacity', capacity, 'must be greater than zero'));

const validate = ({ metadata, spec, status }: core.Node) => [
  ...validateMetadata(metadata),
  ...validateTaints(spec.taints),
  ...validateResources(status),
  ...validateSwap(status.nodeInfo.swap?.capacity),
  ...validatePodCidrs(spec.podCIDRs),
];

function validateChange({ spec, status, metadata }: core.Node, old: core.Node): FieldError[] {
  const repeated = noRepeats();
  const changed = (key: 'podCIDRs' | 'providerID') => old.spec[key] && !equal(spec[key], old.spec[key]);
  return [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateResources(status),
    ...each(status.addresses, 'status.addresses', (address, field) =>
      repeated(field, asGoStruct(address, { Type: '', Address: '' })),
    ),
    ...when(
      changed('podCIDRs'),
      forbidden('spec.podCIDRs', 'node updates may not change podCIDR except from "" to valid'),
    ),
    ...when(
      changed('providerID'),
      forbidden('spec.providerID', 'node updates may not change providerID except from "" to valid'),
    ),
    ...when(spec.externalID !== old.spec.externalID, forbidden('spec.externalID', 'may not be updated')),
    ...validateTaints(spec.taints),
  ];
}

const warnings = ({ spec }: core.Node) => [
  ...when(spec.externalID, 'spec.externalID: this field is deprecated, and is unused by Kubernetes'),
  ...each(spec.podCIDRs, 'spec.podCIDRs', cidrWarnings),
];

function readiness({ spec, status }: core.Node): string {
  const ready = status.conditions?.findLast(({ type }) => type === 'Ready');
  const word = ready ? (ready.status === 'True' ? 'Ready' : 'NotReady') : 'Unknown';
  return spec.unschedulable ? `${word},SchedulingDisabled` : word;
}

function roles({ metadata: { labels = {} } }: core.Node): string {
  const named = Object.keys(labels).flatMap((key) => when(key.startsWith(ROLE_PREFIX), key.slice(ROLE_PREFIX.length)));
  return joinOr([...new Set([...named, labels['kubernetes.io/role'] ?? ''])].filter(Boolean).sort());
}

const addressColumn = (name: string, wanted: string): Column<core.Node> => ({
  name,
  priority: 1,
  cell: ({ status }) => status.addresses?.find(({ type }) => type === wanted)?.address ?? '<none>',
});

const infoColumn = (name: string, key: 'osImage' | 'kernelVersion' | 'containerRuntimeVersion'): Column<core.Node> => ({
  name,
  priority: 1,
  cell: ({ status }) => status.nodeInfo[key] || '<unknown>',
});

export const node = defineKind<core.Node>({
  apiVersion: 'v1',
  kind: 'Node',
  storagePrefix: 'minions',
  createsWithStatus: true,
  setDefaults,
  prepareForCreate({ spec, status }) {
    delete spec.configSource;
    delete status.config;
  },
  prepareForUpdate({ spec }) {
    delete spec.configSource;
  },
  validate,
  validateUpdate: (object, old) => [...validate(object), ...validateChange(object, old)],
  warnOnCreate: warnings,
  warnOnUpdate: warnings,
  subresources: { status: { prepareForUpdate: ({ status }) => delete status.config, validateUpdate: validateChange } },
  selectableFields: { 'spec.unschedulable': ({ spec }) => String(spec.unschedulable ?? false) },
  columns: [
    NAME_COLUMN,
    { name: 'Status', cell: readiness },
    { name: 'Roles', cell: roles },
    AGE_COLUMN,
    { name: 'Version', cell: ({ status }) => status.nodeInfo.kubeletVersion },
    addressColumn('Internal-IP', 'InternalIP'),
    addressColumn('External-IP', 'ExternalIP'),
    infoColumn('OS-Image', 'osImage'),
    infoColumn('Kernel-Version', 'kernelVersion'),
    infoColumn('Container-Runtime', 'containerRuntimeVersion'),
  ],
});
