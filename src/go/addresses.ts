// IP addresses and URLs, as Go reads them.
import ipaddr from 'ipaddr.js';
import { printJson } from '../json/text.ts';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

export function parseAddress(text: string): Address | undefined {
  if (ipaddr.IPv4.isValidFourPartDecimal(text)) return ipaddr.IPv4.parse(text);
  return /^[\da-f:.]+$/i.test(text) && ipaddr.IPv6.isValid(text) ? ipaddr.IPv6.parse(text) : undefined;
}

export function parsePrefix(text: string): { address: Address; bits: number } | undefined {
  const [, host = '', length] = /^(.*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const [address, bits] = [parseAddress(host), Number(length)];
  return address && bits <= address.toByteArray().length * 8 ? { address, bits } : undefined;
}

export interface RequestUri {
  readonly scheme: string;
  /** With its port, and an IPv6 address in its brackets. */
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

/** An absolute URL or path, or why it is neither. The platform's `URL` accepts, and rewrites, far more than Go does. */
export function parseRequestUri(text: string): RequestUri | string {
  if (text === '') return 'empty url';
  if (/[^ -~\u0080-\uffff]/.test(text)) return 'net/url: invalid control character in URL';
  if (text.startsWith(':')) return 'missing protocol scheme';
  const [, scheme = '', rest = '', query = ''] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)\??(.*)$/is.exec(text) ?? [];
  if (!scheme && !rest.startsWith('/') && text !== '*') return 'invalid URI for request';
  const [, authority = '', path = ''] = scheme ? (/^(?:\/\/([^/]*))?(\/.*)?$/s.exec(rest) ?? []) : ['', '', rest];
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  if (host.startsWith('[') && !host.includes(']')) return "missing ']' in host";
  const port = /:[^:\]]*$/.exec(host)?.[0] ?? ':';
  if (!/^:\d*$/.test(port)) return `invalid port ${printJson(port)} after host`;
  const stray = /[ #\\^`{|}]/.exec(host)?.[0];
  if (stray) return `invalid character ${printJson(stray)} in host name`;
  const escape = /%(?![\da-f]{2}).{0,2}/i.exec(path)?.[0];
  if (escape) return `invalid URL escape ${printJson(escape)}`;
  return { scheme: scheme.toLowerCase(), host, path, query };
}
