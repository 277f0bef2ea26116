// An applied object is held to its schema before it is merged, and more strictly than a PUT is.
import { isNumeric, isObject, type Json } from '../../json/json.ts';
import { print, quote } from '../../go/print.ts';
import { childSchema, type ListSchema, type ScalarType, type Schema } from '../schema/schema.ts';
import { itemStep, keysOf, stepLabel } from './steps.ts';

const REPEATED = ': duplicate entries for key ';

/** Go's `%#v` and `%v` of the wrapper that the real server keeps values in. */
function goSyntax(value: Json): string {
  if (Array.isArray(value)) return `[]interface {}{${value.map(goSyntax).join(', ')}}`;
  if (!isObject(value))
    return typeof value === 'string' ? quote(value) : value === null ? 'interface {}(nil)' : print(value);
  const entries = Object.keys(value)
    .sort()
    .map((key) => `${quote(key)}:${goSyntax(value[key] ?? null)}`);
  return `map[string]interface {}{${entries.join(', ')}}`;
}
const wrapped = (value: Json) => `&{${print(value)}}`;

function scalarComplaint(type: ScalarType, value: Json): string | undefined {
  switch (type) {
    case 'string':
    case 'bytes':
      return typeof value === 'string'
        ? undefined
        : `expected string, got &value.valueUnstructured{Value:${goSyntax(value)}}`;
    case 'bool':
      return typeof value === 'boolean' ? undefined : `expected boolean, got ${wrapped(value)}`;
    case 'int32':
    case 'int64':
    case 'float64': {
      const found = Array.isArray(value)
        ? '[]interface {}'
        : isObject(value)
          ? 'map[string]interface {}'
          : typeof value;
      return isNumeric(value) ? undefined : `expected numeric (int or float), got ${found.replace('boolean', 'bool')}`;
    }
    case 'intOrString':
    case 'any':
    case 'deduced':
      return undefined;
    default:
      return typeof value === 'object' ? `expected any scalar, got ${wrapped(value)}` : undefined;
  }
}

function itemComplaint(schema: ListSchema, item: Json): string | undefined {
  if (schema.listType === 'set') {
    if (item === null) return "associative list without keys has an element that's an explicit null";
    if (typeof item !== 'object') return undefined;
    return isObject(item)
      ? "associative list without keys has an element that's a map type"
      : 'not supported: associative list with lists as elements';
  }
  if (item === null) return 'associative list with keys may not have a null element';
  if (!isObject(item)) return 'associative list with keys may not have non-map elements';
  if (Object.values(keysOf(schema, item)).some((value) => value !== undefined)) return undefined;
  return `associative list with keys has an element that omits all key fields [${schema.keys.map(quote).join(' ')}] (and doesn't have default values for any key fields)`;
}

function checkItems(schema: ListSchema, items: Json[], path: string, complaints: string[]): void {
  const seen = new Set<string>();
  for (const [index, item] of items.entries()) {
    const complaint = schema.listType === 'atomic' ? undefined : itemComplaint(schema, item);
    if (complaint) return void complaints.push(`${path}: element ${index}: ${complaint}`);
    const step = schema.listType === 'atomic' ? `i:${index}` : itemStep(schema, item);
    if (seen.has(step)) complaints.push(`${path}${REPEATED}${stepLabel(step)}`);
    seen.add(step);
    check(schema.items, item, path + stepLabel(step), complaints);
  }
}

function check(schema: Schema, value: Json, path: string, complaints: string[]): void {
  if (value === null) return;
  if (schema.type === 'list') {
    if (Array.isArray(value)) checkItems(schema, value, path, complaints);
    else complaints.push(`${path}: expected list, got ${wrapped(value)}`);
  } else if (schema.type !== 'struct' && schema.type !== 'map') {
    const complaint = scalarComplaint(schema.type, value);
    if (complaint) complaints.push(`${path}: ${complaint}`);
  } else if (isObject(value)) {
    for (const key in value) {
      const child = childSchema(schema, key);
      if (value[key] === undefined) continue;
      if (!child) return void complaints.push(`${path}.${key}: field not declared in schema`);
      check(child, value[key] ?? null, `${path}.${key}`, complaints);
    }
  } else complaints.push(`${path}: expected map, got ${wrapped(value)}`);
}

function complaintsAbout(schema: Schema, object: Json): string[] {
  const complaints: string[] = [];
  check(schema, object, '', complaints);
  return complaints;
}

const joined = (complaints: string[]) =>
  complaints.length > 1 ? ['errors:', ...complaints].join('\n  ') : complaints[0];

/** The real server's complaint, if it has one. */
export const checkApplied = (schema: Schema, applied: Json) => joined(complaintsAbout(schema, applied));

/** Why the fields of an object cannot be tracked. Unlike an applied object, it may repeat a list's key. */
export const checkTrackable = (schema: Schema, object: Json) =>
  joined(complaintsAbout(schema, object).filter((complaint) => !complaint.includes(REPEATED)));
