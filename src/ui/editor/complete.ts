import { parseYamlDocuments } from '../../apiserver/index.ts';
import { isObject, type Json } from '../../json/json.ts';
import type { SourcePath } from '../../text/error.ts';
import { childrenOf, valueAt } from './paths.ts';
import type { Shape } from './shape.ts';

export interface Suggestion {
  readonly label: string;
  readonly hint?: string;
  /** Lines after the first are indented from the line that holds the cursor. */
  readonly insert: string;
  readonly isKey: boolean;
}

/** The shape of a whole document, which may depend on what it holds: a manifest names its own kind. */
export type ShapeOf = (document: Json) => Shape | undefined;

/** Stands in for the word at the cursor, so that the YAML parser can tell where in the document that is. */
const CURSOR = '\u2038';

function pathToCursor(value: Json | undefined): SourcePath | undefined {
  if (value === CURSOR || (isObject(value) && Object.hasOwn(value, CURSOR))) return [];
  for (const [key, child] of childrenOf(value)) {
    const below = pathToCursor(child);
    if (below) return [key, ...below];
  }
  return undefined;
}

function placeOfCursor(text: string, root: ShapeOf) {
  let documents: Json[];
  try {
    documents = parseYamlDocuments(text);
  } catch {
    return {};
  }
  for (const document of documents) {
    const path = pathToCursor(document);
    if (!path) continue;
    let shape = root(document);
    let written: Json | undefined = document;
    for (const key of path) {
      shape = shape?.child?.(key, written);
      written = valueAt(written, [key]);
    }
    return { shape, written };
  }
  return {};
}

/** What could be typed at `offset`, in place of the `length` characters before it. */
export function complete(text: string, offset: number, root: ShapeOf) {
  const line = text.slice(0, offset).split('\n').at(-1) ?? '';
  const word = line.split(/[\s,{]|(?<=^|\s)\[/).at(-1) ?? '';
  const lead = line.slice(0, line.length - word.length);
  const rest = text.slice(offset).replace(/^[\w./-]+/, '');
  const isValue = /:\s+$/.test(lead);
  const hasColon = rest.startsWith(':');
  const marked = `${text.slice(0, offset - word.length)}${CURSOR}${isValue || hasColon ? '' : ': '}${rest}`;
  const { shape, written } = placeOfCursor(marked, root);

  const isBlock = /^[\s-]*$/.test(lead);
  const nested = `\n${' '.repeat(lead.trimStart().length + 2)}`;
  const endings = { scalar: ': ', map: `:${nested}`, list: `:${nested}- ` };
  const keys = isValue ? [] : (shape?.keys ?? []).filter((key) => !isObject(written) || !Object.hasOwn(written, key));
  const suggestions: Suggestion[] = [
    ...keys.map((key) => {
      const { form = 'scalar', hint } = shape?.child?.(key, written) ?? {};
      return { label: key, hint, insert: hasColon ? key : key + endings[isBlock ? form : 'scalar'], isKey: true };
    }),
    ...(shape?.values ?? []).map((value) => ({ label: value, insert: value, isKey: false })),
  ];
  return { length: word.length, suggestions };
}
