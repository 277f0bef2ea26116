// Annotations that a pod gives a meaning to.
import { MAX_INT32, quote } from '../../../go/print.ts';
import type { core } from '../../generated/types.ts';
import { type FieldError, invalid } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateDescendingPath } from './paths.ts';
import { allContainers } from './scope.ts';

export const MIRROR = 'kubernetes.io/config.mirror';
export const APP_ARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';
export const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
export const SECCOMP_PREFIX = 'container.seccomp.security.alpha.kubernetes.io/';
const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';

const isInt32 = (text: string) =>
  /^(0|-\d+|[1-9]\d*)$/.test(text) && Number(text) <= MAX_INT32 && Number(text) >= -MAX_INT32 - 1;

function validateSeccomp(value: string, field: string) {
  if (value.startsWith('localhost/')) return validateDescendingPath(field, value.slice('localhost/'.length));
  return (
    !['runtime/default', 'docker/default', 'unconfined'].includes(value) &&
    invalid(field, value, 'must be a valid seccomp profile')
  );
}

const validateAppArmor = (container: string, value: string, field: string, spec: core.PodSpec) =>
  collect(
    !allContainers(spec).some(({ name }) => name === container) && invalid(field, container, 'container not found'),
    !/^(|runtime\/default|unconfined|localhost\/.*)$/s.test(value) &&
      invalid(field, value, `invalid AppArmor profile name: ${quote(value)}`),
  );

export function validatePodAnnotations(
  annotations: Record<string, string>,
  field: string,
  spec: core.PodSpec,
): FieldError[] {
  const { [MIRROR]: mirror, [DELETION_COST]: cost, [POD_SECCOMP]: seccomp } = annotations;
  const under = (prefix: string) => Object.entries(annotations).filter(([key]) => key.startsWith(prefix));
  return collect(
    mirror !== undefined &&
      !spec.nodeName &&
      invalid(`${field}[${MIRROR}]`, mirror, 'must set spec.nodeName if mirror pod annotation is set'),
    cost !== undefined && !isInt32(cost) && invalid(`${field}[${DELETION_COST}]`, cost, 'must be a 32bit integer'),
    seccomp !== undefined && validateSeccomp(seccomp, `${field}.${POD_SECCOMP}`),
    ...under(SECCOMP_PREFIX).map(([key, value]) => validateSeccomp(value, `${field}.${key}`)),
    ...under(APP_ARMOR_PREFIX).map(([key, value]) =>
      validateAppArmor(key.slice(APP_ARMOR_PREFIX.length), value, `${field}[${key}]`, spec),
    ),
  );
}
