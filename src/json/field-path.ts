// Paths such as `spec.containers[0].image` and `metadata.labels["a.io/b"]`, as `set` takes them.
import { StepError } from '../text/error.ts';
import { LIMITS } from '../text/limits.ts';
import { isObject, type Json, type JsonObject, own, setOwn } from './json.ts';
import { printJson } from './text.ts';

export type FieldPath = readonly (string | number)[];

const SEGMENT = /(?:^\.?|\.)(?:([^.[\]"'\s]+)|"([^"]*)")|\[(\d+)\]|\["((?:[^"\\]|\\.)*)"\]|\['([^']*)'\]/y;

export function parseFieldPath(text: string): FieldPath {
  const path: (string | number)[] = [];
  for (let at = 0; at < text.length || path.length === 0; at = SEGMENT.lastIndex) {
    SEGMENT.lastIndex = at;
    const match = SEGMENT.exec(text);
    if (!match || path.length === LIMITS.depth) {
      throw new StepError(
        `\`${text}\` is not a field path (see character ${at + 1}). Write it like spec.containers[0].image or metadata.labels["a.io/b"]`,
      );
    }
    const [, name, quoted, index, escaped, singleQuoted] = match;
    path.push(index ? Number(index) : (name ?? quoted ?? escaped?.replace(/\\(.)/g, '$1') ?? singleQuoted ?? ''));
  }
  return path;
}

export function formatFieldPath(path: FieldPath): string {
  const segments = path.map((key) =>
    typeof key === 'string' && /^[\w-]+$/.test(key) ? `.${key}` : `[${printJson(key)}]`,
  );
  return segments.join('').replace(/^\./, '');
}

/** A copy with one field set, or removed when the value is undefined. The index after a list's last item appends. */
export function withField(root: Json | undefined, path: FieldPath, value: Json | undefined): Json | undefined {
  function change(target: Json | undefined, depth: number): Json | undefined {
    const key = path[depth];
    if (key === undefined) return value;
    if (target == null && value === undefined) return target;
    const refuse = (why: string) =>
      new StepError(
        `cannot set ${formatFieldPath(path)}: ${formatFieldPath(path.slice(0, depth)) || 'the body'} ${why}`,
      );
    if (typeof key === 'number') {
      const items = target ?? [];
      if (!Array.isArray(items)) throw refuse('is not a list');
      if (key > items.length) throw refuse(`has no item ${key}`);
      const item = change(items[key], depth + 1);
      return item === undefined ? items.toSpliced(key, 1) : items.toSpliced(key, 1, item);
    }
    if (target != null && !isObject(target)) throw refuse(Array.isArray(target) ? 'is a list' : 'has no fields');
    const fields: JsonObject = { ...target };
    const field = change(own(fields, key), depth + 1);
    if (field === undefined) delete fields[key];
    else setOwn(fields, key, field);
    return fields;
  }
  return change(root, 0);
}
