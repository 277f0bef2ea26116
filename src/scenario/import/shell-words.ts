// Reads the words of a POSIX shell script: quotes, escapes and variables. Nothing is run.
import { errorAt } from './imported.ts';

/** A part of a word. `unknown` is an expansion whose value is not in the script, and is kept as it was written. */
export interface Piece {
  readonly text: string;
  readonly kind: 'plain' | 'unknown' | 'splits';
}

export type Word = readonly Piece[];

/** What a script has set. A value may itself have unknown parts. */
export type Variables = Map<string, Word>;

const WORD_END = /[\s;&|()<>]/;
const PLAIN_RUN = /[^\s;&|()<>'"\\$`]+/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*|[\d@*#?$!])|\{([A-Za-z_]\w*)(?::?[-=]([^{}$`]*))?\}|\{[^}]*\})/y;
/** As documentation writes it: `<your-node-name>`. To a shell that would be two redirections. */
const PLACEHOLDER = /<[A-Za-z][\w.:/|-]*(?: [\w.-]+){0,4}>/y;
const C_STRING = /\$'((?:\\[^]|[^'\\])*)'/y;
const C_ESCAPE = /\\(?:x([\da-f]{1,2})|u([\da-f]{1,4})|([0-7]{1,3})|([^]))/gi;
const C_LETTERS: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  v: '\v',
  a: '\x07',
  e: '\x1b',
};

const plain = (text: string): Piece => ({ text, kind: 'plain' });
export const unknown = (text: string): Piece => ({ text, kind: 'unknown' });
export const textOf = (word: Word) => word.map(({ text }) => text).join('');

const fromCString = (text: string) =>
  text.replace(C_ESCAPE, (all, hex?: string, unicode?: string, octal?: string, letter = '') => {
    if (hex ?? unicode ?? octal) return String.fromCharCode(parseInt(hex ?? unicode ?? octal ?? '', octal ? 8 : 16));
    return C_LETTERS[letter] ?? (/['"\\?]/.test(letter) ? letter : all);
  });

/** The words that one written word becomes: a variable outside quotes is split at its spaces. */
export function split(word: Word): Word[] {
  const words: Piece[][] = [[]];
  for (const piece of word) {
    const parts = piece.kind === 'splits' ? piece.text.split(/\s+/) : [piece.text];
    for (const [index, text] of parts.entries()) {
      if (index > 0) words.push([]);
      if (text || piece.kind !== 'splits') words.at(-1)?.push({ ...piece, text });
    }
  }
  return words.filter((pieces) => pieces.length > 0);
}

export abstract class WordReader {
  protected at = 0;
  protected readonly script: string;
  protected readonly variables: Variables;
  #line: number;
  #counted = 0;

  constructor(script: string, variables: Variables, firstLine: number) {
    this.script = script;
    this.variables = variables;
    this.#line = firstLine;
  }

  /** Reads the commands of a `$(…)` up to its `)`, and gives what they print if that is known. */
  protected abstract substitution(): Word | undefined;

  protected get line(): number {
    for (; this.#counted < this.at; this.#counted++) if (this.script[this.#counted] === '\n') this.#line++;
    return this.#line;
  }

  protected peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.script);
  }

  protected take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    if (match) this.at += match[0].length;
    return match;
  }

  protected get isAtPlaceholder(): boolean {
    return !!this.peek(PLACEHOLDER);
  }

  #expansion(isQuoted: boolean): Word {
    const start = this.at;
    let value: Word | undefined;
    if (this.take(/[$<]\(/y)) value = this.substitution();
    else if (!this.take(/`[^`]*`?/y)) {
      const match = this.take(VARIABLE);
      if (!match) return [plain(this.script[this.at++] ?? '')];
      const [, bare, braced, fallback] = match;
      value = this.variables.get(bare ?? braced ?? '') ?? (fallback === undefined ? undefined : [plain(fallback)]);
    }
    const pieces = value ?? [unknown(this.script.slice(start, this.at))];
    return pieces.map((piece) =>
      piece.kind === 'unknown' ? piece : { ...piece, kind: isQuoted ? 'plain' : 'splits' },
    );
  }

  /** Text in which only `$`, backticks and backslashes are special: in double quotes, or in a here-document. */
  protected quotedText(closer?: '"'): Word {
    const [line, pieces] = [this.line, [plain('')]];
    while (this.at < this.script.length && this.script[this.at] !== closer) {
      const escaped = this.take(closer ? /\\([$`"\\\n])/y : /\\([$`\\\n])/y)?.[1];
      if (escaped) pieces.push(plain(escaped === '\n' ? '' : escaped));
      else if (this.peek(/[$`]/y)) pieces.push(...this.#expansion(true));
      else pieces.push(plain(this.take(/[^][^$`"\\]*/y)?.[0] ?? ''));
    }
    if (closer && !this.take(/"/y)) throw errorAt(line, 'The quote " is never closed.');
    return pieces;
  }

  #piece(): Word | undefined {
    const placeholder = this.take(PLACEHOLDER);
    if (placeholder) return [unknown(placeholder[0])];
    const cString = this.take(C_STRING);
    if (cString) return [plain(fromCString(cString[1] ?? ''))];
    if (this.peek(/[$`]|<\(/y)) return this.#expansion(false);
    if (this.take(/"/y)) return this.quotedText('"');
    if (this.take(/\\\n/y)) return [];
    const next = this.script[this.at];
    if (next === undefined || WORD_END.test(next)) return undefined;
    const literal = this.take(/'([^']*)'|\\([^]?)/y) ?? this.take(PLAIN_RUN);
    if (!literal) throw errorAt(this.line, "The quote ' is never closed.");
    return [plain(literal[1] ?? literal[2] ?? literal[0])];
  }

  protected word(): Word {
    const pieces: Piece[] = [];
    for (let piece = this.#piece(); piece; piece = this.#piece()) for (const part of piece) pieces.push(part);
    return pieces;
  }
}
