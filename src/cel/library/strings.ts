// Strings and regular expressions. Positions count characters, not UTF-16 units.
import type { RE2JS } from 're2js';
import { compilePattern } from '../../go/pattern.ts';
import { printJson } from '../../json/text.ts';
import { Failure, printTime, typeNameOf } from '../values.ts';
import { type Declaration, type Estimate, reading, readsFirst, rewritesFirst } from './overload.ts';

function split(text: string, separator: string, limit = -1n): string[] {
  const parts = separator === '' ? Array.from(text) : text.split(separator);
  if (limit < 0n || parts.length <= limit) return parts;
  const whole = Number(limit) - 1;
  return limit === 0n ? [] : [...parts.slice(0, whole), parts.slice(whole).join(separator)];
}

function replace(text: string, old: string, replacement: string, limit = -1n): string {
  const parts = old === '' ? ['', ...Array.from(text), ''] : text.split(old);
  return parts.reduce((done, part, index) => done + (limit < 0n || index <= limit ? replacement : old) + part);
}

function charactersOf(text: string, ...positions: bigint[]): string[] {
  const characters = Array.from(text);
  const stray = positions.find((position) => position < 0n || position > characters.length);
  if (stray !== undefined) throw new Failure(`index out of range: ${stray}`);
  return characters;
}

function substring(text: string, start: bigint, end?: bigint): string {
  if (end !== undefined && start > end) throw new Failure(`invalid substring range. start: ${start}, end: ${end}`);
  const characters = charactersOf(text, start, end ?? start);
  return characters.slice(Number(start), end === undefined ? undefined : Number(end)).join('');
}

function search(method: 'indexOf' | 'lastIndexOf') {
  return (text: string, part: string, from?: bigint): bigint => {
    if (from !== undefined && from < 0n) throw new Failure(`index out of range: ${from}`);
    const start = from === undefined ? undefined : Array.from(text).slice(0, Number(from)).join('').length;
    const found = text[method](part, start);
    return BigInt(found < 0 ? -1 : Array.from(text.slice(0, found)).length);
  };
}

function patternOf(source: string): RE2JS {
  const pattern = compilePattern(source);
  if (typeof pattern === 'string') throw new Failure(pattern);
  return pattern;
}

function findAll(text: string, source: string, limit = -1n): string[] {
  const [matcher, found] = [patternOf(source).matcher(text), [] as string[]];
  while ((limit < 0n || found.length < limit) && matcher.find()) found.push(matcher.group() ?? '');
  return found;
}

function show(value: unknown, nested = false): string {
  if (typeof value === 'string') return nested ? printJson(value) : value;
  if (typeof value === 'number' && nested) return value.toFixed(6);
  if (Array.isArray(value)) return `[${value.map((item) => show(item, true)).join(', ')}]`;
  if (value instanceof Date) return printTime(value);
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  if (!(value instanceof Map)) return String(value);
  return `{${[...value]
    .map(([key, item]) => `${show(key, true)}:${show(item, true)}`)
    .sort()
    .join(', ')}}`;
}

const RADIXES: Record<string, number> = { d: 10, b: 2, o: 8, x: 16, X: 16 };

function formatOne(verb: string, precision: number, value: unknown): string {
  if (verb === 's') return show(value);
  if (verb === 'f')
    return Number(value).toLocaleString('en-US', {
      minimumFractionDigits: precision,
      maximumFractionDigits: precision,
    });
  if (verb === 'e') return Number(value).toExponential(precision);
  const isText = typeof value === 'string' && RADIXES[verb] === 16;
  if (!isText && !['int', 'uint', 'bool'].includes(typeNameOf(value))) {
    throw new Failure(`error during formatting: %${verb} cannot be used on ${typeNameOf(value)}`);
  }
  const digits = isText
    ? Array.from(new TextEncoder().encode(value), (byte) => byte.toString(16).padStart(2, '0')).join('')
    : BigInt(value as bigint).toString(RADIXES[verb]);
  return verb === 'X' ? digits.toUpperCase() : digits;
}

function format(template: string, values: unknown[]): string {
  let next = 0;
  return template.replace(/%(?:\.(\d\d?))?([%sdfeboxX])/g, (_, precision: string | undefined, verb: string) => {
    if (verb === '%') return verb;
    if (next >= values.length) throw new Failure(`index ${next} out of range`);
    return formatOne(verb, Math.min(Number(precision ?? 6), 20), values[next++]);
  });
}

const matching: Estimate = (text, pattern) => ({
  cost: reading(text.most + 1) * Math.ceil(pattern.most / 4),
  size: text.most,
});
const readsAffix: Estimate = (_, affix) => ({ cost: reading(affix.most) });
const splitting: Estimate = (text, _, limit) => ({
  cost: reading(text.most * 2),
  size: typeof limit?.literal === 'bigint' && limit.literal >= 0n ? Number(limit.literal) : text.most,
});
const replacing: Estimate = (text, old, replacement) => {
  const grown =
    old.least === 0
      ? text.most + (text.most + 1) * replacement.most
      : Math.ceil(text.most / old.least) * replacement.most;
  return { cost: reading(text.most * 2), size: old.least > 0 && replacement.most <= old.least ? text.most : grown };
};
const joining: Estimate = (list, separator) => {
  const size = list.most * list.item + Math.max(list.most - 1, 0) * (separator?.most ?? 0);
  return { cost: reading(size), size };
};

const matches = (text: string, source: string) => patternOf(source).test(text);
const join = (list: string[], separator = '') => list.join(separator);

export const strings = (): Declaration[] => [
  [
    '(string) contains(string): bool',
    (text: string, part: string) => text.includes(part),
    (text, part) => ({ cost: reading(text.most) * reading(part.most) }),
  ],
  ['(string) startsWith(string): bool', (text: string, part: string) => text.startsWith(part), readsAffix],
  ['(string) endsWith(string): bool', (text: string, part: string) => text.endsWith(part), readsAffix],
  ['(string) matches(string): bool', matches, matching],
  ['matches(string, string): bool', matches],
  ['(string) find(string): string', (text: string, source: string) => findAll(text, source, 1n)[0] ?? '', matching],
  ['(string) findAll(string): list<string>', findAll, matching],
  ['(string) findAll(string, int): list<string>', findAll, matching],
  ['(string) charAt(int): string', (text: string, at: bigint) => charactersOf(text, at)[Number(at)] ?? ''],
  ...(['indexOf', 'lastIndexOf'] as const).flatMap((method): Declaration[] => [
    [`(string) ${method}(string): int`, search(method), readsFirst],
    [`(string) ${method}(string, int): int`, search(method), readsFirst],
  ]),
  [
    '(string) lowerAscii(): string',
    (text: string) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
    rewritesFirst,
  ],
  [
    '(string) upperAscii(): string',
    (text: string) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
    rewritesFirst,
  ],
  ['(string) trim(): string', (text: string) => text.trim(), rewritesFirst],
  ['(string) substring(int): string', substring, rewritesFirst],
  ['(string) substring(int, int): string', substring, rewritesFirst],
  ['(string) replace(string, string): string', replace, replacing],
  ['(string) replace(string, string, int): string', replace, replacing],
  ['(string) split(string): list<string>', split, splitting],
  ['(string) split(string, int): list<string>', split, splitting],
  ['(list<string>) join(): string', join, joining],
  ['(list<string>) join(string): string', join, joining],
  ['(string) format(list<dyn>): string', format, readsFirst],
  [
    'strings.quote(string): string',
    (text: string) => printJson(text),
    (text) => ({ cost: reading(text.most), size: text.most * 2 + 2 }),
  ],
];
