import { isObject, type Json, own } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import type { SourcePath } from '../../text/error.ts';

export const startsWith = (path: SourcePath, prefix: SourcePath) => prefix.every((key, index) => path[index] === key);

export const samePath = (a: SourcePath | undefined, b: SourcePath) => a?.length === b.length && startsWith(a, b);

export function valueAt(value: Json | undefined, path: SourcePath): Json | undefined {
  return path.reduce((parent, key) => {
    if (Array.isArray(parent)) return typeof key === 'number' ? parent[key] : undefined;
    return isObject(parent) ? own(parent, String(key)) : undefined;
  }, value);
}

export const childrenOf = (value: Json | undefined): [string | number, Json | undefined][] =>
  Array.isArray(value) ? [...value.entries()] : Object.entries(objectIn(value));

/** The keys of a JSON pointer, such as `/spec/ports/0`. */
export const pointerPath = (pointer: string): SourcePath =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => (/^\d+$/.test(key) ? Number(key) : key.replaceAll('~1', '/').replaceAll('~0', '~')));

// A scenario that is being edited may hold anything anywhere. These read what is there without complaint.

export const itemsOf = (value: Json | undefined): Json[] =>
  Array.isArray(value) ? value : value == null ? [] : [value];

export const textOf = (value: Json | undefined): string =>
  value == null ? '' : typeof value === 'object' ? printJson(value) : String(value);
