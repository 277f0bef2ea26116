// What `kubectl get` prints for a custom resource.
import { isNumeric, type Json } from '../../json/json.ts';
import type { apiextensions } from '../generated/types.ts';
import { marshal, printFloat } from '../../go/print.ts';
import type { KubeObject } from '../object.ts';
import { type Column, NAME_COLUMN } from '../strategy.ts';
import { parseJsonPath } from './json-path.ts';
import type { Version } from './schema/props.ts';

type Declared = apiextensions.CustomResourceColumnDefinition;

const AGE: Declared = { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' };

function cellOf(type: string, value: Json | undefined, age: (timestamp: string) => string): Json {
  if (value == null) return value === null && type === 'string' ? '<no value>' : null;
  switch (type) {
    case 'string':
      if (typeof value === 'object') return marshal(value);
      return typeof value === 'number' && !Number.isInteger(value) ? printFloat(value) : String(value);
    case 'integer':
      return typeof value === 'number' ? Math.trunc(value) : isNumeric(value) ? value : null;
    case 'number':
      return isNumeric(value) ? Number(value) : null;
    case 'date':
      if (typeof value !== 'string') return null;
      return value === '' || /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(value) ? age(value) : '<invalid>';
    default:
      return typeof value === type ? value : null;
  }
}

export function columnsOf({ additionalPrinterColumns = [AGE] }: Version): Column<KubeObject>[] {
  const columns: Column<KubeObject>[] = [NAME_COLUMN];
  for (const { name, type, format, priority, jsonPath } of additionalPrinterColumns) {
    const find = parseJsonPath(jsonPath);
    // The real server accepts a malformed path, and then shows only the columns before it.
    if (!find) break;
    columns.push({
      name,
      type: type as Column<KubeObject>['type'],
      format,
      priority,
      cell: (object, age) => cellOf(type, find(object)[0], age),
    });
  }
  return columns;
}
