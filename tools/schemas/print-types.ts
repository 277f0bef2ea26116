// Prints TypeScript types for decoded objects: a field is optional unless Go always sends it.
import type { FieldRow, SchemaTable } from '../../src/apiserver/schema/table.ts';

const SCALARS: Record<string, string> = {
  string: 'string',
  bytes: 'string',
  quantity: 'string',
  time: 'string',
  microTime: 'string',
  bool: 'boolean',
  int32: 'number',
  int64: 'number | bigint',
  float64: 'number',
  intOrString: 'number | string',
  any: 'Json',
};

/** `core.v1` is `core`; later versions keep theirs: `autoscalingV2`. */
const namespaceOf = (shortPackage: string) => shortPackage.replace('.v1', '').replace('.v', 'V');

export function printTypes(table: SchemaTable): string {
  function typeOf(notation: string): string {
    if (notation.startsWith('*')) return typeOf(notation.slice(1));
    if (notation.startsWith('[]')) return typeOf(notation.slice(2)).replace(/^.* \| .*$/, '($&)') + '[]';
    if (notation.startsWith('map[string]')) return `Record<string, ${typeOf(notation.slice(11))}>`;
    const alias = table.aliases[notation];
    if (alias) return typeOf(alias);
    const dot = notation.lastIndexOf('.');
    return SCALARS[notation] ?? `${namespaceOf(notation.slice(0, dot))}${notation.slice(dot)}`;
  }

  function printField([name, notation, , traits]: FieldRow): string {
    const beneath = table.aliases[notation] ?? notation;
    const isStruct = beneath in table.structs || /^(time|microTime|quantity|intOrString|any)$/.test(beneath);
    const isSent = traits?.always || (isStruct && !traits?.omitZero);
    const mayBeNull = isSent && /^(\*|\[\]|map\[|bytes$|time$|microTime$)/.test(beneath);
    // The server counts generations itself.
    const type = name === 'generation' && notation === 'int64' ? 'number' : typeOf(notation);
    return `    ${JSON.stringify(name).replace(/^"(\w+)"$/, '$1')}${isSent ? '' : '?'}: ${type}${mayBeNull ? ' | null' : ''};\n`;
  }

  function printStruct([name, rows]: [string, FieldRow[]]): string {
    const embedded = rows.filter(([field]) => field === '').map(([, notation]) => `${typeOf(notation)} & `);
    const fields = rows.filter(([field]) => field !== '').map(printField);
    return `  export type ${name.split('.').at(-1)} = ${embedded.join('')}{\n${fields.join('')}  };\n`;
  }

  const namespaces = Object.keys(table.packages).map((shortPackage) => {
    const structs = Object.entries(table.structs).filter(([name]) => name.startsWith(`${shortPackage}.`));
    return `export declare namespace ${namespaceOf(shortPackage)} {\n${structs.map(printStruct).join('')}}\n`;
  });
  return [
    "// Written by `npm run schemas`. Do not edit.\nimport type { Json } from '../../json/json.ts';\n",
    ...namespaces,
  ].join('\n');
}
