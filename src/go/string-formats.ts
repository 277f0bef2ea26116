// The string formats that the real server checks. It ignores any other.
import { own } from '../json/json.ts';
import { byteLength } from './print.ts';
import { parseAddress, parsePrefix, parseRequestUri } from './addresses.ts';

type Test = (text: string) => boolean;

const like = (pattern: RegExp) => (text: string) => pattern.test(text);

function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time);
}

const SECOND = 1e9;
const GO_UNITS: Record<string, number> = { ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: SECOND, m: 60e9, h: 3600e9 };
const WORDED_UNITS: [names: RegExp, nanos: number][] = [
  [/^(ns$|nano)/, 1],
  [/^([uµ]s$|micro)/, 1e3],
  [/^(ms$|milli)/, 1e6],
  [/^(s$|sec)/, SECOND],
  [/^(m$|min)/, 60 * SECOND],
  [/^(hr?$|hour)/, 3600 * SECOND],
  [/^(d$|day)/, 86_400 * SECOND],
  [/^(wk?$|week)/, 604_800 * SECOND],
];

/** Nanoseconds, from a text such as `1h30m`. */
export function parseGoDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  const parts = [...unsigned.matchAll(/(\d+(?:\.\d*)?|\.\d+)([nuµμm]?s|m|h)/gy)];
  if (unsigned !== '0' && (unsigned === '' || parts.map(([part]) => part).join('') !== unsigned)) return undefined;
  const nanos = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (GO_UNITS[unit] ?? 0), 0);
  if (nanos > 2 ** 63) return undefined;
  return text.startsWith('-') ? -nanos : nanos;
}

/** The `duration` format also takes words, such as `3 days`. */
export const parseDuration = (text: string) => parseGoDuration(text) ?? parseWordedDuration(text);

function parseWordedDuration(text: string): number | undefined {
  const parts = [...text.matchAll(/(?<!\d)(\d+)\s*([a-zµ]+)/gi)].flatMap(([, amount, word = '']) =>
    WORDED_UNITS.filter(([names]) => names.test(word.toLowerCase())).map(([, unit]) => Number(amount) * unit),
  );
  return parts.length > 0 ? parts.reduce((sum, part) => sum + part) : undefined;
}

function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (byteLength(text) > 255 || labels.some((label) => byteLength(label) > 63)) return false;
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text);
  const isLabel = like(/^(?!-)[-\d\p{S}\p{L}]+(?<!-)$/u);
  return /^\p{L}{2,}$/u.test(labels.pop() ?? '') && labels.every(isLabel);
}

const ATOM = "[\\w!#$%&'*+/=?^`{|}~\\u0080-\\uffff-]+";
const MAILBOX = `(${ATOM}(\\.${ATOM})*|"[^"]+")@(${ATOM}(\\.${ATOM})*|\\[[\\d.]+\\])`;
const isEmail: Test = (text) => new RegExp(`^(${MAILBOX}|[^<>@]*<${MAILBOX}>)$`).test(text.trim());

function checksum(digits: string, weigh: (digit: number, index: number) => number): number {
  return digits.split('').reduce((sum, digit, index) => sum + weigh(digit === 'X' ? 10 : Number(digit), index), 0);
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, index) => digit * (index % 2 ? 3 : 1)) % 10 === 0;
}

function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const issued =
    /^(4\d{12}(\d{3})?|(5[1-5]|65|35)\d{14}|6011\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800)\d{11})$/;
  const luhn = (digit: number, index: number) =>
    (digits.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return issued.test(digits) && checksum(digits, luhn) % 10 === 0;
}

function isRgb(text: string): boolean {
  const parts = /^rgb\((.*)\)$/s.exec(text)?.[1]?.split(',') ?? [];
  return parts.length === 3 && parts.every((part) => /^(0|[1-9]\d*)$/.test(part.trim()) && Number(part) < 256);
}

const uuid =
  (version = '[\\da-f]', variant = '[\\da-f]'): Test =>
  (text) =>
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i').test(
      text,
    );

/** These formats let a dotted address have leading zeros. */
const unpadded = (text: string) => text.replace(/(?<![\da-f])0+(?=\d)/gi, '');

/** By name without dashes, which the real server ignores. */
const FORMATS: Record<string, Test> = {
  bsonobjectid: like(/^[\da-f]{24}$/i),
  byte: (text) => text.length % 4 === 0 && /^[\dA-Za-z+/]+={0,2}$/.test(text),
  cidr: (text) => parsePrefix(unpadded(text)) !== undefined,
  creditcard: isCreditCard,
  date: isDate,
  datetime: isDateTime,
  duration: (text) => parseDuration(text) !== undefined,
  email: isEmail,
  hexcolor: like(/^#?([\da-f]{3}){1,2}$/i),
  hostname: isHostname,
  ipv4: (text) => text.includes('.') && parseAddress(unpadded(text)) !== undefined,
  ipv6: (text) => text.includes(':') && parseAddress(text) !== undefined,
  isbn: (text) => isIsbn10(text) || isIsbn13(text),
  isbn10: isIsbn10,
  isbn13: isIsbn13,
  mac: like(
    /^([\da-f]{2}([:-])([\da-f]{2}\2){4}(([\da-f]{2}\2){2}|([\da-f]{2}\2){14})?[\da-f]{2}|([\da-f]{4}\.){2}([\da-f]{4}\.|([\da-f]{4}\.){7})?[\da-f]{4})$/i,
  ),
  password: () => true,
  rgbcolor: isRgb,
  ssn: like(/^\d{3}[- ]\d\d[- ]\d{4}$/),
  uri: (text) => typeof parseRequestUri(text) !== 'string',
  uuid: uuid(),
  uuid3: uuid('3'),
  uuid4: uuid('4', '[89ab]'),
  uuid5: uuid('5', '[89ab]'),
};

export const stringFormat = (name: string) => own(FORMATS, name.replaceAll('-', ''));
