// `spec.conversion`.
import type { Definition } from '../../custom/schema/props.ts';
import type { apiextensions } from '../../generated/types.ts';
import { type FieldError, forbidden, invalid, invalidIf, required, requiredChoice } from '../../validation/errors.ts';
import { dns1035Label } from '../../../go/names.ts';
import { validateClientConfig } from '../../validation/webhook-client.ts';

// Errors name the fields as the real server holds them inside, which is not how they are written.
const CLIENT = 'spec.conversion.webhookClientConfig';
const REVIEWS = 'spec.conversion.conversionReviewVersions';
const STRATEGY = 'spec.conversion.strategy';

function validateClient(client: apiextensions.WebhookClientConfig | undefined): FieldError[] {
  return client ? validateClientConfig(client, CLIENT) : [required(CLIENT, 'required when strategy is set to Webhook')];
}

function validateReviewVersions(versions: string[]): FieldError[] {
  if (versions.length === 0) return [required(REVIEWS)];
  const isUnderstood = versions.includes('v1') || versions.includes('v1beta1');
  return [
    ...versions.flatMap((name, i) =>
      invalidIf(`${REVIEWS}[${i}]`, name, versions.indexOf(name) < i ? ['duplicate version'] : dns1035Label(name)),
    ),
    ...(isUnderstood ? [] : [invalid(REVIEWS, versions, 'must include at least one of v1, v1beta1')]),
  ];
}

export function validateConversion({ conversion, preserveUnknownFields }: Definition['spec']): FieldError[] {
  const { strategy, webhook } = conversion ?? {};
  const [client, versions] = [webhook?.clientConfig, webhook?.conversionReviewVersions ?? []];
  const errors = [
    ...(strategy !== 'None' && preserveUnknownFields
      ? [invalid(STRATEGY, strategy, 'must be None if spec.preserveUnknownFields is true')]
      : []),
    ...requiredChoice(STRATEGY, strategy, ['None', 'Webhook']),
  ];
  if (strategy === 'Webhook') return [...errors, ...validateClient(client), ...validateReviewVersions(versions)];
  const unwanted = [...(client ? [CLIENT] : []), ...(versions.length > 0 ? [REVIEWS] : [])];
  return [
    ...errors,
    ...unwanted.map((field) => forbidden(field, 'should not be set when strategy is not set to Webhook')),
  ];
}
