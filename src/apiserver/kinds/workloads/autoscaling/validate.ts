import { dnsLabel, pathSegment } from '../../../../go/names.ts';
import { nanosOf } from '../../../../go/quantity.ts';
import type { autoscalingV2 } from '../../../generated/types.ts';
import { type FieldError, forbidden, invalid, oneOf, optionalChoice, required } from '../../../validation/errors.ts';
import { collect, each, optionalName } from '../../../validation/lists.ts';
import { containerResourceName } from '../../pod-spec/resources.ts';
import { present } from '../../pod-spec/rules.ts';

type Target = autoscalingV2.MetricTarget;

/** Each metric type's field, in the order that decides which of several is checked. */
const SOURCES = {
  Object: 'object',
  External: 'external',
  Pods: 'pods',
  Resource: 'resource',
  ContainerResource: 'containerResource',
} as const;

const validateSegment = (field: string, name: string, detail = '') =>
  name ? optionalName(field, name, pathSegment) : [required(field, detail)];

function validateReference(
  { kind, name, apiVersion = '' }: autoscalingV2.CrossVersionObjectReference,
  field: string,
  needsGroup: boolean,
) {
  const parts = apiVersion.split('/');
  return collect(
    validateSegment(`${field}.kind`, kind),
    validateSegment(`${field}.name`, name),
    parts.length > 2 && invalid(`${field}.apiVersion`, apiVersion, `unexpected GroupVersion string: ${apiVersion}`),
    needsGroup &&
      (parts.length === 1 || !parts[0]) &&
      invalid(`${field}.apiVersion`, apiVersion, 'apiVersion must specify API group'),
  );
}

function validateTarget({ type, value, averageValue, averageUtilization }: Target, field: string): FieldError[] {
  const positive = (key: string, amount: string | undefined) =>
    amount !== undefined && nanosOf(amount) <= 0n && invalid(`${field}.${key}`, amount, 'must be positive');
  return collect(
    !type && required(`${field}.type`, 'must specify a metric target type'),
    !['Utilization', 'Value', 'AverageValue'].includes(type) &&
      invalid(`${field}.type`, type, 'must be either Utilization, Value, or AverageValue'),
    positive('value', value),
    positive('averageValue', averageValue),
    averageUtilization !== undefined &&
      averageUtilization < 1 &&
      invalid(`${field}.averageUtilization`, averageUtilization, 'must be greater than 0'),
  );
}

const validateName = ({ name }: autoscalingV2.MetricIdentifier, field: string) =>
  validateSegment(`${field}.metric.name`, name, 'must specify a metric name');

function validateResourceSource(
  { name, target, container }: autoscalingV2.ResourceMetricSource & { container?: string },
  field: string,
) {
  const given = present(target, ['averageUtilization', 'averageValue']).length;
  return collect(
    !name && required(`${field}.name`, 'must specify a resource name'),
    container !== undefined && name && containerResourceName(name, `${field}.name`),
    container === ''
      ? required(`${field}.container`, 'must specify a container')
      : optionalName(`${field}.container`, container, dnsLabel),
    validateTarget(target, `${field}.target`),
    given === 0 &&
      required(`${field}.target.averageUtilization`, 'must set either a target raw value or a target utilization'),
    given === 2 &&
      forbidden(`${field}.target.averageValue`, 'may not set both a target raw value and a target utilization'),
  );
}

function validateSource(
  { object, external, pods, resource, containerResource }: autoscalingV2.MetricSpec,
  field: string,
): FieldError[] {
  const values = (target: Target) => present(target, ['value', 'averageValue']).length;
  if (object) {
    return collect(
      validateReference(object.describedObject, `${field}.describedObject`, false),
      validateName(object.metric, field),
      validateTarget(object.target, `${field}.target`),
      values(object.target) === 0 &&
        required(`${field}.target.averageValue`, 'must set either a target value or averageValue'),
    );
  }
  if (external) {
    return collect(
      validateName(external.metric, field),
      validateTarget(external.target, `${field}.target`),
      values(external.target) === 0 &&
        required(`${field}.target.averageValue`, 'must set either a target value for metric or a per-pod target'),
      values(external.target) === 2 &&
        forbidden(`${field}.target.value`, 'may not set both a target value for metric and a per-pod target'),
    );
  }
  if (pods) {
    return collect(
      validateName(pods.metric, field),
      validateTarget(pods.target, `${field}.target`),
      pods.target.averageValue === undefined &&
        required(`${field}.target.averageValue`, 'must specify a positive target averageValue'),
    );
  }
  const source = resource ?? containerResource;
  return source ? validateResourceSource(source, field) : [];
}

function validateMetric(metric: autoscalingV2.MetricSpec, field: string): FieldError[] {
  const given = present(metric, Object.values(SOURCES));
  const expected = Object.entries(SOURCES).find(([type]) => type === metric.type)?.[1];
  const ofType = oneOf(`${field}.type`, metric.type, Object.keys(SOURCES).sort());
  return collect(
    !metric.type && required(`${field}.type`, 'must specify a metric source type'),
    ofType,
    validateSource(metric, `${field}.${given[0]}`),
    expected
      ? !metric[expected] && required(`${field}.${expected}`, 'must populate information for the given metric source')
      : ofType,
    given.length > 1 &&
      given
        .filter((key) => key !== expected)
        .map((key) => forbidden(`${field}.${key}`, 'must populate the given metric source only')),
  );
}

function validateScalingRules(rules: autoscalingV2.HPAScalingRules, field: string): FieldError[] {
  const { stabilizationWindowSeconds: window = 0, selectPolicy, policies } = rules;
  const positive = (at: string, value: number) => value <= 0 && invalid(at, value, 'must be greater than zero');
  const atMost = (at: string, value: number, limit: number) =>
    value > limit && invalid(at, value, `must be less than or equal to ${limit}`);
  return collect(
    window < 0 && invalid(`${field}.stabilizationWindowSeconds`, window, 'must be greater than or equal to zero'),
    atMost(`${field}.stabilizationWindowSeconds`, window, 3600),
    optionalChoice(`${field}.selectPolicy`, selectPolicy, ['Disabled', 'Max', 'Min']),
    policies?.length === 0 && required(`${field}.policies`, 'must specify at least one Policy'),
    each(policies, `${field}.policies`, ({ type, value, periodSeconds }, at) =>
      collect(
        oneOf(`${at}.type`, type, ['Percent', 'Pods']),
        positive(`${at}.value`, value),
        positive(`${at}.periodSeconds`, periodSeconds),
        atMost(`${at}.periodSeconds`, periodSeconds, 1800),
      ),
    ),
  );
}

export function validateAutoscalerSpec(spec: autoscalingV2.HorizontalPodAutoscalerSpec): FieldError[] {
  const { minReplicas = 1, maxReplicas, scaleTargetRef, metrics, behavior } = spec;
  return collect(
    minReplicas < 1 && invalid('spec.minReplicas', minReplicas, 'must be greater than or equal to 1'),
    maxReplicas < 1 && invalid('spec.maxReplicas', maxReplicas, 'must be greater than 0'),
    maxReplicas < minReplicas &&
      invalid('spec.maxReplicas', maxReplicas, 'must be greater than or equal to `minReplicas`'),
    validateReference(scaleTargetRef, 'spec.scaleTargetRef', scaleTargetRef.kind !== 'ReplicationController'),
    each(metrics, 'spec.metrics', validateMetric),
    minReplicas === 0 &&
      !metrics?.some(({ type }) => type === 'Object' || type === 'External') &&
      forbidden(
        'spec.metrics',
        'must specify at least one Object or External metric to support scaling to zero replicas',
      ),
    behavior?.scaleUp && validateScalingRules(behavior.scaleUp, 'spec.behavior.scaleUp'),
    behavior?.scaleDown && validateScalingRules(behavior.scaleDown, 'spec.behavior.scaleDown'),
  );
}
