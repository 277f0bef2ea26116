// An option that was ignored would let a test pass for the wrong reason, so the package refuses what it does not know.
import { printJson } from '../../json/text.ts';
import { suggest } from '../../text/suggest.ts';

export class OptionError extends TypeError {}

/** What an option takes: in words, and as a test. */
export type Expectation = readonly [words: string, accepts: (value: unknown) => boolean];

const isText = (value: unknown) => typeof value === 'string';
const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

export const TEXT: Expectation = ['a string', isText];
export const BOOLEAN: Expectation = ['true or false', (value) => typeof value === 'boolean'];
export const COUNT: Expectation = ['a whole number from 0', (value) => Number.isInteger(value) && Number(value) >= 0];
export const TEXTS: Expectation = ['an array of strings', (value) => Array.isArray(value) && value.every(isText)];
export const LABELS: Expectation = [
  'an object of strings',
  (value) => isRecord(value) && Object.values(value).every(isText),
];
/** For an option whose value is checked where it is used. */
export const ANYTHING: Expectation = ['anything', () => true];

export const oneOf = (...choices: readonly string[]): Expectation => [
  choices.join(', '),
  (value) => choices.includes(value as string),
];

function shown(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return printJson(value);
  if (Array.isArray(value)) return 'an array';
  return isRecord(value) ? 'an object' : String(value);
}

export function checkValue(name: string, value: unknown, [words, accepts]: Expectation): void {
  if (!accepts(value)) throw new OptionError(`${name} takes ${words}; not ${shown(value)}.`);
}

/** `owner` starts a sentence, such as `list` or `A match`. A value of `undefined` counts as left out. */
export function checkOptions(owner: string, given: unknown, known: Record<string, Expectation>, noun = 'option'): void {
  if (!isRecord(given)) throw new OptionError(`${owner} needs an object of ${noun}s, not ${shown(given)}.`);
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(known, name)) {
      throw new OptionError(`${owner} has no ${noun} "${name}". ${suggest(name, Object.keys(known))}`.trim());
    }
    if (value !== undefined) checkValue(name, value, known[name]!);
  }
}
