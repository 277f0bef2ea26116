// Renames within the text of an expression, which keeps its author's spacing and quotes.
import type { Json } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { expressionsIn } from '../../scenario/expression/template.ts';
import { StepError } from '../../text/error.ts';

const STRING = String.raw`[rRbB]{0,2}(?:"""[^]*?"""|'''[^]*?'''|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`;
const NAME = String.raw`[A-Za-z_]\w*`;
const SELECTOR = String.raw`\s*\.\??\s*${NAME}|\[\??\s*${STRING}\s*\]`;

/** A string, a field of whatever came before, or a variable with the two selectors that may follow it. */
const TOKEN = new RegExp(`${STRING}|\\.\\??\\s*${NAME}|\\b(${NAME})\\b(?!\\s*\\()(${SELECTOR})?(${SELECTOR})?`, 'g');

/** A variable and up to two fields under it: `clients.alice.cm` is three names, and so is `clients['alice'].cm`. */
export type Renaming = (names: readonly string[]) => readonly string[];

const nameIn = (selector: string) => selector.replace(/^\s*\.\??\s*|^\[\??\s*['"]|['"]\s*\]$/g, '');

export const celString = (text: string) => (/['\\\n]/.test(text) ? printJson(text) : `'${text}'`);

function selectorFor(name: string, old: string): string {
  if (name === nameIn(old)) return old;
  const optional = /^\s*[.[]\?/.test(old) ? '?' : '';
  return new RegExp(`^${NAME}$`).test(name) ? `.${optional}${name}` : `[${optional}${celString(name)}]`;
}

export function renameInExpression(expression: string, rename: Renaming): string {
  return expression.replace(TOKEN, (token, variable?: string, first?: string, second?: string) => {
    if (variable === undefined) return token;
    const selectors = [first, second].filter((selector) => selector !== undefined);
    const [renamed = variable, ...fields] = rename([variable, ...selectors.map(nameIn)]);
    return renamed + selectors.map((old, index) => selectorFor(fields[index] ?? nameIn(old), old)).join('');
  });
}

/** Rewrites each `${{ }}` in a text. */
export function rewriteTemplate(text: string, rewrite: (expression: string) => string): string {
  let [done, rest] = ['', text];
  for (const expression of readableExpressionsIn(text)) {
    const start = rest.indexOf(expression, rest.search(/(?<!\$)\$\{\{/));
    done += rest.slice(0, start) + rewrite(expression);
    rest = rest.slice(start + expression.length);
  }
  return done + rest;
}

/** None, while one of them is not closed. */
export function readableExpressionsIn(value: Json | undefined): string[] {
  try {
    return expressionsIn(value);
  } catch (error) {
    if (error instanceof StepError) return [];
    throw error;
  }
}
