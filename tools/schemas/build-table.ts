// Joins what the Go types say (order, pointers, omitempty, protobuf numbers) with what OpenAPI says (list types, keys).
import type { FieldRow, FieldTraits, SchemaTable } from '../../src/apiserver/schema/table.ts';
import type { Json } from '../../src/json/json.ts';
import type { GoField, GoType } from './go-binary.ts';

export interface OpenApiSchema {
  properties?: Record<string, OpenApiSchema>;
  items?: OpenApiSchema;
  required?: string[];
  default?: Json;
  enum?: string[];
  'x-kubernetes-list-type'?: FieldTraits['listType'];
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: FieldTraits['mapType'];
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

/** Structs with a JSON form of their own. */
const SCALARS: Record<string, string> = {
  'v1.Time': 'time',
  'v1.MicroTime': 'microTime',
  'v1.Duration': 'string',
  'resource.Quantity': 'quantity',
  'intstr.IntOrString': 'intOrString',
  'runtime.RawExtension': 'any',
  'v1.FieldsV1': 'any',
  'v1.JSON': 'any',
  'v1.JSONSchemaPropsOrArray': 'any',
  'v1.JSONSchemaPropsOrBool': 'any',
  'v1.JSONSchemaPropsOrStringArray': 'any',
};

/** `k8s.io/api/core/v1.Pod` becomes `io.k8s.api.core.v1.Pod`. */
const openApiName = (goName: string) => goName.replace(/^k8s\.io/, 'io.k8s').replaceAll('/', '.');

export function buildTable(goStructs: Map<string, GoType>, openApi: Record<string, OpenApiSchema>): SchemaTable {
  const table: SchemaTable = { packages: {}, kinds: {}, aliases: {}, atomic: [], structs: {} };

  function notation(type: GoType): string {
    const scalar = SCALARS[type.printed];
    if (scalar) return scalar;
    if (type.kind === 'struct') return addStruct(type);
    const beneath = unnamedNotation(type);
    if (!type.isNamed || !type.printed.includes('.')) return beneath;
    table.aliases[type.printed] = beneath;
    return type.printed;
  }

  function unnamedNotation(type: GoType): string {
    if (type.kind === 'pointer') return `*${notation(type.element())}`;
    if (type.kind === 'map') return `map[string]${notation(type.element())}`;
    if (type.kind !== 'slice') return type.kind;
    return type.element().kind === 'uint8' ? 'bytes' : `[]${notation(type.element())}`;
  }

  function addStruct(type: GoType, embeddedIn?: OpenApiSchema): string {
    const shortPackage = type.packagePath().split('/').slice(-2).join('.');
    const ownName = type.printed.split('.')[1];
    const name = `${shortPackage}.${ownName}`;
    if (table.structs[name]) return name;
    table.packages[shortPackage] = openApiName(type.packagePath());
    const described = openApi[`${table.packages[shortPackage]}.${ownName}`] ?? embeddedIn ?? {};
    if (described['x-kubernetes-map-type'] === 'atomic' && described !== embeddedIn) table.atomic.push(name);
    const rows: FieldRow[] = (table.structs[name] = []);
    for (const field of type.fields()) rows.push(toRow(field, described));
    return name;
  }

  function toRow({ tags, type }: GoField, parent: OpenApiSchema): FieldRow {
    const [name = '', ...options] = tags['json']?.split(',') ?? [];
    const number = Number(tags['protobuf']?.split(',')[1] ?? 0);
    if (name === '') return ['', addStruct(type, parent), number];
    const described = parent.properties?.[name] ?? {};
    const traits: FieldTraits = {
      always: options.includes('omitempty') ? undefined : true,
      omitZero: options.includes('omitzero') || undefined,
      required: parent.required?.includes(name) || undefined,
      default: typeof described.default === 'object' ? undefined : described.default,
      enum: described.enum ?? described.items?.enum,
      patchStrategy: tags['patchStrategy'],
      patchMergeKey: tags['patchMergeKey'],
      listType: described['x-kubernetes-list-type'],
      listKeys: described['x-kubernetes-list-map-keys'],
      mapType: described['x-kubernetes-map-type'],
    };
    const hasTraits = Object.values(traits).some((trait) => trait !== undefined);
    return hasTraits ? [name, notation(type), number, traits] : [name, notation(type), number];
  }

  for (const [goName, type] of [...goStructs].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const [first] = openApi[openApiName(goName)]?.['x-kubernetes-group-version-kind'] ?? [];
    if (
      !first ||
      first.kind.endsWith('List') ||
      first.kind === 'WatchEvent' ||
      (first.kind.startsWith('API') && !first.group)
    )
      continue;
    table.kinds[`${first.group ? `${first.group}/` : ''}${first.version} ${first.kind}`] = addStruct(type);
  }
  return table;
}
