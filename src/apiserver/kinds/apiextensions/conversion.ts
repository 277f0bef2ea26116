// `spec.conversion`. A webhook is checked and stored, but never called.
import { parseRequestUri } from '../../../go/addresses.ts';
import type { Definition } from '../../custom/schema/props.ts';
import type { apiextensions } from '../../generated/types.ts';
import { type FieldError, forbidden, invalid, invalidIf, required, requiredChoice } from '../../validation/errors.ts';
import { dns1035Label, dnsSubdomain } from '../../../go/names.ts';

// Errors name the fields as the real server holds them inside, which is not how they are written.
const CLIENT = 'spec.conversion.webhookClientConfig';
const REVIEWS = 'spec.conversion.conversionReviewVersions';
const STRATEGY = 'spec.conversion.strategy';

function validateUrl(text: string): FieldError[] {
  const [field, form] = [`${CLIENT}.url`, '; desired format: https://host[/path]'];
  const [address = '', fragment] = text.split('#');
  const user = /^[^/]*\/\/([^/?]*)@/.exec(address)?.[1];
  const parsed = parseRequestUri(address);
  const { scheme, host, query } = typeof parsed === 'string' ? { scheme: '', host: '', query: '' } : parsed;
  return [
    ...(scheme === 'https' ? [] : [invalid(field, scheme, `'https' is the only allowed URL scheme${form}`)]),
    ...(host ? [] : [invalid(field, host, `host must be specified${form}`)]),
    ...(user ? [invalid(field, user, 'user information is not permitted in the URL')] : []),
    ...(fragment ? [invalid(field, fragment, 'fragments are not permitted in the URL')] : []),
    ...(query ? [invalid(field, query, 'query parameters are not permitted in the URL')] : []),
  ];
}

function pathComplaints(path: string): string[] {
  const segments = path.slice(1).replace(/\/$/, '').split('/');
  return [
    ...(path.startsWith('/') ? [] : ["must start with a '/'"]),
    ...segments.flatMap((segment, i) =>
      segment ? dnsSubdomain(segment).map((why) => `segment[${i}]: ${why}`) : [`segment[${i}] may not be empty`],
    ),
  ];
}

function validateService({ name, namespace, port = 0, path }: apiextensions.ServiceReference): FieldError[] {
  const field = `${CLIENT}.service`;
  return [
    ...(name ? [] : [required(`${field}.name`)]),
    ...(namespace ? [] : [required(`${field}.namespace`)]),
    ...(port >= 1 && port <= 65535
      ? []
      : [invalid(`${field}.port`, port, 'port is not valid: must be between 1 and 65535, inclusive')]),
    ...(path && path !== '/' ? invalidIf(`${field}.path`, path, pathComplaints(path)) : []),
  ];
}

function validateClient(client: apiextensions.WebhookClientConfig | undefined): FieldError[] {
  if (!client) return [required(CLIENT, 'required when strategy is set to Webhook')];
  if (client.url !== undefined && !client.service) return validateUrl(client.url);
  if (client.service && client.url === undefined) return validateService(client.service);
  return [required(CLIENT, 'exactly one of url or service is required')];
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
