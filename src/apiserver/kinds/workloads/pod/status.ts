import { dnsSubdomain, qualifiedName } from '../../../../go/names.ts';
import type { core } from '../../../generated/types.ts';
import type { UpdateRules } from '../../../strategy.ts';
import { familyOf, ipWarnings, parseIp, validateIp } from '../../../validation/address.ts';
import { type FieldError, forbidden, immutable, invalid } from '../../../validation/errors.ts';
import { collect, each, noRepeats, optionalName } from '../../../validation/lists.ts';
import { validateMetadataUpdate } from '../../../validation/metadata.ts';
import { isSidecar } from '../../pod-spec/scope.ts';
import { validateId } from '../../pod-spec/security.ts';
import { validateAnnotationUpdate } from './validate.ts';

const STATUS_LISTS = ['containerStatuses', 'initContainerStatuses', 'ephemeralContainerStatuses'] as const;
type StatusList = (typeof STATUS_LISTS)[number];

const validateGeneration = (field: string, generation: number | bigint = 0) =>
  generation < 0 ? [invalid(field, generation, 'must be a non-negative integer')] : [];

function validateAddresses(addresses: core.PodIP[] = [], field: string): FieldError[] {
  const families = addresses.map(({ ip }) => familyOf(parseIp(ip)));
  const malformed = families.indexOf(undefined);
  const isMixed = malformed < 0 && new Set(families).size === addresses.length;
  return collect(
    each(addresses, field, ({ ip }, at) => validateIp(ip, at)),
    addresses.length > 1 &&
      malformed >= 0 && {
        type: 'InternalError',
        field,
        detail: `failed to check for dual stack with error:invalid IP[${malformed}]: ${addresses[malformed]?.ip}`,
      },
    addresses.length > 1 &&
      !isMixed &&
      invalid(
        field,
        addresses.map(({ ip }) => ({ IP: ip })),
        'may specify no more than one IP for each IP family',
      ),
  );
}

/** A container that has ended for good may not come back. */
function validateTransitions({ spec, status }: core.Pod, old: core.Pod, list: StatusList): FieldError[] {
  const policy = list === 'ephemeralContainerStatuses' ? 'Never' : spec.restartPolicy;
  const restarts = ({ name, state: { terminated } }: core.ContainerStatus) =>
    !terminated ||
    policy === 'Always' ||
    (policy === 'OnFailure' && terminated.exitCode !== 0) ||
    (list === 'initContainerStatuses' &&
      spec.initContainers?.some((container) => container.name === name && isSidecar(container)));
  const ended = old.status[list]?.filter((container) => !restarts(container)).map(({ name }) => name);
  return each(
    status[list],
    `status.${list}`,
    ({ name, state }, at) =>
      ended?.includes(name) &&
      !state.terminated &&
      forbidden(`${at}.state`, 'may not be transitioned to non-terminated state'),
  );
}

const validateUsers = ({ spec, status }: core.Pod, list: StatusList) =>
  each(status[list], `status.${list}`, ({ user }, container) => {
    const [linux, at] = [user?.linux, `${container}.user.linux`];
    if (!linux) return [];
    if (spec.os?.name === 'windows') return forbidden(at, 'cannot be set for a windows pod');
    return collect(
      validateId(`${at}.uid`, linux.uid),
      validateId(`${at}.gid`, linux.gid),
      each(linux.supplementalGroups, `${at}.supplementalGroups`, (id, item) => validateId(item, id)),
    );
  });

/** Only the claims that the spec declares have a status. */
function validateClaimStatuses({ spec, status }: core.Pod): FieldError[] {
  const repeated = noRepeats();
  return each(status.resourceClaimStatuses, 'status.resourceClaimStatuses', ({ name, resourceClaimName }, at) =>
    collect(
      !spec.resourceClaims?.some((claim) => claim.name === name) &&
        invalid(`${at}.name`, name, 'must match the name of an entry in `spec.resourceClaims`'),
      repeated(`${at}.name`, name),
      optionalName(`${at}.name`, resourceClaimName, dnsSubdomain),
    ),
  );
}

export const podStatus: Partial<UpdateRules<core.Pod>> = {
  resets: ['spec', 'metadata.deletionTimestamp', 'metadata.ownerReferences'],
  prepareForUpdate({ status }, old) {
    // These are behind feature gates that are off.
    delete status.extendedResourceClaimStatus;
    for (const container of STATUS_LISTS.flatMap((list) => status[list] ?? []))
      delete container.allocatedResourcesStatus;
    status.qosClass ??= old.status.qosClass;
    status.observedGeneration ??= old.status.observedGeneration;
    for (const condition of status.conditions ?? []) {
      condition.observedGeneration ??= old.status.conditions?.find(
        ({ type }) => type === condition.type,
      )?.observedGeneration;
    }
  },
  validateUpdate(pod, old) {
    const { status } = pod;
    return collect(
      validateMetadataUpdate(pod.metadata, old.metadata),
      validateAnnotationUpdate(pod, old),
      each(status.conditions, 'status.conditions', ({ type, observedGeneration }, at) => [
        ...optionalName(`${at}.Type`, type, qualifiedName),
        ...validateGeneration(`${at}.observedGeneration`, observedGeneration),
      ]),
      optionalName('status.nominatedNodeName', status.nominatedNodeName, dnsSubdomain),
      validateGeneration('status.observedGeneration', status.observedGeneration),
      immutable('status.qosClass', status.qosClass, old.status.qosClass),
      STATUS_LISTS.flatMap((list) => validateTransitions(pod, old, list)),
      validateClaimStatuses(pod),
      validateAddresses(status.podIPs, 'status.podIPs'),
      status.hostIPs &&
        status.hostIPs[0]?.ip !== (status.hostIP ?? '') &&
        invalid('status.hostIPs[0].ip', status.hostIPs[0]?.ip, 'must be equal to `hostIP`'),
      validateAddresses(status.hostIPs, 'status.hostIPs'),
      STATUS_LISTS.flatMap((list) => validateUsers(pod, list)),
    );
  },
  warnOnUpdate: ({ status }) =>
    (['podIPs', 'hostIPs'] as const).flatMap(
      (list) => status[list]?.flatMap(({ ip }, index) => ipWarnings(ip, `status.${list}[${index}].ip`)) ?? [],
    ),
};
