// Fields by their dotted path, such as `spec.replicas`.
import { hasKeys, isObject, type Json, type JsonObject, own, setOwn } from '../json/json.ts';

export function valueAt(object: Json | undefined, path: string): Json | undefined {
  let value = object;
  for (const key of path.split('.')) value = isObject(value) ? own(value, key) : undefined;
  return value;
}

export function textAt(object: Json, path: string): string {
  const value = valueAt(object, path);
  return typeof value === 'string' ? value : '';
}

/** Changes `draft`, but copies what lies between it and the field, which may be frozen. */
export function setAt(draft: JsonObject, path: string, value: Json | undefined): void {
  const [key = '', ...rest] = path.split('.');
  const child = own(draft, key);
  if (rest.length === 0) {
    if (value === undefined) delete draft[key];
    else setOwn(draft, key, value);
  } else if (value !== undefined || isObject(child)) {
    const copy = isObject(child) ? { ...child } : {};
    setAt(copy, rest.join('.'), value);
    setOwn(draft, key, copy);
  }
}

/** Whether the field holds an empty list or an empty map. */
export function isEmptyAt(object: Json, path: string): boolean {
  const value = valueAt(object, path);
  return typeof value === 'object' && value !== null && !hasKeys(value);
}
