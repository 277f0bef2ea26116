// Runs scenarios off the main thread. The page cancels a job by ending the worker.
import {
  type Link,
  parseScenario,
  type Progress,
  type Report,
  runScenario,
  startSearch,
  type Tally,
} from '../../scenario/index.ts';
import { flawsOf, type Grade, parseLesson, refuteClaim, startGrading } from '../../scenario/lesson/index.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';

/** What each job takes, and what it gives. Lessons and scenarios travel as their text. */
export interface Jobs {
  /** Tries every order. */
  search: { input: string; result: Report };
  /** Does what opening a link would, only to find out how long that takes. */
  trial: { input: Link & { asLesson?: boolean }; result: null };
  /** For each claim about a run, what really happens if it is false. */
  claims: { input: { lesson: string; run: number }; result: (string | undefined)[] };
  /** For a lesson's author: its first mistake, or else whatever in it is untrue. */
  flaws: { input: string; result: string[] };
  grade: { input: { lesson: string; attempt: Link }; result: Grade };
}
export type Job<Name extends keyof Jobs> = { name: Name; input: Jobs[Name]['input'] };
/** The first message is empty, and says that the job has started. */
export type JobMessage<Name extends keyof Jobs> = {
  progress?: Progress;
  /** The checks that a search has seen fail, while it goes on counting. */
  failures?: readonly Tally[];
  result?: Jobs[Name]['result'];
};

const STEPS_AT_A_TIME = 200;
const PROGRESS_EVERY_MS = 100;

let reported = 0;

function report(progress: Progress, failures?: readonly Tally[]): void {
  if (performance.now() - reported < PROGRESS_EVERY_MS) return;
  reported = performance.now();
  postMessage({ progress, failures });
}

const JOBS: { [Name in keyof Jobs]: (input: Jobs[Name]['input']) => Jobs[Name]['result'] } = {
  search(source) {
    const search = startSearch(parseScenario(source));
    let failures: Tally[] | undefined;
    for (let progress = search.advance(0); !progress.done; progress = search.advance(STEPS_AT_A_TIME)) {
      if (progress.hasFailed) failures ??= search.report().checks.filter(({ order }) => order);
      report(progress, failures);
    }
    return search.report();
  },
  trial({ source, order, asLesson }) {
    if (asLesson) {
      const { runs, challenge } = parseLesson(source);
      for (const part of [...runs, challenge, challenge?.solution]) if (part) runScenario(part.scenario);
    } else runScenario(parseScenario(source), { order });
    return null;
  },
  claims({ lesson, run }) {
    const { scenario, claims } = parseLesson(lesson).runs[run]!;
    return claims.map((claim) => refuteClaim(scenario, claim));
  },
  flaws(source) {
    const lesson = orMistake(() => parseLesson(source));
    return lesson instanceof ScenarioError ? [lesson.message] : flawsOf(lesson);
  },
  grade({ lesson, attempt: { source, order } }) {
    const scenario = parseScenario(source);
    const grading = startGrading(parseLesson(lesson).challenge!, { ...scenario, order: order ?? scenario.order });
    for (;;) {
      const { done, value } = grading.next();
      if (done) return value;
      report(value);
    }
  },
};

const carryOut = <Name extends keyof Jobs>({ name, input }: Job<Name>) => JOBS[name](input);

addEventListener('message', ({ data: job }: MessageEvent<Job<keyof Jobs>>) => {
  postMessage({});
  postMessage({ result: carryOut(job) });
});
