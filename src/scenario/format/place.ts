// A value in a scenario's YAML that knows where it is, so that every complaint about it can name the line.
import { isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { ScenarioError, type SourcePath, StepError } from '../../text/error.ts';
import { suggest } from '../../text/suggest.ts';
import { locate } from './source.ts';

const UNITS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const YEAR = 365 * 24 * 3_600_000;

function describe(value: Json | undefined): string {
  if (value == null) return 'missing';
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'a map' : printJson(value).slice(0, 60);
}

export class Place {
  readonly source: string;
  readonly path: SourcePath;
  readonly value: Json | undefined;

  constructor(source: string, path: SourcePath, value: Json | undefined) {
    this.source = source;
    this.path = path;
    this.value = value;
  }

  fail(reason: string): never {
    throw new ScenarioError(/[.?]$/.test(reason) ? reason : `${reason}.`, locate(this.source, this.path), this.path);
  }

  /** Gives this place to the `StepError` that an action throws. */
  attempt<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (error instanceof StepError) this.fail(error.message);
      throw error;
    }
  }

  private expected(what: string): never {
    const key = this.path.findLast((segment) => typeof segment === 'string');
    const isItem = typeof this.path.at(-1) === 'number';
    const subject = key === undefined ? 'A scenario' : `${isItem ? 'Each item of ' : ''}\`${key}\``;
    return this.fail(`${subject} must be ${what}, but is ${describe(this.value)}`);
  }

  at(key: string): Place {
    return new Place(this.source, [...this.path, key], isObject(this.value) ? own(this.value, key) : undefined);
  }

  /** Undefined where nothing is written, so that `?.` and `??` supply the default. */
  optional(key: string): Place | undefined {
    const place = this.at(key);
    return place.value == null ? undefined : place;
  }

  fields(): JsonObject {
    return isObject(this.value) ? this.value : this.expected('a map of keys and values');
  }

  entries(): [key: string, place: Place][] {
    return Object.keys(this.fields()).map((key) => [key, this.at(key)]);
  }

  /** Refuses any other key. */
  only(keys: readonly string[], where = 'here'): this {
    for (const [key, place] of this.value == null ? [] : this.entries()) {
      if (!keys.includes(key)) place.fail(`\`${key}\` is not a key ${where}. ${suggest(key, keys)}`);
    }
    return this;
  }

  list(limit = Infinity): Place[] {
    if (!Array.isArray(this.value)) return this.value == null ? [] : this.expected('a list');
    if (this.value.length > limit) this.fail(`This list may have ${limit} items, but has ${this.value.length}`);
    return this.value.map((item, index) => new Place(this.source, [...this.path, index], item));
  }

  oneOrMore(limit?: number): Place[] {
    return Array.isArray(this.value) || this.value == null ? this.list(limit) : [this];
  }

  text(): string {
    return this.value == null || typeof this.value === 'object' ? this.expected('text') : String(this.value);
  }

  flag(): boolean {
    return typeof this.value === 'boolean' ? this.value : this.expected('true or false');
  }

  integer(least: number, most: number): number {
    const { value } = this;
    const isValid = typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
    return isValid ? value : this.expected(`a whole number from ${least} to ${most}`);
  }

  choice<T extends string>(choices: readonly T[]): T {
    return choices.find((choice) => choice === this.text()) ?? this.expected(`one of ${choices.join(', ')}`);
  }

  /** In milliseconds. A bare number is seconds. */
  duration(): number {
    const text = typeof this.value === 'number' ? `${this.value}s` : this.text();
    let total = 0;
    const rest = text.replace(/(\d+(?:\.\d+)?)(ms|s|m|h)/gy, (_, amount: string, unit: string) => {
      total += Number(amount) * (UNITS[unit] ?? 0);
      return '';
    });
    return text && !rest && total <= YEAR
      ? Math.round(total)
      : this.expected('a duration of up to a year, such as 500ms or 1m30s');
  }
}
