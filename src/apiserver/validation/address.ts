// IP addresses and CIDRs as the older API fields take them: leading zeros are decimal, and earn only a warning.
import ipaddr from 'ipaddr.js';
import { quote } from '../../go/print.ts';
import { type FieldError, invalid } from './errors.ts';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export interface Cidr {
  readonly address: Address;
  readonly bits: number;
}

const DOTTED = /(?<=^|:)\d+\.\d+\.\d+\.\d+$/;

/** An IPv4 address in IPv6 form counts as IPv4. */
export function parseIp(text: string): Address | undefined {
  const plain = text.replace(DOTTED, (dotted) => dotted.split('.').map(Number).join('.'));
  if (ipaddr.IPv4.isValidFourPartDecimal(plain)) return ipaddr.IPv4.parse(plain);
  return /^[\da-f:.]+$/i.test(plain) && ipaddr.IPv6.isValid(plain) ? ipaddr.process(plain) : undefined;
}

const widthOf = (address: Address) => (address.kind() === 'ipv4' ? 32 : 128);

export function parseCidr(text: string): Cidr | undefined {
  const [, ip = '', length] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const address = parseIp(ip);
  if (!address) return undefined;
  const bits = Number(length) - (ip.includes(':') ? 128 - widthOf(address) : 0);
  return bits >= 0 && bits <= widthOf(address) ? { address, bits } : undefined;
}

export const contains = ({ address, bits }: Cidr, other: Address) =>
  address.kind() === other.kind() && other.match(address, bits);

export const familyOf = (address: Address | undefined) => address && (address.kind() === 'ipv4' ? 'IPv4' : 'IPv6');

export const validateIp = (text: string, field: string): FieldError[] =>
  parseIp(text) ? [] : [invalid(field, text, 'must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)')];

export const validateCidr = (text: string, field: string): FieldError[] =>
  parseCidr(text) ? [] : [invalid(field, text, 'must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)')];

const UNROUTABLE = [
  [/^(0\.0\.0\.0|::)$/, (text: string) => `may not be unspecified (${text})`],
  [/^(127\.|::1$)/, () => 'may not be in the loopback range (127.0.0.0/8, ::1/128)'],
  [/^(169\.254\.|fe[89ab][\da-f]:)/, () => 'may not be in the link-local range (169.254.0.0/16, fe80::/10)'],
  [/^(224\.0\.0\.|ff[\da-f]2:)/, () => 'may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)'],
] as const;

/** An address that a Service may send traffic to. */
export function validateRoutableIp(text: string, field: string): FieldError[] {
  const canonical = parseIp(text)?.toString();
  if (canonical === undefined) return [invalid(field, text, 'must be a valid IP address')];
  return UNROUTABLE.filter(([range]) => range.test(canonical)).map(([, why]) => invalid(field, text, why(text)));
}

const isNonStandard = (text: string, address: Address) =>
  address.kind() === 'ipv4' || /(^|[:.])0\d+\.|\.0\d/.test(text);

export function ipWarnings(text: string, field: string): string[] {
  const address = parseIp(text);
  if (!address || address.toString() === text) return [];
  const [given, canonical] = [quote(text), quote(address.toString())];
  return [
    isNonStandard(text, address)
      ? `${field}: non-standard IP address ${given} will be considered invalid in a future Kubernetes release: use ${canonical}`
      : `${field}: IPv6 address ${given} should be in RFC 5952 canonical format (${canonical})`,
  ];
}

export function cidrWarnings(text: string, field: string): string[] {
  const cidr = parseCidr(text);
  if (!cidr) return [];
  const { address, bits } = cidr;
  const [given, written] = [quote(text), `${address.toString()}/${bits}`];
  const family = address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  const network = `${family.networkAddressFromCIDR(written).toString()}/${bits}`;
  const warnings: string[] = [];
  if (network !== written) {
    const single = quote(`${address.toString()}/${widthOf(address)}`);
    warnings.push(
      `${field}: CIDR value ${given} is ambiguous in this context (should be ${quote(network)} or ${single}?)`,
    );
  }
  if (written !== text && isNonStandard(text, address)) {
    warnings.push(
      `${field}: non-standard CIDR value ${given} will be considered invalid in a future Kubernetes release: use ${quote(network)}`,
    );
  } else if (written !== text && warnings.length === 0) {
    warnings.push(`${field}: IPv6 CIDR value ${given} should be in RFC 5952 canonical format (${quote(written)})`);
  }
  return warnings;
}

/** As `validateRoutableIp`, with the longer complaint about a text that is no address at all. */
export const validateTargetIp = (text: string, field: string) =>
  (parseIp(text) ? validateRoutableIp : validateIp)(text, field);
