// Single values, as Go reads them and writes them back.
import { quote } from '../../go/print.ts';
import { formatQuantity, parseQuantity } from '../../go/quantity.ts';
import { clone, isInteger, isNumeric, type Json } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { timestamp } from '../object.ts';
import type { ScalarSchema, ScalarType, Schema } from './schema.ts';

/** A value that its field cannot hold. The decoder adds the path on its way out. */
export class DecodeError extends Error {
  /** Set when the JSON type is wrong, as opposed to the text of a quantity, a time or bytes. */
  readonly mismatch: { readonly value: Json; readonly goName: string; type?: Schema['type'] } | undefined;
  private path: readonly string[] = [];
  private struct: string | undefined;

  constructor(message: string, mismatch?: DecodeError['mismatch']) {
    super(message);
    this.mismatch = mismatch;
  }

  /** Notes that the value lay under these fields of a struct. */
  within(struct: string, fields: readonly string[]): this {
    if (!this.mismatch) return this;
    this.struct ??= struct;
    this.path = [...fields, ...this.path];
    this.message = this.message.replace(
      /into Go .* of type/,
      `into Go struct field ${this.struct}.${this.path.join('.')} of type`,
    );
    return this;
  }
}

export function jsonTypeOf(value: Json): string {
  if (isNumeric(value)) return 'number';
  return Array.isArray(value) ? 'array' : typeof value === 'boolean' ? 'bool' : typeof value;
}

/** How Go names the type that it reads an arbitrary JSON object into. */
export const GO_OBJECT = 'map[string]interface {}';

export function wrongType(value: Json, goName: string, found = jsonTypeOf(value)): DecodeError {
  return new DecodeError(`json: cannot unmarshal ${found} into Go value of type ${goName}`, { value, goName });
}

function text(value: Json, goName: string): string {
  if (typeof value !== 'string') throw wrongType(value, goName);
  return value;
}

function integer(value: Json, goName: string, limit: number): number {
  if (!isNumeric(value)) throw wrongType(value, goName);
  if (!isInteger(value) || value >= limit || value < -limit) throw wrongType(value, goName, `number ${value}`);
  return Number(value);
}

function bytes(value: Json, goName: string): string {
  if (Array.isArray(value))
    return btoa(value.map((byte) => String.fromCharCode(integer(byte, 'uint8', 256) & 255)).join(''));
  const given = text(value, goName);
  const compact = given.replace(/[\r\n]/g, '');
  const [, digits = '', padding = '', rest = ''] = /^([A-Za-z0-9+/]*)(={0,2})(.*)$/s.exec(compact) ?? [];
  const [spare, end] = [digits.length % 4, digits.length];
  if (rest === '' && spare !== 1 && padding.length === (4 - spare) % 4) return btoa(atob(compact));
  const padded = spare >= 2 && padding !== '';
  const at = padded ? end + Math.min(padding.length, 4 - spare) : rest || padding ? end : end - spare;
  throw new DecodeError(
    `illegal base64 data at input byte ${padded && spare === 2 && padding === '=' && rest ? end : at}`,
  );
}

const TIME_PARTS: [layout: string, pattern: RegExp, name?: string, largest?: number][] = [
  ['2006', /^\d{4}/],
  ['-', /^-/],
  ['01', /^\d\d/, 'month', 12],
  ['-', /^-/],
  ['02', /^\d\d/, 'day', 31],
  ['T', /^T/],
  ['15', /^\d\d/, 'hour', 23],
  [':', /^:/],
  ['04', /^\d\d/, 'minute', 59],
  [':', /^:/],
];
const ZONE: (typeof TIME_PARTS)[number] = ['Z07:00', /^(Z|[+-]\d\d:\d\d)/];
const SECONDS: typeof TIME_PARTS = [...TIME_PARTS, ['05', /^\d\d(\.\d+)?/, 'second', 59], ZONE];
const MICROSECONDS: typeof TIME_PARTS = [...TIME_PARTS, ['05', /^\d\d/, 'second', 59], ['.000000', /^\.\d{6}/], ZONE];

/** Any day but 29 February. */
const DAY = '((0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)';
/** Nearly every time is one that the server wrote, and needs no closer look. */
const SURELY_VALID = new RegExp(`^2\\d{3}-${DAY}T([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\dZ$`);

/** In UTC. Go's zero time is written as `null`. */
function time(value: Json, parts: typeof TIME_PARTS): string | null {
  const given = text(value, 'string');
  if (parts === SECONDS && SURELY_VALID.test(given)) return given;
  const refuse = (why: string) => new DecodeError(`parsing time ${quote(given)}${why}`);
  let rest = given;
  for (const [layout, pattern, name, largest = Infinity] of parts) {
    const found = pattern.exec(rest)?.[0];
    if (found === undefined) {
      const whole = parts.map(([part]) => part).join('');
      throw refuse(` as ${quote(whole)}: cannot parse ${quote(rest)} as ${quote(layout)}`);
    }
    if (parseInt(found) > largest || (name === 'month' && found === '00')) throw refuse(`: ${name} out of range`);
    rest = rest.slice(found.length);
  }
  if (rest !== '') throw refuse(`: extra text: ${quote(rest)}`);
  const [day, instant] = [given.slice(0, 10), Date.parse(given)];
  if (Number.isNaN(instant) || !timestamp(Date.parse(day)).startsWith(day)) throw refuse(': day out of range');
  const utc = timestamp(instant);
  if (utc === '0001-01-01T00:00:00Z') return null;
  return parts === SECONDS ? utc : `${utc.slice(0, -1)}${given.slice(19, 26)}Z`;
}

function quantity(value: Json): string {
  const given = (typeof value === 'string' ? value : printJson(value)).trim();
  const parsed = parseQuantity(given);
  if (typeof parsed === 'string') throw new DecodeError(parsed);
  return formatQuantity(parsed);
}

/** What Go holds where nothing, or `null`, was sent. */
export const ZERO_SCALARS: Record<ScalarType, Json> = {
  string: '',
  bool: false,
  int32: 0,
  int64: 0,
  float64: 0,
  bytes: null,
  time: null,
  microTime: null,
  quantity: '0',
  intOrString: 0,
  any: null,
  deduced: null,
};

export function decodeScalar({ type, goName }: ScalarSchema, value: Json): Json {
  switch (type) {
    case 'string':
      return text(value, goName);
    case 'bool':
      if (typeof value !== 'boolean') throw wrongType(value, goName);
      return value;
    case 'float64':
      if (!isNumeric(value)) throw wrongType(value, goName);
      return Number(value);
    case 'int32':
      return integer(value, goName, 2 ** 31);
    case 'int64':
      return typeof value === 'bigint' ? value : integer(value, goName, 2 ** 53);
    case 'intOrString':
      return typeof value === 'string' ? value : integer(value, 'int32', 2 ** 31);
    case 'bytes':
      return bytes(value, goName);
    case 'time':
      return time(value, SECONDS);
    case 'microTime':
      return time(value, MICROSECONDS);
    case 'quantity':
      return quantity(value);
    case 'any':
    case 'deduced':
      return clone(value);
  }
}
