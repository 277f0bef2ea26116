// A search at the command line: a failure is told as soon as it is found, and a terminal shows how far it has got.
import { failuresText, type Report, type Search } from '../scenario/index.ts';
import { numeral } from '../text/wording.ts';

const STEPS_AT_A_TIME = 200;
/** A search that is over sooner than this prints only its report. */
const QUIET_MS = 500;
const PROGRESS_EVERY_MS = 200;
const CLEAR_LINE = '\r\u001B[K';

/** `early` is where a failure goes while the counting goes on. */
export function searchWithProgress(search: Search, early: NodeJS.WriteStream): Report {
  const terminal = process.stderr.isTTY ? process.stderr : undefined;
  let dueAt = performance.now() + QUIET_MS;
  let hasTold = false;
  for (let progress = search.advance(0); !progress.done; progress = search.advance(STEPS_AT_A_TIME)) {
    if (performance.now() < dueAt) continue;
    terminal?.write(CLEAR_LINE);
    if (progress.hasFailed && !hasTold)
      early.write(`${failuresText(search.report())}\nCounting goes on. Ctrl-C stops it.\n\n`);
    hasTold = progress.hasFailed;
    terminal?.write(`${numeral(progress.states)} states, of at most ${numeral(progress.budget)}`);
    dueAt = performance.now() + PROGRESS_EVERY_MS;
  }
  terminal?.write(CLEAR_LINE);
  return search.report();
}
