// A command's flags, read as kubectl reads them: `-oyaml`, `-o yaml`, `--output=yaml`, `--wait=false`.
import { quote } from '../../../go/print.ts';
import { StepError } from '../../../text/error.ts';
import { suggest } from '../../../text/suggest.ts';
import { Failure } from './failure.ts';

export interface Flag {
  readonly short?: string;
  /** Its value when none follows an `=`. Without this, the next word is its value. */
  readonly bare?: string;
}

export type FlagTable = Readonly<Record<string, Flag>>;

export const SWITCH: Flag = { bare: 'true' };
export const VALUE: Flag = {};

export const GLOBAL_FLAGS: FlagTable = { namespace: { short: 'n' }, as: VALUE, 'as-group': VALUE };
export const SELECTOR_FLAG: FlagTable = { selector: { short: 'l' } };
export const FILE_FLAG: FlagTable = { filename: { short: 'f' } };
export const OUTPUT_FLAGS: FlagTable = { output: { short: 'o' }, 'show-managed-fields': SWITCH };
export const DRY_RUN_FLAG: FlagTable = { 'dry-run': { bare: 'client' } };
export const WRITE_FLAGS: FlagTable = { ...OUTPUT_FLAGS, ...DRY_RUN_FLAG, 'field-manager': VALUE };
export const VALIDATE_FLAG: FlagTable = { validate: { bare: 'strict' } };
export const ALL_NAMESPACES_FLAG: FlagTable = { 'all-namespaces': { ...SWITCH, short: 'A' } };

const UNITS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export class Flags {
  readonly operands: string[] = [];
  /** The words after `--`. */
  readonly trailing: string[] = [];
  private readonly values = new Map<string, string[]>();

  /** Throws a `StepError` that names a flag which the command does not have here. */
  constructor(command: string, table: FlagTable, words: readonly string[]) {
    const names = Object.keys(table);
    const rest = [...words];
    const unsupported = (written: string) => {
      const choices = names.map((name) => `--${name}`);
      return new StepError(
        `\`kubectl ${command}\` does not support the flag \`${written}\` here. ${suggest(written, choices)}`.trim(),
      );
    };
    const take = (name: string, value: string | undefined) => {
      const given = value ?? table[name]?.bare ?? rest.shift();
      if (given === undefined) throw new StepError(`The flag \`--${name}\` needs a value`);
      this.values.set(name, [...this.all(name), given]);
    };
    for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
      if (word === '--') this.trailing.push(...rest.splice(0));
      else if (word.startsWith('--')) {
        const [name = '', value] = word.slice(2).split(/=(.*)/s);
        if (!names.includes(name)) throw unsupported(`--${name}`);
        take(name, value);
      } else if (word.startsWith('-') && word !== '-') {
        const name = names.find((each) => table[each]?.short === word[1]);
        if (!name) throw unsupported(word.slice(0, 2));
        const attached = word.slice(2);
        const startsAnother = attached && !attached.startsWith('=') && table[name]?.bare !== undefined;
        if (startsAnother) rest.unshift(`-${attached}`);
        take(name, attached && !startsAnother ? attached.replace(/^=/, '') : undefined);
      } else this.operands.push(word);
    }
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  /** Each time that it was given. */
  all(name: string): string[] {
    return this.values.get(name) ?? [];
  }

  /** As `all`, and commas part values too. */
  list(name: string): string[] {
    return this.all(name).flatMap((value) => (value ? value.split(',') : []));
  }

  /** An empty value counts as none. */
  text(name: string): string | undefined {
    return this.all(name).at(-1) || undefined;
  }

  private checked(name: string, pattern: RegExp, expected: string): string | undefined {
    const value = this.all(name).at(-1);
    if (value === undefined || pattern.test(value)) return value;
    throw new Failure(`invalid argument ${quote(value)} for "--${name}" flag: it must be ${expected}`);
  }

  isOn(name: string, byDefault = false): boolean {
    const value = this.checked(name, /^(true|false|[tf01])$/i, 'true or false');
    return value === undefined ? byDefault : /^[t1]/i.test(value);
  }

  integer(name: string): number | undefined {
    const value = this.checked(name, /^[-+]?\d{1,15}$/, 'a whole number');
    return value === undefined ? undefined : Number(value);
  }

  /** In milliseconds. */
  duration(name: string): number | undefined {
    const value = this.checked(name, /^(0|-?(\d{1,9}(\.\d+)?(ms|s|m|h))+)$/, 'a duration such as 30s');
    if (value === undefined) return undefined;
    const parts = [...value.matchAll(/([\d.]+)([a-z]+)/g)];
    const total = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNITS[unit] ?? 0), 0);
    return Math.round(value.startsWith('-') ? -total : total);
  }

  require(...names: string[]): void {
    const missing = names.filter((name) => !this.has(name));
    if (missing.length > 0) throw new Failure(`required flag(s) ${missing.map(quote).join(', ')} not set`);
  }
}
