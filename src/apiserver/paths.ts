// Fields by their dotted path, such as `spec.replicas`.
import { isObject, type Json, type JsonObject, own, setOwn } from '../json/json.ts';
import { remembering } from '../json/remember.ts';

const stepsOf = remembering((path: string): readonly string[] => path.split('.'));

export function valueAt(object: Json | undefined, path: string): Json | undefined {
  let value = object;
  for (const key of stepsOf(path)) value = isObject(value) ? own(value, key) : undefined;
  return value;
}

export function textAt(object: Json, path: string): string {
  const value = valueAt(object, path);
  return typeof value === 'string' ? value : '';
}

/** Changes a field that is there, and copies nothing. */
export function replaceAt(draft: JsonObject, path: string, value: Json): void {
  const steps = stepsOf(path);
  let holder = draft;
  for (let at = 0; at < steps.length - 1; at++) holder = holder[steps[at]!] as JsonObject;
  holder[steps.at(-1)!] = value;
}

/** Changes `draft`, but copies what lies between it and the field, which may be frozen. */
export function setAt(draft: JsonObject, path: string, value: Json | undefined): void {
  const [key = '', ...rest] = stepsOf(path);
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
