// JSON text as Go reads it. `JSON.parse` hides what Go reports: repeated keys, `1.0` for `1`, and the byte at fault.
import { isObject, type Json, type JsonObject, own, setOwn } from '../../json/json.ts';
import { printJson, readJson, readNumber } from '../../json/text.ts';
import { parsePlain } from './plain-json.ts';

export const MAX_DEPTH = 500;

export type Path = readonly (string | number)[];

export interface ParsedJson {
  readonly value: Json;
  /** Every key in the order written, when any is repeated. */
  readonly keys: readonly { readonly path: string; readonly repeated: boolean }[];
  /** Whole numbers that were written with a point or an exponent. */
  readonly floats: readonly { readonly path: Path; readonly literal: string }[];
}

export class JsonSyntaxError extends Error {}

const formatPath = (path: Path) =>
  path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');

/** Go decodes a repeated key into the value that is already there. */
function overlay(earlier: Json | undefined, later: Json): Json {
  if (!isObject(earlier) || !isObject(later)) return later;
  for (const key in later) setOwn(earlier, key, overlay(own(earlier, key), later[key] ?? null));
  return earlier;
}

const SPACE = /[ \t\r\n]*/y;
const PLAIN_TEXT = /[ !#-[\]-\uffff]*/y;
const DIGITS = /\d*/y;
const WORDS = { t: true, f: false, n: null };

class Reader {
  readonly keys: { path: Path; repeated: boolean }[] = [];
  readonly floats: { path: Path; literal: string }[] = [];
  private readonly text: string;
  private readonly merges: boolean;
  private at = 0;

  constructor(text: string, merges: boolean) {
    this.text = text;
    this.merges = merges;
  }

  document(): Json {
    const value = this.value([]);
    this.skip(SPACE);
    return this.at < this.text.length ? this.fail('after top-level value') : value;
  }

  private fail(where: string): never {
    const found = this.text[this.at];
    if (found === undefined) throw new JsonSyntaxError('unexpected end of JSON input');
    const firstByte = String.fromCharCode(new TextEncoder().encode(found)[0] ?? 0);
    const shown = found === '"' ? found : found === "'" ? "\\'" : printJson(firstByte).slice(1, -1);
    throw new JsonSyntaxError(`invalid character '${shown}' ${where}`);
  }

  private skip(pattern: RegExp): boolean {
    const from = (pattern.lastIndex = this.at);
    if (pattern.test(this.text)) this.at = pattern.lastIndex;
    return this.at > from;
  }

  private take(characters: string): boolean {
    const found = characters.includes(this.text[this.at] ?? 'end');
    if (found) this.at++;
    return found;
  }

  private punctuation(character: string): boolean {
    this.skip(SPACE);
    return this.take(character);
  }

  private value(path: Path): Json {
    this.skip(SPACE);
    const first = this.text[this.at];
    if ((first === '{' || first === '[') && path.length >= MAX_DEPTH) this.fail('exceeded max depth');
    if (this.take('{')) return this.object(path);
    if (this.take('[')) return this.array(path);
    if (this.take('"')) return this.string();
    if (first !== 't' && first !== 'f' && first !== 'n') return this.number(path);
    const word = String(WORDS[first]);
    for (const letter of word) if (!this.take(letter)) this.fail(`in literal ${word} (expecting '${letter}')`);
    return WORDS[first];
  }

  private object(path: Path): JsonObject {
    const object: JsonObject = {};
    if (this.punctuation('}')) return object;
    do {
      if (!this.punctuation('"')) this.fail('looking for beginning of object key string');
      const key = this.string();
      if (!this.punctuation(':')) this.fail('after object key');
      const child = [...path, key];
      this.keys.push({ path: child, repeated: Object.hasOwn(object, key) });
      setOwn(object, key, overlay(this.merges ? own(object, key) : undefined, this.value(child)));
    } while (this.punctuation(','));
    return this.take('}') ? object : this.fail('after object key:value pair');
  }

  private array(path: Path): Json[] {
    const items: Json[] = [];
    if (this.punctuation(']')) return items;
    do items.push(this.value([...path, items.length]));
    while (this.punctuation(','));
    return this.take(']') ? items : this.fail('after array element');
  }

  private string(): string {
    const start = this.at - 1;
    for (this.skip(PLAIN_TEXT); !this.take('"'); this.skip(PLAIN_TEXT)) {
      if (!this.take('\\')) this.fail('in string literal');
      if (this.take('"\\/bfnrt')) continue;
      if (!this.take('u')) this.fail('in string escape code');
      for (let i = 0; i < 4; i++) {
        if (!this.take('0123456789abcdefABCDEF')) this.fail('in \\u hexadecimal character escape');
      }
    }
    return readJson(this.text.slice(start, this.at)) as string;
  }

  private number(path: Path): number | bigint {
    const start = this.at;
    const signed = this.take('-');
    if (!this.take('0') && !this.skip(DIGITS))
      this.fail(signed ? 'in numeric literal' : 'looking for beginning of value');
    const whole = this.at;
    if (this.take('.') && !this.skip(DIGITS)) this.fail('after decimal point in numeric literal');
    if (this.take('eE')) {
      this.take('+-');
      if (!this.skip(DIGITS)) this.fail('in exponent of numeric literal');
    }
    const literal = this.text.slice(start, this.at);
    if (!Number.isFinite(Number(literal))) throw new JsonSyntaxError(`number ${literal} is out of range`);
    if (this.at > whole && Number.isInteger(Number(literal))) this.floats.push({ path, literal });
    return readNumber(literal);
  }
}

/** Throws a `JsonSyntaxError`. A repeated key replaces the earlier one, unless it is read into a struct and `merges`. */
export function parseJson(text: string, merges = false): ParsedJson {
  const plain = parsePlain(text, MAX_DEPTH);
  if (plain !== undefined) return { value: plain, keys: [], floats: [] };
  const reader = new Reader(text, merges);
  const value = reader.document();
  const keys = reader.keys.some(({ repeated }) => repeated) ? reader.keys : [];
  return {
    value,
    keys: keys.map(({ path, repeated }) => ({ path: formatPath(path), repeated })),
    floats: reader.floats,
  };
}
