// Tries every order of the scenario that it is sent. The page cancels a search by ending the worker.
import { parseScenario, startSearch, type Progress, type Report } from '../../scenario/index.ts';

export type SearchMessage = { progress: Progress } | { report: Report };

const STEPS_AT_A_TIME = 200;
const PROGRESS_EVERY_MS = 100;

const post = (message: SearchMessage) => postMessage(message);

addEventListener('message', ({ data: source }: MessageEvent<string>) => {
  const search = startSearch(parseScenario(source));
  let reported = performance.now();
  for (let progress = search.advance(1); !progress.done; progress = search.advance(STEPS_AT_A_TIME)) {
    if (performance.now() - reported < PROGRESS_EVERY_MS) continue;
    reported = performance.now();
    post({ progress });
  }
  post({ report: search.report() });
});
