// A pasted script as its commands. `shell-quote` splits a line into words; this finds where each line ends.
import { parse } from 'shell-quote';
import { errorAt } from './imported.ts';

export interface Command {
  readonly line: number;
  readonly words: readonly string[];
  /** Its here-document. */
  readonly input?: string;
}

const PIECE = new RegExp(
  [
    String.raw`(?<!<)<<-?[ \t]*(?<quote>['"]?)(?<marker>\w+)\k<quote>`,
    String.raw`(?<comment>(?<=^|\s)#.*)`,
    String.raw`\$'(?:\\[^]|[^'\\])*'|'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|\w+|[^]`,
  ].join('|'),
  'y',
);

function* linesOf(script: string) {
  let [offset, line, start, text] = [0, 1, 1, ''];
  let marker: string | undefined;
  while (offset < script.length) {
    PIECE.lastIndex = offset;
    const { 0: piece = '', groups } = PIECE.exec(script) ?? {};
    if (piece === '"' || piece === "'") throw errorAt(line, `The quote ${piece} is never closed.`);
    offset += piece.length;
    line += piece.split('\n').length - 1;
    if (groups?.marker) marker = groups.marker;
    else if (piece !== '\n') text += groups?.comment || piece === '\\\n' ? '' : piece;
    else {
      const rest = marker ? script.slice(offset).split('\n') : [];
      const end = rest.findIndex((candidate) => candidate.trim() === marker);
      if (marker && end < 0) throw errorAt(start, `The here-document has no closing line "${marker}".`);
      yield { line: start, text, input: marker && `${rest.slice(0, end).join('\n')}\n` };
      offset += [...rest.slice(0, end + 1), ''].join('\n').length;
      line += end + 1;
      [start, text, marker] = [line, '', undefined];
    }
  }
}

/** Variables that the script sets are filled in. Any other stays as `$NAME`. */
export function commandsIn(script: string): Command[] {
  const variables = new Map<string, string>();
  const commands: Command[] = [];
  for (const { line, text, input } of linesOf(`${script.replaceAll('\r\n', '\n')}\n\n`)) {
    let words: string[] = [];
    commands.push({ line, words, input });
    for (const entry of wordsOf(text, line, variables)) {
      if (typeof entry === 'string') words.push(entry);
      else if ('pattern' in entry) words.push(entry.pattern);
      else commands.push({ line, words: (words = []), input });
    }
    const [, name, value] = /^(?:export )?(\w+)=([^$`]*)$/.exec(words.join(' ')) ?? [];
    if (name && value !== undefined) variables.set(name, value);
  }
  return commands;
}

function wordsOf(text: string, line: number, variables: ReadonlyMap<string, string>) {
  try {
    return parse(text, (name) => variables.get(name) ?? `$${name}`);
  } catch (error) {
    throw errorAt(line, (error as Error).message);
  }
}
