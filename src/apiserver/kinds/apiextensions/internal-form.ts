// Some errors print a struct as the real server holds it inside: Go's field names, with nothing left out.
import { isObject, type Json } from '../../../json/json.ts';
import { structNamed } from '../../schema/built-in.ts';
import { ZERO_SCALARS } from '../../schema/scalars.ts';
import type { Field, Schema } from '../../schema/schema.ts';

const goName = (name: string) => name.replace(/^(json|[a-z])/, (start) => start.toUpperCase());

function zeroOf({ schema: { type }, pointer }: Field): Json {
  return pointer || type === 'struct' || type === 'list' || type === 'map' ? null : ZERO_SCALARS[type];
}

function convert(schema: Schema, value: Json): Json {
  if (schema.type === 'list' && Array.isArray(value)) return value.map((item) => convert(schema.items, item));
  if (schema.type !== 'struct' || !isObject(value)) return value;
  const entries = [...schema.fields].map(([name, field]) => [
    goName(name),
    convert(field.schema, value[name] ?? zeroOf(field)),
  ]);
  return Object.fromEntries(entries);
}

export const internalForm = (struct: string, value: Json) => convert(structNamed(`apiextensions.v1.${struct}`), value);
