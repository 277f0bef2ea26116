// MutatingWebhookConfiguration and ValidatingWebhookConfiguration.
import { dns1035Label, dnsSubdomain } from '../../../go/names.ts';
import { compileConditions } from '../../expressions/compile.ts';
import type { admissionregistration } from '../../generated/types.ts';
import { startGeneration } from '../../object.ts';
import { valueAt } from '../../paths.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { duplicate, type FieldError, invalid, invalidIf, optionalChoice, required } from '../../validation/errors.ts';
import { collect, each, repeats } from '../../validation/lists.ts';
import { validateGenericMetadata } from '../../validation/metadata.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { validateClientConfig } from '../../validation/webhook-client.ts';
import {
  API_VERSION,
  FAILURE_POLICIES,
  MATCH_POLICIES,
  setMatchDefaults,
  validateMatchConditions,
  validateRule,
} from './matching.ts';

type Configuration = admissionregistration.MutatingWebhookConfiguration;

function validateName(name: string, field: string): FieldError[] {
  if (!name) return [required(field)];
  const complaints = dnsSubdomain(name);
  if (complaints.length > 0) return [invalid(field, name, complaints.join(','))];
  const isShort = name.split('.').length < 3;
  return collect(isShort && invalid(field, name, 'should be a domain with at least three segments separated by dots'));
}

function validateReviewVersions(versions: string[] | null, field: string): FieldError[] {
  if (!versions?.length) return [required(field, 'must specify one of v1, v1beta1')];
  const isRepeat = repeats();
  const isUnderstood = versions.includes('v1') || versions.includes('v1beta1');
  return collect(
    each(versions, field, (name, at) =>
      invalidIf(at, name, isRepeat(name) ? ['duplicate version'] : dns1035Label(name)),
    ),
    !isUnderstood && invalid(field, versions, 'must include at least one of v1, v1beta1'),
  );
}

function validateWebhook(webhook: admissionregistration.MutatingWebhook, field: string): FieldError[] {
  const { sideEffects, timeoutSeconds = 10, matchConditions } = webhook;
  const conditionsField = `${field}.matchConditions`;
  return collect(
    validateName(webhook.name, `${field}.name`),
    each(webhook.rules, `${field}.rules`, validateRule),
    optionalChoice(`${field}.failurePolicy`, webhook.failurePolicy, FAILURE_POLICIES),
    optionalChoice(`${field}.matchPolicy`, webhook.matchPolicy, MATCH_POLICIES),
    sideEffects === null
      ? required(`${field}.sideEffects`, 'must specify one of None, NoneOnDryRun')
      : optionalChoice(`${field}.sideEffects`, sideEffects, ['None', 'NoneOnDryRun']),
    (timeoutSeconds < 1 || timeoutSeconds > 30) &&
      invalid(`${field}.timeoutSeconds`, timeoutSeconds, 'the timeout value must be between 1 and 30 seconds'),
    validateLabelSelector(webhook.namespaceSelector, `${field}.namespaceSelector`),
    validateLabelSelector(webhook.objectSelector, `${field}.objectSelector`),
    optionalChoice(`${field}.reinvocationPolicy`, webhook.reinvocationPolicy, ['IfNeeded', 'Never']),
    validateClientConfig(webhook.clientConfig, `${field}.clientConfig`),
    validateMatchConditions(matchConditions, compileConditions(matchConditions, conditionsField), conditionsField),
    validateReviewVersions(webhook.admissionReviewVersions, `${field}.admissionReviewVersions`),
  );
}

function validate({ metadata, webhooks }: Configuration): FieldError[] {
  const isRepeat = repeats();
  return collect(
    validateGenericMetadata(metadata, dnsSubdomain),
    each(webhooks, 'webhooks', (webhook, at) =>
      collect(
        validateWebhook(webhook, at),
        webhook.name && isRepeat(webhook.name) && duplicate(`${at}.name`, webhook.name),
      ),
    ),
  );
}

const defineWebhooks = (kind: string, reinvocationPolicy?: string) =>
  defineKind<Configuration>({
    apiVersion: API_VERSION,
    kind,
    unconditionalUpdate: false,
    generationFollows: ({ webhooks }) => webhooks,
    // Charts often send an empty bundle for an injector to fill in. To Go, that differs from the stored lack of one.
    prepareForUpdate(draft, old, { sent }) {
      const webhooks = valueAt(sent, 'webhooks');
      if (Array.isArray(webhooks) && webhooks.some((webhook) => valueAt(webhook, 'clientConfig.caBundle') === ''))
        startGeneration(draft, old);
    },
    setDefaults({ webhooks = [] }) {
      for (const webhook of webhooks) {
        setMatchDefaults(webhook, webhook.rules);
        webhook.failurePolicy ??= 'Fail';
        webhook.timeoutSeconds ??= 10;
        if (reinvocationPolicy) webhook.reinvocationPolicy ??= reinvocationPolicy;
        if (webhook.clientConfig.service) webhook.clientConfig.service.port ??= 443;
      }
    },
    validate,
    validateUpdate: validate,
    columns: [
      NAME_COLUMN,
      { name: 'Webhooks', type: 'integer', cell: ({ webhooks = [] }) => webhooks.length },
      AGE_COLUMN,
    ],
  });

export const mutatingWebhooks = defineWebhooks('MutatingWebhookConfiguration', 'Never');
export const validatingWebhooks = defineWebhooks('ValidatingWebhookConfiguration');
