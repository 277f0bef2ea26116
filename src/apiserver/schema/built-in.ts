// The schemas of built-in kinds, made from the generated table when first asked for.
import generated from '../generated/schemas.json' with { type: 'json' };
import type { Field, ScalarType, Schema, StructSchema } from './schema.ts';
import type { FieldRow, FieldTraits, SchemaTable } from './table.ts';

const table = generated as unknown as SchemaTable;
const structs = new Map<string, StructSchema>();

const GO_SCALARS: Record<string, string> = {
  bytes: '[]uint8',
  time: 'v1.Time',
  microTime: 'v1.MicroTime',
  quantity: 'resource.Quantity',
  intOrString: 'intstr.IntOrString',
};

function schemaOf(notation: string, traits: FieldTraits = {}, alias?: string): Schema {
  if (notation.startsWith('*')) return schemaOf(notation.slice(1), traits);
  if (notation.startsWith('[]')) {
    const items = schemaOf(notation.slice(2));
    const { patchStrategy, patchMergeKey } = traits;
    const merged = patchStrategy?.includes('merge') ? (patchMergeKey ? 'map' : 'set') : 'atomic';
    const keys = traits.listKeys ?? (patchMergeKey ? [patchMergeKey] : []);
    return { type: 'list', goName: alias ?? `[]${items.goName}`, items, listType: traits.listType ?? merged, keys };
  }
  if (notation.startsWith('map[string]')) {
    const values = schemaOf(notation.slice('map[string]'.length));
    return { type: 'map', goName: alias ?? `map[string]${values.goName}`, values, atomic: traits.mapType === 'atomic' };
  }
  const aliased = table.aliases[notation];
  if (aliased) return schemaOf(aliased, traits, alias ?? notation);
  if (!(notation in table.structs))
    return { type: notation as ScalarType, goName: alias ?? GO_SCALARS[notation] ?? notation };
  const struct = structNamed(notation);
  return traits.mapType ? { ...struct, atomic: traits.mapType === 'atomic' } : struct;
}

function fieldsOf(rows: FieldRow[], numbers: number[] = []): Field[] {
  return rows.flatMap(([name, notation, number, traits = {}]) => {
    if (name !== '') {
      const pointer = notation.startsWith('*');
      return { name, schema: schemaOf(notation, traits), pointer, numbers: [...numbers, number], ...traits };
    }
    return fieldsOf(table.structs[notation] ?? [], [...numbers, number]);
  });
}

/** A struct by its name in the table, such as `core.v1.PodSpec`. */
export function structNamed(name: string): StructSchema {
  const known = structs.get(name);
  if (known) return known;
  const rows = table.structs[name];
  if (!rows) throw new Error(`The schema table has no struct named ${name}.`);
  const fields = new Map<string, Field>();
  const goName = name.slice(name.indexOf('.') + 1);
  const struct: StructSchema = { type: 'struct', name, goName, fields, atomic: table.atomic.includes(name) };
  // Registered before its fields are made, because a struct may contain itself.
  structs.set(name, struct);
  for (const field of fieldsOf(rows)) fields.set(field.name, field);
  return struct;
}

export function kindSchema(apiVersion: string, kind: string): StructSchema | undefined {
  const name = table.kinds[`${apiVersion} ${kind}`];
  return name === undefined ? undefined : structNamed(name);
}
