// A whole pod spec, in the order that the real server reports its faults.
import { dnsLabel, dnsSubdomain, qualifiedName } from '../../../go/names.ts';
import { MAX_INT32 } from '../../../go/print.ts';
import type { core } from '../../generated/types.ts';
import { duplicate, type FieldError, forbidden, requiredChoice } from '../../validation/errors.ts';
import { collect, each, optionalName, repeats } from '../../validation/lists.ts';
import { validateAnnotations, validateLabels } from '../../validation/metadata.ts';
import { validateAffinity } from './affinity.ts';
import { validatePodAnnotations } from './annotations.ts';
import { validateContainers } from './containers.ts';
import { validateDnsConfig, validateHostAliases } from './dns.ts';
import { validateOs } from './os.ts';
import { validateHostNetworkPorts } from './ports.ts';
import { validatePodClaims, validatePodResources, validateResources } from './resources.ts';
import { between } from './rules.ts';
import type { Waivers } from './scope.ts';
import { validatePodSecurity, validateUserNamespace } from './security.ts';
import { validateSpread } from './spread.ts';
import { validateTolerations } from './tolerations.ts';
import { validateVolumes } from './volumes.ts';
import { validateHostProcess } from './windows.ts';

function validateSchedulingGates(gates: core.PodSchedulingGate[], field: string): FieldError[] {
  const isRepeat = repeats();
  return each(gates, field, ({ name }, at) =>
    collect(optionalName(at, name, qualifiedName), isRepeat(name) && duplicate(at, name)),
  );
}

export function validatePodSpec(spec: core.PodSpec, field: string, waivers: Waivers, podName?: string): FieldError[] {
  const { valid: volumes, errors: ofVolumes } = validateVolumes(spec.volumes, `${field}.volumes`, podName);
  return collect(
    ofVolumes,
    spec.resourceClaims && validatePodClaims(spec.resourceClaims, `${field}.resourceClaims`),
    validateContainers({ spec, volumes }, field),
    spec.resources && validatePodResources(spec.resources, field, spec),
    spec.hostNetwork && validateHostNetworkPorts(spec, field),
    requiredChoice(`${field}.restartPolicy`, spec.restartPolicy, ['Always', 'OnFailure', 'Never']),
    requiredChoice(`${field}.dnsPolicy`, spec.dnsPolicy, [
      'ClusterFirstWithHostNet',
      'ClusterFirst',
      'Default',
      'None',
    ]),
    spec.nodeSelector && validateLabels(spec.nodeSelector, `${field}.nodeSelector`),
    validatePodSecurity(spec, `${field}.securityContext`),
    spec.affinity && validateAffinity(spec.affinity, `${field}.affinity`, waivers),
    validateDnsConfig(spec, `${field}.dnsConfig`),
    each(spec.readinessGates, `${field}.readinessGates`, ({ conditionType }, at) =>
      optionalName(`${at}.conditionType`, conditionType, qualifiedName),
    ),
    spec.schedulingGates && validateSchedulingGates(spec.schedulingGates, `${field}.schedulingGates`),
    spec.topologySpreadConstraints &&
      validateSpread(spec.topologySpreadConstraints, `${field}.topologySpreadConstraints`, waivers),
    validateHostProcess(spec, field),
    spec.hostUsers === false && validateUserNamespace(spec, field),
    optionalName(`${field}.serviceAccountName`, spec.serviceAccountName, dnsSubdomain),
    optionalName(`${field}.nodeName`, spec.nodeName, dnsSubdomain),
    between(`${field}.activeDeadlineSeconds`, spec.activeDeadlineSeconds, 1, MAX_INT32),
    optionalName(`${field}.hostname`, spec.hostname, dnsLabel),
    optionalName(`${field}.subdomain`, spec.subdomain, dnsLabel),
    validateTolerations(spec.tolerations, `${field}.tolerations`),
    validateHostAliases(spec.hostAliases, `${field}.hostAliases`),
    optionalName(`${field}.priorityClassName`, spec.priorityClassName, dnsSubdomain),
    optionalName(`${field}.runtimeClassName`, spec.runtimeClassName, dnsSubdomain),
    spec.preemptionPolicy !== undefined &&
      requiredChoice(`${field}.preemptionPolicy`, spec.preemptionPolicy, ['PreemptLowerPriority', 'Never']),
    spec.overhead && validateResources({ limits: spec.overhead }, `${field}.overhead`, spec),
    spec.os && validateOs(spec.os, spec, field),
  );
}

/** The real server leaves `metadata` out of these fields. */
export function validateTemplateMetadata(
  { metadata: { labels, annotations }, spec }: core.PodTemplateSpec,
  field: string,
): FieldError[] {
  return collect(
    validateLabels(labels, `${field}.labels`),
    annotations && validateAnnotations(annotations, `${field}.annotations`),
    annotations && validatePodAnnotations(annotations, `${field}.annotations`, spec),
  );
}

export function validatePodTemplate(template: core.PodTemplateSpec, field: string, waivers: Waivers): FieldError[] {
  const { spec } = template;
  return collect(
    validateTemplateMetadata(template, field),
    validatePodSpec(spec, `${field}.spec`, waivers),
    spec.ephemeralContainers &&
      forbidden(`${field}.spec.ephemeralContainers`, 'ephemeral containers not allowed in pod template'),
  );
}
