// jq and JavaScript write values and paths almost alike.
import type { FieldPath } from '../../json/field-path.ts';
import { printJson } from '../../json/text.ts';
import { Carried, type PortableRequest, type Source, type Template } from '../recording/portable-request.ts';

/** Such as `.data["a.b"][0]`. */
export const accessor = (path: FieldPath) =>
  path.map((key) => (/^[a-z]\w*$/i.test(String(key)) ? `.${key}` : `[${printJson(key)}]`)).join('');

export interface Notation {
  source(source: Source): string;
  key(key: string): string;
  /** Follows an integer that a number could not hold. */
  readonly bigintSuffix?: string;
}

export function literal(value: Template, notation: Notation): string {
  if (value instanceof Carried) return `${notation.source(value.source)}.metadata.${value.field}`;
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, notation)).join(', ')}]`;
  if (typeof value === 'bigint') return `${value}${notation.bigintSuffix ?? ''}`;
  if (typeof value !== 'object' || value === null) return printJson(value);
  const entries = Object.entries(value).flatMap(([key, field]) =>
    field === undefined ? [] : `${notation.key(key)}: ${literal(field, notation)}`,
  );
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

/** The path with its query. If a page's token has to follow, the path ends in `continue=`. */
export function addressOf({ path, query }: PortableRequest): { address: string; token?: Carried } {
  const entries = Object.entries(query);
  const token = entries.map(([, value]) => value).find((value) => value instanceof Carried);
  const fixed = entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  const search = new URLSearchParams(token ? [...fixed, ['continue', '']] : fixed).toString();
  return { address: search ? `${path}?${search}` : path, token };
}
