// A `kubectl` step. Its line is split into words before expressions are filled in, so a value is never read as syntax.
import { readCommandLine } from '../../client/kubectl/subcommands.ts';
import { splitWords } from '../../client/kubectl/words.ts';
import { isTemplate, partsOf } from '../expression/template.ts';
import type { Place } from './place.ts';
import type { CommandStep } from './scenario.ts';

/** In the `set` of `kubectl edit`: the object as the editor shows it. */
export const OPENED = 'opened';

/** What each command leaves for later steps and for checks, beside `status`. */
export const COMMAND_VARIABLES = ['exitCode', 'stdout', 'stderr'];

/** Characters for private use, which mark where an expression stood. */
const MARK = /\uE000(\d+)\uE001/g;

/** Each word is a template. A leading `kubectl` is left out. Throws a `StepError`. */
export function templateWords(line: string): string[] {
  const held: string[] = [];
  const mark = (template: string) => `\uE000${held.push(template) - 1}\uE001`;
  const marked = partsOf(line).map((part) =>
    typeof part === 'string'
      ? part.replace(/\$\{\{|\uE000/g, (text) => mark(isTemplate(text) ? `$${text}` : text))
      : mark(`\${{ ${part.expression} }}`),
  );
  const words = splitWords(marked.join('')).map((word) =>
    word.replace(MARK, (_, index: string) => held[Number(index)] ?? ''),
  );
  return words[0] === 'kubectl' ? words.slice(1) : words;
}

/** Refuses what is not supported, and input that the command would not read. */
export function readCommand(step: Place): Pick<CommandStep, 'line' | 'words' | 'command'> {
  const line = step.at('kubectl');
  const words = line.attempt(() => templateWords(line.text()));
  const { name, flags } = line.attempt(() => readCommandLine(words));
  const given = ['body', 'from', 'set'].filter((key) => step.optional(key) && !(key === 'set' && name === 'edit'));
  if (flags.has('filename') && given.length === 0)
    line.fail('`-f -` reads standard input. Give it as `body`, or with `from`');
  if (!flags.has('filename') && given[0]) {
    const advice = name === 'edit' ? 'Say what is changed in the editor with `set`' : 'It is read only with `-f -`';
    step.at(given[0]).fail(`This command does not read \`${given[0]}\`. ${advice}`);
  }
  return {
    line: line
      .text()
      .trim()
      .replace(/^kubectl\s+/, ''),
    words,
    command: name,
  };
}
