// Between a command line and its words, with a POSIX shell's quoting and none of its other powers.
import { StepError } from '../../text/error.ts';

const PIECE = /'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([^])|(\s+)|[^]/g;
const EXPANSION = /\$(?:\w+|[({])|`/;

const needsShell = (what: string) =>
  new StepError(
    `There is no shell here to carry out \`${what.replace('`', 'a backtick')}\`. To mean it as text, put it in single quotes`,
  );

function insideDoubleQuotes(text: string): string {
  const [expansion] = EXPANSION.exec(text.replace(/\\[^]/g, '')) ?? [];
  if (expansion) throw needsShell(expansion);
  return text.replace(/\\(["\\$`])|\\\n/g, '$1');
}

/** Throws a `StepError` for a quote that is left open, and for a pipe, a variable or anything else that needs a shell. */
export function splitWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const { 0: piece, 1: single, 2: double, 3: escaped, 4: space, index } of `${line} `.matchAll(PIECE)) {
    if (escaped === '\n') continue;
    if (space) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    if (piece === "'" || piece === '"') throw new StepError(`The quote ${piece} is never closed`);
    if (/^[|&;<>()`]$/.test(piece)) throw needsShell(piece);
    const variable = piece === '$' && /^\$(\w+|[({])/.exec(line.slice(index, index + 100));
    if (variable) throw needsShell(variable[0]);
    word = (word ?? '') + (single ?? escaped ?? (double === undefined ? piece : insideDoubleQuotes(double)));
  }
  return word === undefined ? words : [...words, word];
}

const PLAIN = /^[\w@%+=:,./-]+$/;

/** Only the value of `key=value` is quoted, as people write it. */
export function quoteWord(word: string): string {
  if (PLAIN.test(word)) return word;
  const [, key = '', value = ''] = /^([\w./-]+=)?([^]*)$/.exec(word) ?? [];
  return `${key}'${value.replaceAll("'", "'\\''")}'`;
}

export const joinWords = (words: readonly string[]) => words.map(quoteWord).join(' ');
