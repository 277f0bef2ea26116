// YAML in kubectl's style. The `yaml` library sorts, quotes and folds differently, and people compare the two.
import { printJson } from '../../../json/text.ts';
import { clone, hasKeys, isObject, type Json } from '../../../json/json.ts';

/** A long text is folded at its first space past this column. */
const WIDTH = 80;

const NOT_A_STRING =
  /^(|~|null|Null|NULL|[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF|[tT]rue|TRUE|[fF]alse|FALSE|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)|[-+]?(0x[\da-fA-F_]+|0o[0-7_]+|0b[01_]+|(\.\d+|\d[\d_]*(\.[\d_]*)?)([eE][-+]?\d+)?|\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?)|\d{4}-\d\d?-\d\d?([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?)$/;
const NOT_PLAIN = /^([#,[\]{}&*!|>'"%@` ]|[-?]( |$)|---|\.\.\.)|:( |$)| #| $/;
const UNPRINTABLE = /[^\n -~\u00A0-\u2027\u202A-\uD7FF\uE000-\uFEFE\uFF00-\uFFFD]/u;
const ESCAPES: Readonly<Record<string, string>> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\t': '\\t', '\r': '\\r' };

function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [letter, digits] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  const numeric = () => `\\${letter}${code.toString(16).toUpperCase().padStart(digits, '0')}`;
  return ESCAPES[character] ?? (UNPRINTABLE.test(character) ? numeric() : character);
}

function inline(text: string): string {
  if (NOT_A_STRING.test(text) || UNPRINTABLE.test(text) || text.includes('\n'))
    return `"${text.replace(/./gsu, escaped)}"`;
  return NOT_PLAIN.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
}

function folded(scalar: string, start: number, indent: string): string {
  const [first = '', ...words] = scalar.split(/(?<=[^ ]) (?=[^ ])(?!["']$)/);
  let [text, column] = [first, start + first.length];
  for (const word of words) {
    const breaks = column > WIDTH;
    text += breaks ? `\n${indent}${word}` : ` ${word}`;
    column = (breaks ? indent.length : column + 1) + word.length;
  }
  return text;
}

function scalar(value: Json, column: number, indent: string): string {
  if (typeof value !== 'string') return printJson(value);
  const isBlock = value.includes('\n') && !UNPRINTABLE.test(value) && !/ (\n|$)/.test(value);
  if (!isBlock) return folded(inline(value), column, indent);
  const ending = /(^|\n)\n$/.test(value) ? '+' : value.endsWith('\n') ? '' : '-';
  const lines = value.replace(/\n$/, '').split('\n');
  return [`|${/^[ \n]/.test(value) ? '2' : ''}${ending}`, ...lines.map((line) => line && indent + line)].join('\n');
}

/** Numbers within keys count by their value, and letters come after all else. */
function compareKeys(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [left, right] = [a[at], b[at]];
  if (left === undefined || right === undefined) return a.length - b.length;
  const letters = [left, right].map((character) => Number(/\p{L}/u.test(character)));
  if (letters.includes(1)) return (letters[0] ?? 0) - (letters[1] ?? 0) || (left < right ? -1 : 1);
  const shared = /\d*$/.exec(a.slice(0, at))?.[0] ?? '';
  const [x = '', y = ''] = [a, b].map((key) => shared + /^\d*/.exec(key.slice(at))?.[0]);
  return Number(x) - Number(y) || x.length - y.length || (left < right ? -1 : 1);
}

const isNested = (value: Json) => typeof value === 'object' && value !== null && hasKeys(value);

/** The first line is not indented, since it may follow a dash. */
function block(value: Json, indent: string): string {
  const deeper = `${indent}  `;
  if (!isNested(value)) return scalar(value, indent.length, indent);
  if (!isObject(value)) return (value as Json[]).map((item) => `- ${block(item, deeper)}`).join(`\n${indent}`);
  const entries = Object.keys(value)
    .sort(compareKeys)
    .map((key) => {
      const [name, child = null] = [inline(key), value[key]];
      if (!isNested(child)) return `${name}: ${scalar(child, indent.length + name.length + 2, deeper)}`;
      const inner = Array.isArray(child) ? indent : deeper;
      return `${name}:\n${inner}${block(child, inner)}`;
    });
  return entries.join(`\n${indent}`);
}

export const toYaml = (value: Json) => `${block(clone(value), '')}\n`;
