import { parse, quote } from 'shell-quote';

const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|\S)+/gs;

/** Changes the words of a command line, which `change` sees without their quotes. The others keep their spelling. */
export function mapWords(command: string, change: (word: string, previous: string) => string): string {
  let previous = '';
  return command.replace(WORD, (written) => {
    const word = unquoted(written);
    const changed = change(word, previous);
    previous = word;
    if (changed === word) return written;
    return /^[\w./=+-]+$/.test(changed) ? changed : quote([changed]);
  });
}

function unquoted(written: string): string {
  try {
    const [word, ...more] = parse(written, (name) => `$${name}`);
    return typeof word === 'string' && more.length === 0 ? word : written;
  } catch {
    return written;
  }
}
