// Turns a custom resource into what its rules see, as its schema says.
import { durationOf, hiddenKeys, unordered } from '../../../cel/values.ts';
import { parseDuration } from '../../../go/string-formats.ts';
import { isInteger, isNumeric, isObject, type Json } from '../../../json/json.ts';
import { itemsOf, type Props, RESOURCE_FIELDS, valuesOf } from '../schema/props.ts';
import { propertyFor } from './schema-types.ts';

function fromText({ format }: Props, text: string): unknown {
  if (format === 'date' || format === 'date-time') return new Date(text);
  if (format === 'duration') return durationOf(parseDuration(text) ?? 0);
  if (format !== 'byte' || !/^[\dA-Za-z+/]*={0,2}$/.test(text) || text.length % 4 !== 0) return text;
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** `known` saves converting a part again for the rules that stand further down. */
export function toValue(
  props: Props | undefined,
  json: Json,
  isResource = false,
  known = new Map<Json, unknown>(),
): unknown {
  if (typeof json === 'string') return props ? fromText(props, json) : json;
  if (isNumeric(json)) return props?.type !== 'number' && isInteger(json) ? BigInt(json) : Number(json);
  if (json === null || typeof json === 'boolean') return json;
  if (known.has(json)) return known.get(json);
  const value = isObject(json)
    ? new Map<string, unknown>()
    : json.map((item) => toValue(itemsOf(props), item, false, known));
  known.set(json, value);
  if (Array.isArray(value)) {
    if ((props?.['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic')
      unordered.set(value, props?.['x-kubernetes-list-map-keys']);
    return value;
  }
  const hasMetadata = isResource || props?.['x-kubernetes-embedded-resource'] === true;
  const hidden = { undeclared: [] as string[], nulls: [] as string[] };
  if (props?.type) hiddenKeys.set(value, hidden);
  for (const [key, item] of Object.entries(json)) {
    const property = props && propertyFor(props, key, hasMetadata && RESOURCE_FIELDS.includes(key));
    if (item === undefined) continue;
    if (!property && !valuesOf(props)) hidden.undeclared.push(key);
    if (item === null && property) hidden.nulls.push(key);
    else value.set(key, toValue(property ?? valuesOf(props), item, false, known));
  }
  return value;
}
