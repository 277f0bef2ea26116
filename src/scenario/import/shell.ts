// A pasted script as its commands. What only running it could tell is marked as unresolved, and never guessed.
import { LIMITS } from '../../text/limits.ts';
import { shorten } from '../../text/wording.ts';
import { errorAt } from './imported.ts';
import { split, textOf, unknown, type Variables, type Word, WordReader } from './shell-words.ts';
import { fromWindowsQuoting } from './windows-quoting.ts';

export interface Command {
  readonly line: number;
  /** The program and its arguments, with variables filled in and without redirections. */
  readonly words: readonly string[];
  /** Its here-document or here-string, or what `cat` or `echo` pipes into it. */
  readonly input?: string;
  /** The program that pipes into it. */
  readonly pipedFrom?: string;
  /** Unset variables, `$(…)` and `<placeholders>`, which stand in the words and the input as they were written. */
  readonly unresolved?: readonly string[];
  /** It is in a loop, a branch or a function, so it may not be run just once. */
  readonly isConditional?: boolean;
}

/** A command that is still being read. */
interface OpenCommand {
  readonly line: number;
  readonly words: Word[];
  readonly assignments: [name: string, value: Word][];
  input?: Word;
  pipedFrom?: OpenCommand;
  isConditional?: boolean;
}

/** These come before a program without changing what it sends. */
const PREFIXES = /^([$%!{]|sudo|time|env|exec|command|nohup|if|elif|then|else|do|while|until)$/;
const MOST_PIECES = 20_000;
const BLOCK_START = /^(if|for|while|until|case|\{)$/;
const BLOCK_END = /^(fi|done|esac|\})$/;
const DECLARATION = /^(export|local|readonly|declare)$/;

/** What a command prints, where that needs no running. */
function outputOf(open: OpenCommand | undefined): Word | undefined {
  const [program, ...rest] = open?.words ?? [];
  const name = textOf(program ?? []);
  const operands = rest.filter((word) => !/^-n?$/.test(textOf(word)));
  if (open && name === 'cat' && operands.length === 0) return open.input ?? outputOf(open.pipedFrom);
  if (name !== 'echo' || /^-[a-zE]+$/.test(textOf(operands[0] ?? []))) return undefined;
  return operands.flatMap((word, index) => (index > 0 ? [{ text: ' ', kind: 'plain' as const }, ...word] : word));
}

class ScriptReader extends WordReader {
  readonly finished: OpenCommand[] = [];
  #hereDocuments: { open: OpenCommand; marker: string; expands: boolean; stripsTabs: boolean }[] = [];
  #blocks = 0;
  #substitutions = 0;

  protected substitution(): Word | undefined {
    if (++this.#substitutions > LIMITS.depth)
      throw errorAt(this.line, `$(…) is nested more than ${LIMITS.depth} levels deep.`);
    const line = this.line;
    const last = this.commands(true);
    if (!this.take(/\)/y)) throw errorAt(line, 'A $( is never closed.');
    this.#substitutions--;
    return outputOf(last);
  }

  hereText = () => this.quotedText();

  #readHereDocuments(): void {
    for (const { open, marker, expands, stripsTabs } of this.#hereDocuments.splice(0)) {
      let text = '';
      for (let line = this.take(/(.*)\n/y); line?.[1]?.trim() !== marker; line = this.take(/(.*)\n/y)) {
        if (!line) throw errorAt(open.line, `The here-document has no closing line "${marker}".`);
        text += stripsTabs ? line[0].replace(/^\t+/, '') : line[0];
      }
      open.input = expands ? new ScriptReader(text, this.variables, open.line).hereText() : [{ text, kind: 'plain' }];
    }
  }

  #redirection(open: OpenCommand): boolean {
    const operator = this.isAtPlaceholder ? null : this.take(/\d*(<<<|<<-?|<(?!\()&?|&?>[>&|]?)[ \t]*/y);
    if (!operator) return false;
    const [, sign = ''] = operator;
    const start = this.at;
    const target = this.word();
    if (sign === '<<<') open.input = target;
    else if (sign === '<') open.input = [unknown(`the file ${textOf(target)}`)];
    else if (sign.startsWith('<<')) {
      const expands = !/['"\\]/.test(this.script.slice(start, this.at));
      this.#hereDocuments.push({ open, marker: textOf(target), expands, stripsTabs: sign === '<<-' });
    }
    return true;
  }

  #add(open: OpenCommand): void {
    const isAtStart = open.words.length === 0 || DECLARATION.test(textOf(open.words[0]!));
    const name = isAtStart ? this.take(/([A-Za-z_]\w*)=/y)?.[1] : undefined;
    const word = this.word();
    if (name) return void open.assignments.push([name, word]);
    const keyword = open.words.length === 0 ? textOf(word) : '';
    if (BLOCK_START.test(keyword)) this.#blocks++;
    if (BLOCK_END.test(keyword)) this.#blocks = Math.max(this.#blocks - 1, 0);
    if (!PREFIXES.test(keyword)) open.words.push(...split(word));
  }

  /** An assignment before a program is that program's alone, and does not reach its arguments. */
  #finish(open: OpenCommand): void {
    const [program = '', ...names] = open.words.map(textOf);
    const setsForGood = program === '' || DECLARATION.test(program);
    for (const [name, value] of setsForGood ? open.assignments : []) {
      // A few lines of `A=$A$A` would fill the memory.
      if (value.length > MOST_PIECES || textOf(value).length > LIMITS.sourceLength)
        throw errorAt(open.line, `The value of ${name} is too long.`);
      // Which branch runs, and how often, is not known.
      if (this.#blocks > 0 && this.variables.has(name)) this.variables.delete(name);
      else this.variables.set(name, value);
    }
    if (/^(for|read|unset)$/.test(program)) for (const name of names) this.variables.delete(name);
    open.isConditional ||= this.#blocks > 0;
    this.finished.push(open);
  }

  /** Reads up to the end, or to the `)` of a substitution. Gives the last command. */
  commands(isSubstitution = false): OpenCommand | undefined {
    let last: OpenCommand | undefined;
    let open: OpenCommand | undefined;
    let joiner = '';
    for (;;) {
      this.take(/(?:[^\S\n]|\\\n)*(?:#.*)?/y);
      const hasEnded = this.at >= this.script.length || (isSubstitution && this.script[this.at] === ')');
      const operator = hasEnded ? '' : this.take(/&&|\|[|&]?|[;\n()]|&(?!>)/y)?.[0];
      if (operator === undefined) {
        open ??= {
          line: this.line,
          words: [],
          assignments: [],
          pipedFrom: joiner === '|' ? last : undefined,
          isConditional: joiner === '||',
        };
        if (!this.#redirection(open)) this.#add(open);
        continue;
      }
      if (open) {
        this.#finish(open);
        [last, open, joiner] = [open, undefined, operator];
      }
      if (operator === '\n') this.#readHereDocuments();
      if (hasEnded) return last;
    }
  }
}

export function commandsIn(pasted: string): Command[] {
  const script = fromWindowsQuoting(pasted.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
  const variables: Variables = new Map();
  const reader = new ScriptReader(`${script}\n\n`, variables, 1);
  reader.commands();
  return reader.finished.map(({ line, words, input: own, pipedFrom, isConditional }) => {
    const input = own ?? outputOf(pipedFrom);
    const unresolved = [...words.flat(), ...(input ?? [])]
      .filter(({ kind }) => kind === 'unknown')
      .map(({ text }) => text);
    return {
      line,
      words: words.map(textOf),
      input: input && textOf(input),
      pipedFrom: pipedFrom && textOf(pipedFrom.words[0] ?? []),
      unresolved,
      isConditional,
    };
  });
}

/** The first thing in a command's word, or in its input, whose value is not known. */
export const unresolvedIn = (text: string, { unresolved = [] }: Command) =>
  unresolved.find((part) => text.includes(part));

/** Throws a `ScenarioError` if the text has such a thing. `what` starts the message: `The address`. */
export function requireResolved(text: string, command: Command, what: string): void {
  const part = unresolvedIn(text, command);
  if (part === undefined) return;
  if (part.startsWith('the file')) throw errorAt(command.line, `${what} comes from ${part}, which was not pasted.`);
  const kind = /^([$<]\(|`)/.test(part)
    ? 'the output of'
    : part.startsWith('$')
      ? 'the shell variable'
      : 'the placeholder';
  throw errorAt(command.line, `${what} holds ${kind} ${shorten(part)}. Put its value in.`);
}
