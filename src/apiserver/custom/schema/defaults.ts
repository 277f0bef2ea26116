// A `null` that the schema does not allow means "not set": it takes the default, or else is dropped.
import { clone, isObject, type Json, own, setOwn } from '../../../json/json.ts';
import { anywhere, itemsOf, propertiesOf, propertyOf, type Props } from './props.ts';

export const hasDefaults = anywhere((props) => props.default !== undefined);

export function dropNulls(props: Props | undefined, value: Json | undefined): void {
  if (!props) return;
  if (Array.isArray(value)) for (const item of value) dropNulls(itemsOf(props), item);
  if (!isObject(value)) return;
  for (const key in value) {
    const child = propertyOf(props, key);
    if (value[key] === null && child && !child.nullable && child.default === undefined) delete value[key];
    else dropNulls(child, value[key]);
  }
}

function defaulted(props: Props | undefined, value: Json): Json {
  const result = value === null && props?.default !== undefined && !props.nullable ? clone(props.default) : value;
  applyDefaults(props, result);
  return result;
}

export function applyDefaults(props: Props | undefined, value: Json): void {
  if (!props || !hasDefaults(props)) return;
  if (Array.isArray(value)) value.forEach((item, index) => (value[index] = defaulted(itemsOf(props), item)));
  if (!isObject(value)) return;
  for (const [key, child] of propertiesOf(props)) {
    if (child.default !== undefined && own(value, key) === undefined) setOwn(value, key, clone(child.default));
  }
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined) setOwn(value, key, defaulted(propertyOf(props, key), item));
  }
}
