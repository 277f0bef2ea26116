// Runs scenarios off the main thread. The page cancels a job by ending the worker.
import {
  type Link,
  parseScenario,
  type Progress,
  type Report,
  runScenario,
  startSearch,
} from '../../scenario/index.ts';

/** A `search` tries every order of a scenario's text. A `trial` only finds out how long a link takes to open. */
export type Job = { search: string } | { trial: Link };
export type SearchMessage = { progress: Progress } | { report: Report };
export type TrialMessage = 'started' | 'ended';

const STEPS_AT_A_TIME = 200;
const PROGRESS_EVERY_MS = 100;

const post = (message: SearchMessage | TrialMessage) => postMessage(message);

function tryEveryOrder(source: string): void {
  const search = startSearch(parseScenario(source));
  let reported = performance.now();
  for (let progress = search.advance(1); !progress.done; progress = search.advance(STEPS_AT_A_TIME)) {
    if (performance.now() - reported < PROGRESS_EVERY_MS) continue;
    reported = performance.now();
    post({ progress });
  }
  post({ report: search.report() });
}

function tryLink({ source, order }: Link): void {
  post('started');
  runScenario(parseScenario(source), { order });
  post('ended');
}

addEventListener('message', ({ data: job }: MessageEvent<Job>) =>
  'search' in job ? tryEveryOrder(job.search) : tryLink(job.trial),
);
