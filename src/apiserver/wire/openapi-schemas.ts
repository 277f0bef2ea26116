// The `components.schemas` of an OpenAPI document, made from the generated table. It has no descriptions.
import type { JsonObject } from '../../json/json.ts';
import generated from '../generated/schemas.json' with { type: 'json' };
import type { FieldRow, FieldTraits, SchemaTable } from '../schema/table.ts';

const table = generated as unknown as SchemaTable;

const SCALARS: Record<string, JsonObject> = {
  string: { type: 'string' },
  bool: { type: 'boolean' },
  int32: { type: 'integer', format: 'int32' },
  int64: { type: 'integer', format: 'int64' },
  float64: { type: 'number', format: 'double' },
  bytes: { type: 'string', format: 'byte' },
  any: { 'x-kubernetes-preserve-unknown-fields': true },
};

const DATE_TIME = { type: 'string', format: 'date-time' };
const NAMED_SCALARS: Record<string, [name: string, schema: JsonObject]> = {
  time: ['io.k8s.apimachinery.pkg.apis.meta.v1.Time', DATE_TIME],
  microTime: ['io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime', DATE_TIME],
  quantity: ['io.k8s.apimachinery.pkg.api.resource.Quantity', { oneOf: [{ type: 'string' }, { type: 'number' }] }],
  intOrString: [
    'io.k8s.apimachinery.pkg.util.intstr.IntOrString',
    { format: 'int-or-string', oneOf: [{ type: 'integer' }, { type: 'string' }] },
  ],
};

export const referenceTo = (name: string): JsonObject => ({ $ref: `#/components/schemas/${name}` });

/** OpenAPI ignores what stands beside a reference, so a reference with traits is wrapped. */
const wrapped = (schema: JsonObject): JsonObject => (schema.$ref ? { allOf: [schema] } : schema);

const flatten = (struct: string): FieldRow[] =>
  (table.structs[struct] ?? []).flatMap((row) => (row[0] === '' ? flatten(row[1]) : [row]));

/** Collects a document's schemas: asking for one adds all that it refers to. */
export class Components {
  readonly schemas: Record<string, JsonObject> = {};

  /** The OpenAPI name of a built-in kind. */
  kind(apiVersion: string, kind: string): string | undefined {
    const struct = table.kinds[`${apiVersion} ${kind}`];
    return struct && this.#struct(struct);
  }

  /** The schema of a type in the table's notation. */
  type(notation: string, allowed?: string[]): JsonObject {
    const beneath = notation.startsWith('*') ? notation.slice(1) : table.aliases[notation];
    if (beneath) return this.type(beneath, allowed);
    if (notation.startsWith('[]')) return { type: 'array', items: wrapped(this.type(notation.slice(2), allowed)) };
    if (notation.startsWith('map[string]')) {
      return { type: 'object', additionalProperties: this.type(notation.slice('map[string]'.length)) };
    }
    if (notation in table.structs) return referenceTo(this.#struct(notation));
    const named = NAMED_SCALARS[notation];
    if (!named) return { ...SCALARS[notation], enum: allowed };
    this.schemas[named[0]] = named[1];
    return referenceTo(named[0]);
  }

  #property(notation: string, traits: FieldTraits = {}): JsonObject {
    return {
      ...wrapped(this.type(notation, traits.enum)),
      default: traits.default,
      'x-kubernetes-list-map-keys': traits.listKeys,
      'x-kubernetes-list-type': traits.listType,
      'x-kubernetes-map-type': traits.mapType,
      'x-kubernetes-patch-merge-key': traits.patchMergeKey,
      'x-kubernetes-patch-strategy': traits.patchStrategy,
    };
  }

  #struct(struct: string): string {
    const dot = struct.lastIndexOf('.');
    const name = table.packages[struct.slice(0, dot)] + struct.slice(dot);
    if (this.schemas[name]) return name;
    const rows = flatten(struct);
    const required = rows.filter((row) => row[3]?.required).map(([field]) => field);
    // Registered before its properties are made, because a struct may contain itself.
    const schema: JsonObject = (this.schemas[name] = {
      type: 'object',
      required: required.length > 0 ? required : undefined,
      'x-kubernetes-map-type': table.atomic.includes(struct) ? 'atomic' : undefined,
    });
    schema.properties = Object.fromEntries(
      rows.map(([field, type, , traits]) => [field, this.#property(type, traits)]),
    );
    return name;
  }
}
