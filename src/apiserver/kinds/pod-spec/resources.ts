// Requests, limits and claims, of a container and of the pod as a whole.
import { dnsLabel, dnsSubdomain } from '../../../go/names.ts';
import { formatQuantity, nanosOf, parseQuantity, type Quantity } from '../../../go/quantity.ts';
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import {
  duplicate,
  type FieldError,
  forbidden,
  invalid,
  notFound,
  required,
  requiredChoice,
  unsupported,
} from '../../validation/errors.ts';
import { collect, each, optionalName, repeats } from '../../validation/lists.ts';
import {
  isContainerResource,
  isExtendedResource,
  isNativeResource,
  validateAmount,
  validateResourceName,
} from './resource-list.ts';
import { isSidecar } from './scope.ts';

type NameCheck = (name: string, field: string) => FieldError[];

export const isHugePages = (name: string) => name.startsWith('hugepages-');
export const isCompute = (name: string) => name === 'cpu' || name === 'memory';
export const isOvercommittable = (name: string) => isNativeResource(name) && !isHugePages(name);

export const containerResourceName: NameCheck = (name, field) =>
  isCompute(name)
    ? []
    : collect(
        validateResourceName(name, field),
        !name.includes('/') &&
          !isContainerResource(name) &&
          invalid(field, name, 'must be a standard resource for containers'),
        !isNativeResource(name) &&
          !isExtendedResource(name) &&
          invalid(field, name, "doesn't follow extended resource name standard"),
      );

const podResourceName: NameCheck = (name, field) => {
  const errors = validateResourceName(name, field);
  return errors.length > 0 || isCompute(name) || isHugePages(name)
    ? errors
    : [unsupported(field, name, ['cpu', 'hugepages-', 'memory'])];
};

function validateWholePages(name: string, amount: string, field: string) {
  const pageSize = nanosOf(name.slice('hugepages-'.length));
  const isWhole = pageSize > 0n && nanosOf(amount) % pageSize === 0n;
  return !isWhole && invalid(field, amount, `${amount} is not positive integer multiple of ${name}`);
}

function validateAgainstLimit(name: string, request: string, limit: string | undefined, field: string) {
  if (request === limit) return undefined;
  if (limit === undefined) {
    return (
      !isOvercommittable(name) && required(`${field}.limits`, 'Limit must be set for non overcommitable resources')
    );
  }
  const excess = nanosOf(request) - nanosOf(limit);
  const [isWrong, relation] = isOvercommittable(name) ? [excess > 0n, 'less than or equal'] : [excess !== 0n, 'equal'];
  return isWrong && invalid(`${field}.requests`, request, `must be ${relation} to ${name} limit of ${limit}`);
}

function validateClaimUses(claims: core.ResourceClaim[], field: string, spec: core.PodSpec): FieldError[] {
  const declared = [...new Set(spec.resourceClaims?.map(({ name }) => name).filter(Boolean))].sort();
  const used: core.ResourceClaim[] = [];
  const detail = `must be one of the names in pod.spec.resourceClaims${declared.length > 0 ? `: ${declared.join(', ')}` : ' which is empty'}`;
  return each(claims, field, (claim, at) => {
    const { name, request } = claim;
    if (!name) return required(at);
    const clash = used.find(
      (other) => other.name === name && (!other.request || !request || other.request === request),
    );
    const isTakenWhole = clash && !clash.request;
    used.push(claim);
    return collect(
      !isTakenWhole && optionalName(`${at}.request`, request, dnsLabel),
      clash && duplicate(at, clash.request && request ? `${name}/${request}` : name),
      !declared.includes(name) && { ...notFound(at, name), detail },
    );
  });
}

export function validateResources(
  { limits, requests, claims }: core.ResourceRequirements,
  field: string,
  spec: core.PodSpec,
  checkName = containerResourceName,
): FieldError[] {
  if (!limits && !requests && !claims) return [];
  const names = Object.keys({ ...limits, ...requests });
  const validateEntry = (name: string, amount: string, at: string) =>
    collect(
      checkName(name, at),
      validateAmount(name, amount, at),
      isHugePages(name) && validateWholePages(name, amount, at),
    );
  return collect(
    Object.entries(limits ?? {}).flatMap(([name, amount]) => validateEntry(name, amount, `${field}.limits[${name}]`)),
    Object.entries(requests ?? {}).flatMap(([name, amount]) =>
      collect(
        validateEntry(name, amount, `${field}.requests[${name}]`),
        validateAgainstLimit(name, amount, own(limits, name), field),
      ),
    ),
    names.some(isHugePages) && !names.some(isCompute) && forbidden(field, 'HugePages require cpu or memory'),
    claims && validateClaimUses(claims, `${field}.claims`, spec),
  );
}

export function validateResizePolicy(
  { resizePolicy }: core.Container,
  field: string,
  spec: core.PodSpec,
): FieldError[] {
  if (!resizePolicy) return [];
  const isRepeat = repeats();
  return each(resizePolicy, field, ({ resourceName, restartPolicy }, at) =>
    collect(
      isRepeat(resourceName) && duplicate(at, resourceName),
      requiredChoice(field, resourceName, ['cpu', 'memory']),
      requiredChoice(field, restartPolicy, ['NotRequired', 'RestartContainer']),
      spec.restartPolicy === 'Never' &&
        restartPolicy !== 'NotRequired' &&
        invalid(field, restartPolicy, "must be 'NotRequired' when `restartPolicy` is 'Never'"),
    ),
  );
}

/** The most that the containers need at once: sidecars run beside whatever starts after them. */
export function peakOf(spec: core.PodSpec, list: 'requests' | 'limits', name: string): string | undefined {
  let format: Quantity['format'] | undefined;
  const amountOf = ({ resources }: core.Container) => {
    const quantity = parseQuantity(own(resources[list], name) ?? '');
    if (typeof quantity === 'string') return 0n;
    format ??= quantity.format;
    return quantity.nanos;
  };
  const running = (spec.containers ?? []).reduce((sum, container) => sum + amountOf(container), 0n);
  let [sidecars, peak] = [0n, 0n];
  for (const container of spec.initContainers ?? []) {
    const needed = sidecars + amountOf(container);
    if (isSidecar(container)) sidecars = needed;
    if (needed > peak) peak = needed;
  }
  return format && formatQuantity({ format, nanos: running + sidecars > peak ? running + sidecars : peak });
}

export function validatePodResources(
  resources: core.ResourceRequirements,
  specField: string,
  spec: core.PodSpec,
): FieldError[] {
  const field = `${specField}.resources`;
  if (spec.os?.name === 'windows') return [forbidden(field, 'may not be set for a windows pod')];
  const belowContainers = (list: 'requests' | 'limits', applies: (name: string) => boolean) =>
    Object.entries(resources[list] ?? {}).flatMap(([name, amount]) => {
      const peak = applies(name) && peakOf(spec, list, name);
      const detail = `must be greater than or equal to aggregate container ${list} of ${peak}`;
      return peak && nanosOf(peak) > nanosOf(amount) ? [invalid(`${field}.${list}[${name}]`, amount, detail)] : [];
    });
  return collect(
    resources.claims && forbidden(`${field}.claims`, 'claims may not be set for Resources at pod-level'),
    validateResources(resources, field, spec, podResourceName),
    belowContainers('requests', () => true),
    belowContainers('limits', isHugePages),
    each(spec.containers, `${field}.containers`, (container, at) =>
      Object.entries(container.resources.limits ?? {}).flatMap(([name, amount]) => {
        const limit = own(resources.limits, name);
        const isOver = limit !== undefined && nanosOf(amount) > nanosOf(limit);
        return isOver
          ? [invalid(`${at}[${name}].limits`, amount, `must be less than or equal to pod limits of ${limit}`)]
          : [];
      }),
    ),
  );
}

export function validatePodClaims(claims: core.PodResourceClaim[], field: string): FieldError[] {
  const isRepeat = repeats();
  return each(claims, field, (claim, at) => {
    const { name, resourceClaimName: direct, resourceClaimTemplateName: template } = claim;
    const shown = { Name: name, ResourceClaimName: direct ?? null, ResourceClaimTemplateName: template ?? null };
    return collect(
      !name
        ? required(`${at}.name`)
        : isRepeat(name)
          ? duplicate(`${at}.name`, name)
          : optionalName(`${at}.name`, name, dnsLabel),
      direct !== undefined &&
        template !== undefined &&
        invalid(at, shown, 'at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified'),
      direct === undefined &&
        template === undefined &&
        invalid(at, shown, 'must specify one of: `resourceClaimName`, `resourceClaimTemplateName`'),
      optionalName(`${at}.resourceClaimName`, direct, dnsSubdomain),
      optionalName(`${at}.resourceClaimTemplateName`, template, dnsSubdomain),
    );
  });
}
