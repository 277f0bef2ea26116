import { compareStrings, marshal } from '../../../go/print.ts';
import { isObject, type Json } from '../../../json/json.ts';

/** JSON as Go writes a map: with its keys in order. */
export function marshalSorted(value: Json, indent = '', margin = ''): string {
  const deeper = margin + indent;
  function enclosed(open: string, parts: string[], close: string): string {
    if (!indent || parts.length === 0) return open + parts.join() + close;
    return `${open}\n${parts.map((part) => deeper + part).join(',\n')}\n${margin}${close}`;
  }
  const inner = (part: Json | undefined) => marshalSorted(part ?? null, indent, deeper);
  if (Array.isArray(value)) return enclosed('[', value.map(inner), ']');
  if (!isObject(value)) return marshal(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return enclosed(
    '{',
    keys.sort(compareStrings).map((key) => `${marshal(key)}:${indent && ' '}${inner(value[key])}`),
    '}',
  );
}
