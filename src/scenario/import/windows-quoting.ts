// Chrome's "Copy as cURL (cmd)", and other commands for cmd.exe, as a POSIX shell would have them.

/** A line that starts with curl, and the lines that a caret joins to it. A caret before an empty line is a line break. */
const CURL_LINE = /^[ \t]*curl(?:\.exe)? (?:\^\n\n|\^[^]|[^\n^])*/gm;
const IS_FOR_CMD = /^[^']*?(\^"| \^\n)/;
const ARGUMENT = /(?:"(?:\\.|[^"\\])*"?|\\"|[^\s"])+/gs;

const singleQuoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Between quotes that no caret escapes, cmd leaves carets alone. */
const withoutCarets = (line: string) =>
  line.replace(/\^\n\n|\^[^]|"[^"\n]*"/g, (piece) => {
    if (!piece.startsWith('^')) return piece;
    return piece === '^\n' ? '' : piece.slice(-1);
  });

/** Chrome doubles each backslash, and puts one before each quote. */
const unquoted = (argument: string) => argument.replace(/\\([\\"])|"/g, '$1');

export function fromWindowsQuoting(script: string): string {
  return script.replace(CURL_LINE, (line) => {
    if (!IS_FOR_CMD.test(line)) return line;
    const words = (withoutCarets(line).match(ARGUMENT) ?? []).map((argument) => {
      if (/^(&&?|\|\|?|\d?>.*)$/.test(argument)) return argument;
      // Chrome escapes a percent sign, so one that is left in the line itself marks a variable.
      const parts = unquoted(argument).split(/%([A-Za-z_]\w{2,})%/);
      return parts
        .map((part, at) =>
          at % 2 === 0 ? singleQuoted(part) : line.includes(`%${part}%`) ? `"\${${part}}"` : singleQuoted(`%${part}%`),
        )
        .join('');
    });
    const command = words.join(' ');
    // Later lines keep their numbers.
    return command + '\n'.repeat(Math.max(line.split('\n').length - command.split('\n').length, 0));
  });
}
