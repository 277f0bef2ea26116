import { childSchema, type Schema } from '../../apiserver/index.ts';
import type { Json } from '../../json/json.ts';
import { valueAt } from './paths.ts';

/** What may be written at one place in a YAML text. */
export interface Shape {
  readonly form: 'map' | 'list' | 'scalar';
  /** Shown beside the key that holds it. */
  readonly hint: string;
  readonly keys?: readonly string[];
  readonly values?: readonly string[];
  /** `written` is what this place holds so far: a step's target, for one, decides the shape of its body. */
  child?(key: string | number, written: Json | undefined): Shape | undefined;
}

export const scalar = (hint: string, values?: readonly string[]): Shape => ({ form: 'scalar', hint, values });

export const flag = (hint: string) => scalar(hint, ['true', 'false']);

export const list = (hint: string, item: (written: Json | undefined) => Shape | undefined): Shape => ({
  form: 'list',
  hint,
  child: (index, written) => item(valueAt(written, [index])),
});

export function map(hint: string, fields: Readonly<Record<string, Shape>>): Shape {
  const shapes = new Map(Object.entries(fields));
  return { form: 'map', hint, keys: [...shapes.keys()], child: (key) => shapes.get(String(key)) };
}

export function shapeOfSchema(schema: Schema, values?: readonly string[]): Shape {
  if (schema.type === 'list') return list('list', () => shapeOfSchema(schema.items, values));
  if (schema.type === 'bool') return flag('bool');
  if (schema.type !== 'struct' && schema.type !== 'map') return scalar(schema.type, values);
  const fields = schema.type === 'struct' ? schema.fields : undefined;
  return {
    form: 'map',
    hint: fields ? 'object' : 'map',
    keys: [...(fields?.keys() ?? [])],
    child(key) {
      const child = childSchema(schema, String(key));
      return child && shapeOfSchema(child, fields?.get(String(key))?.enum);
    },
  };
}

/** The shape of a `set`, whose keys are paths into an object of the given shape. */
export function shapeOfPaths(object: Shape): Shape {
  const shapes = new Map<string, Shape>();
  const collect = (shape: Shape | undefined, path: string, depth: number) => {
    if (!shape || depth > PATH_DEPTH) return;
    if (path) shapes.set(path, shape);
    if (shape.form === 'list') collect(shape.child?.(0, undefined), `${path}[0]`, depth);
    for (const key of shape.keys ?? [])
      collect(shape.child?.(key, undefined), path ? `${path}.${key}` : key, depth + 1);
  };
  collect(object, '', 0);
  return map('fields to change, by path', Object.fromEntries(shapes));
}

/** Deep enough for `spec.template.spec.containers[0].image`. Some schemas have no end. */
const PATH_DEPTH = 5;
