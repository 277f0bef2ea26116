// A value against its OpenAPI schema. On an update, what has not changed is not complained about (ratcheting).
import { equal, isInteger, isNumeric, isObject, type Json, type JsonObject, own } from '../../../json/json.ts';
import { marshal, quote } from '../../../go/print.ts';
import { type FieldError, invalid, required, tooLong, tooMany, unsupported } from '../../validation/errors.ts';
import { compilePattern } from '../../../go/pattern.ts';
import { stringFormat } from '../../../go/string-formats.ts';
import { knownFormat } from './props.ts';
import { correlate, isUnchanged } from './list-types.ts';
import { checkNumber } from './numbers.ts';
import { fieldPath, itemsOf, propertyOf, type Props, shownPath } from './props.ts';

/** Errors whose fields are still relative to the value that was checked. */
interface SchemaErrors {
  readonly errors: FieldError[];
  /** How many checks applied. Of several alternatives that fail, the one that got furthest is reported. */
  progress: number;
}

const complaint = (path: string, value: Json, text: string) => invalid(path, value, `${path} in body ${text}`);

function wrongType(path: string, expected: string, found: string): FieldError {
  return { ...complaint(path, found, `must be of type ${expected}: ${quote(found)}`), type: 'FieldValueTypeInvalid' };
}

function typeOf(value: Json): string {
  if (value === null || Array.isArray(value)) return value ? 'array' : 'null';
  return isInteger(value) ? 'integer' : typeof value;
}

function checkType(props: Props, value: Json, path: string): FieldError[] {
  const types = props['x-kubernetes-int-or-string'] ? ['integer', 'string'] : props.type ? [props.type] : [];
  const [found, format] = [typeOf(value), knownFormat(props)];
  if (types.includes(found) || (found === 'integer' && types.includes('number'))) return [];
  if (value === null) return props.nullable || types.length === 0 ? [] : [wrongType(path, types.join(), found)];
  if (format && found !== 'string' && found !== 'array') {
    return [wrongType(path, format, found === 'integer' ? 'int64' : found === 'number' ? 'float64' : '')];
  }
  return types.length === 0 || (format && props.type === 'string') ? [] : [wrongType(path, types.join(), found)];
}

function checkText({ maxLength, minLength, pattern }: Props, text: string, path: string): FieldError[] {
  const length = maxLength === undefined && minLength === undefined ? 0 : Array.from(text).length;
  if (maxLength !== undefined && length > maxLength) return [tooLong(path, maxLength)];
  if (minLength !== undefined && length < minLength) {
    return [complaint(path, text, `should be at least ${minLength} chars long`)];
  }
  const compiled = pattern && compilePattern(pattern);
  return typeof compiled === 'object' && !compiled.test(text)
    ? [complaint(path, text, `should match '${pattern}'`)]
    : [];
}

function checkFormat(props: Props, text: string, path: string): FieldError[] {
  const format = knownFormat(props);
  return format && stringFormat(format)?.(text) === false ? [wrongType(path, format, text)] : [];
}

function checkCount(
  count: number,
  least: number | bigint = 0,
  most: number | bigint = Infinity,
  path: string,
  noun: string,
): FieldError[] {
  return [
    ...(count < least ? [complaint(path, count, `should have at least ${least} ${noun}`)] : []),
    ...(count > most ? [tooMany(path, count, most)] : []),
  ];
}

function checkEnum({ enum: allowed }: Props, value: Json, path: string): FieldError[] {
  if (!allowed || (value !== null && allowed.some((one) => equal(one, value)))) return [];
  return [
    unsupported(
      path,
      value,
      allowed.map((one) => (typeof one === 'string' ? one : marshal(one))),
    ),
  ];
}

function absorb(outcome: SchemaErrors, other: SchemaErrors | undefined): void {
  for (const error of other?.errors ?? []) outcome.errors.push(error);
  outcome.progress += other?.progress ?? 0;
}

function checkJunctors(props: Props, value: Json, path: string, outcome: SchemaErrors): void {
  const tryAll = (schemas: Props[] = []) => schemas.map((schema) => check(schema, value, undefined, path));
  const passing = (outcomes: SchemaErrors[]) => outcomes.filter(({ errors }) => errors.length === 0);
  const furthest = (outcomes: SchemaErrors[]) => outcomes.toSorted((a, b) => b.progress - a.progress)[0];
  const refuse = (why: string) => outcome.errors.push(invalid('', '', `${quote(path)} must ${why}`));

  const [any, one, all] = [tryAll(props.anyOf), tryAll(props.oneOf), tryAll(props.allOf)];
  if (props.anyOf && passing(any).length === 0) refuse('validate at least one schema (anyOf)');
  absorb(outcome, passing(any)[0] ?? furthest(any));

  const valid = passing(one).length;
  if (props.oneOf && valid !== 1) {
    const found = valid === 0 ? 'none valid' : `${valid} valid alternatives`;
    refuse(`validate one and only one schema (oneOf). Found ${found}`);
  }
  if (valid <= 1) absorb(outcome, passing(one)[0] ?? furthest(one));

  for (const each of all) absorb(outcome, each);
  if (passing(all).length < all.length) {
    refuse(`validate all the schemas (allOf)${passing(all).length === 0 ? '. None validated' : ''}`);
  }
  if (props.not && passing(tryAll([props.not])).length > 0) refuse('not validate the schema (not)');
}

function checkItems(props: Props, list: Json[], old: Json | undefined, path: string, outcome: SchemaErrors): void {
  const [items, oldOf] = [itemsOf(props), correlate(props, list, old)];
  if (items) list.forEach((item, index) => absorb(outcome, check(items, item, oldOf(index), `${path}[${index}]`)));
  outcome.errors.push(...checkCount(list.length, props.minItems, props.maxItems, path, 'items'));
}

function checkFields(
  props: Props,
  object: JsonObject,
  old: Json | undefined,
  path: string,
  outcome: SchemaErrors,
): void {
  const keys = Object.keys(object).filter((key) => object[key] !== undefined);
  outcome.errors.push(...checkCount(keys.length, props.minProperties, props.maxProperties, path, 'properties'));
  const oldOf = correlate(props, object, old);
  for (const key of keys) {
    const child = propertyOf(props, key);
    if (child) absorb(outcome, check(child, object[key] ?? null, oldOf(key), fieldPath(path, key)));
    else if (props.additionalProperties === false) {
      outcome.errors.push(invalid(path, key, `${path}.${key} in body is a forbidden property`));
    }
  }
  for (const key of props.required ?? []) {
    if (own(object, key) === undefined) outcome.errors.push(required(fieldPath(path, key)));
  }
}

function check(props: Props, value: Json, old: Json | undefined, path: string): SchemaErrors {
  const outcome: SchemaErrors = { errors: checkType(props, value, path), progress: 1 };
  const { errors } = outcome;
  if (props.type) outcome.progress += errors.length === 0 ? 2 : 1;
  if (value !== null) {
    outcome.progress += 5;
    if (props.anyOf || props.oneOf || props.allOf || props.not) checkJunctors(props, value, path, outcome);
  }
  if (typeof value === 'string') errors.push(...checkText(props, value, path), ...checkFormat(props, value, path));
  if (isNumeric(value)) errors.push(...checkNumber(props, value, path));
  if (Array.isArray(value)) checkItems(props, value, old, path, outcome);
  errors.push(...checkEnum(props, value, path));
  if (isObject(value)) checkFields(props, value, old, path, outcome);
  if (errors.length > 0 && isUnchanged(props, value, old)) errors.length = 0;
  return outcome;
}

/** `root` is put before each error's field, but not into its message. */
export function validateValue(props: Props, value: Json, old?: Json, root = ''): FieldError[] {
  const distinct = new Map(check(props, value, old, '').errors.map((error) => [marshal(error), error]));
  return [...distinct.values()].map((error) => ({
    ...error,
    field: shownPath(error.field ? fieldPath(root, error.field) : root),
  }));
}
