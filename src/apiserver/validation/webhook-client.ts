// Where an admission or a conversion webhook is to be reached.
import { parseRequestUri } from '../../go/addresses.ts';
import { dnsSubdomain } from '../../go/names.ts';
import { quote } from '../../go/print.ts';
import type { admissionregistration } from '../generated/types.ts';
import { type FieldError, invalid, invalidIf, required } from './errors.ts';

function validateUrl(text: string, field: string): FieldError[] {
  const form = '; desired format: https://host[/path]';
  const [address = '', fragment] = text.split('#');
  const user = /^[^/]*\/\/([^/?]*)@/.exec(address)?.[1];
  const parsed = parseRequestUri(address);
  // A relative address can be parsed, unless it is malformed too.
  const fault = parsed === 'invalid URI for request' ? parseRequestUri(`/${address}`) : parsed;
  if (address && typeof fault === 'string')
    return [required(field, `url must be a valid URL: parse ${quote(address)}: ${fault}${form}`)];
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

function validateService(
  { name, namespace, port = 0, path }: admissionregistration.ServiceReference,
  field: string,
): FieldError[] {
  return [
    // The real server has these two the wrong way round.
    ...(namespace ? [] : [required(`${field}.name`)]),
    ...(name ? [] : [required(`${field}.namespace`)]),
    ...(port >= 1 && port <= 65535
      ? []
      : [invalid(`${field}.port`, port, 'port is not valid: must be between 1 and 65535, inclusive')]),
    ...(path && path !== '/' ? invalidIf(`${field}.path`, path, pathComplaints(path)) : []),
  ];
}

export function validateClientConfig(
  { url, service }: admissionregistration.WebhookClientConfig,
  field: string,
): FieldError[] {
  if (url !== undefined && !service) return validateUrl(url, `${field}.url`);
  if (service && url === undefined) return validateService(service, `${field}.service`);
  return [required(field, 'exactly one of url or service is required')];
}
