// URLs, IP addresses and CIDR ranges.
import ipaddr from 'ipaddr.js';
import { quote } from '../../go/print.ts';
import { type Address, parseAddress, parsePrefix, parseRequestUri, type RequestUri } from '../../go/addresses.ts';
import { Failure, Opaque } from '../values.ts';
import { type Declaration, type Estimate, reading, readsFirst, rewritesFirst } from './overload.ts';

type Url = Opaque<RequestUri>;
type Ip = Opaque<Address>;
type Cidr = Opaque<{ address: Address; bits: number }>;

function toUrl(text: string): Url {
  const checked = parseRequestUri(text);
  const url = typeof checked === 'string' ? checked : parseRequestUri(text.replace(/#.*/s, ''));
  if (typeof url !== 'string') return new Opaque('kubernetes.URL', url, text);
  throw new Failure(`URL parse error during conversion from string: parse ${quote(text)}: ${url}`);
}

function queryOf({ value }: Url): Map<string, string[]> {
  const query = new URLSearchParams(value.query);
  return new Map([...query.keys()].map((key) => [key, query.getAll(key)]));
}

const isMapped = (address: Address) => address instanceof ipaddr.IPv6 && address.isIPv4MappedAddress();
const ipOf = (address: Address): Ip => new Opaque('net.IP', address, address.toString());
const cidrOf = (address: Address, bits: number): Cidr =>
  new Opaque('net.CIDR', { address, bits }, `${address.toString()}/${bits}`);

function isIp(text: string): boolean {
  const address = parseAddress(text);
  return address !== undefined && !isMapped(address);
}

function isCidr(text: string): boolean {
  const prefix = parsePrefix(text);
  return prefix !== undefined && !isMapped(prefix.address);
}

function toIp(text: string): Ip {
  if (isIp(text)) return ipOf(ipaddr.parse(text));
  throw new Failure(
    `IP Address ${quote(text)} parse error during conversion from string: ParseAddr(${quote(text)}): unable to parse IP`,
  );
}

function toCidr(text: string): Cidr {
  if (isCidr(text)) return cidrOf(...ipaddr.parseCIDR(text));
  const lead = 'network address parse error during conversion from string: ';
  throw new Failure(
    `${lead}${lead}netip.ParsePrefix(${quote(text)}): ${text.includes('/') ? 'unable to parse' : "no '/'"}`,
  );
}

function holds({ value: { address, bits } }: Cidr, other: Address): boolean {
  return other.kind() === address.kind() && other.match(address, bits);
}

const holdsRange = (outer: Cidr, { value }: Cidr) => value.bits >= outer.value.bits && holds(outer, value.address);

function masked({ value: { address, bits }, identity }: Cidr): Cidr {
  const family = address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  return cidrOf(family.networkAddressFromCIDR(identity), bits);
}

const within =
  (...ranges: string[]) =>
  ({ value }: Ip) =>
    ranges.some((range) => holds(toCidr(range), value));

const isUnspecified = within('0.0.0.0/32', '::/128');
const isLoopback = within('127.0.0.0/8', '::1/128');
const isLinkLocal = within('169.254.0.0/16', 'fe80::/10');
const isSpecial = [isUnspecified, isLoopback, isLinkLocal, within('224.0.0.0/4', '255.255.255.255/32', 'ff00::/8')];

const comparing =
  (cost: number, parses: boolean): Estimate =>
  (_, other) => ({ cost: cost + (parses ? reading(other.most) : 0) });

export const network = (): Declaration[] => [
  ['url(string): kubernetes.URL', toUrl, rewritesFirst],
  ['isURL(string): bool', (text: string) => typeof parseRequestUri(text) !== 'string'],
  ['(kubernetes.URL) getScheme(): string', ({ value }: Url) => value.scheme],
  ['(kubernetes.URL) getHost(): string', ({ value }: Url) => value.host],
  [
    '(kubernetes.URL) getHostname(): string',
    ({ value }: Url) => value.host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'),
  ],
  ['(kubernetes.URL) getPort(): string', ({ value }: Url) => /:(\d*)$/.exec(value.host)?.[1] ?? ''],
  ['(kubernetes.URL) getEscapedPath(): string', ({ value }: Url) => value.path.replace(/[^%[\]]+/g, encodeURI)],
  ['(kubernetes.URL) getQuery(): map<string, list<string>>', queryOf],

  ['ip(string): net.IP', toIp, readsFirst],
  ['isIP(string): bool', isIp, readsFirst],
  [
    'ip.isCanonical(string): bool',
    (text: string) => toIp(text).identity === text,
    (text) => ({ cost: reading(text.most * 2) }),
  ],
  ['string(net.IP): string', ({ identity }: Ip) => identity],
  ['(net.IP) family(): int', ({ value }: Ip) => (value.kind() === 'ipv4' ? 4n : 6n)],
  ['(net.IP) isUnspecified(): bool', isUnspecified],
  ['(net.IP) isLoopback(): bool', isLoopback],
  ['(net.IP) isLinkLocalUnicast(): bool', isLinkLocal],
  ['(net.IP) isLinkLocalMulticast(): bool', within('224.0.0.0/24', 'ff02::/16')],
  ['(net.IP) isGlobalUnicast(): bool', (ip: Ip) => !isSpecial.some((test) => test(ip))],

  ['cidr(string): net.CIDR', toCidr, readsFirst],
  ['isCIDR(string): bool', isCidr, readsFirst],
  ['string(net.CIDR): string', ({ identity }: Cidr) => identity],
  ['(net.CIDR) ip(): net.IP', ({ value }: Cidr) => ipOf(value.address)],
  ['(net.CIDR) prefixLength(): int', ({ value }: Cidr) => BigInt(value.bits)],
  ['(net.CIDR) masked(): net.CIDR', masked],
  ['(net.CIDR) containsIP(net.IP): bool', (cidr: Cidr, ip: Ip) => holds(cidr, ip.value), comparing(4, false)],
  [
    '(net.CIDR) containsIP(string): bool',
    (cidr: Cidr, text: string) => holds(cidr, toIp(text).value),
    comparing(4, true),
  ],
  ['(net.CIDR) containsCIDR(net.CIDR): bool', holdsRange, comparing(7, false)],
  [
    '(net.CIDR) containsCIDR(string): bool',
    (cidr: Cidr, text: string) => holdsRange(cidr, toCidr(text)),
    comparing(7, true),
  ],
];
