import type { Link } from '../../scenario/index.ts';
import type { Job, TrialMessage } from './search.worker.ts';

export const TRIAL_SECONDS = 3;

export function startJob(job: Job): Worker {
  const worker = new Worker(new URL('search.worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage(job);
  return worker;
}

/**
 * Whether opening a link would freeze the page. The limits bound any run, but a stranger's may still take seconds, so
 * it is first run where it can be stopped. A mistake in it ends the trial, and is for the caller to find and report.
 */
export function isTooSlow(trial: Link): Promise<boolean> {
  const worker = startJob({ trial });
  return new Promise<boolean>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<TrialMessage>) =>
      data === 'started' ? setTimeout(resolve, TRIAL_SECONDS * 1000, true) : resolve(false);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(false);
    };
  }).finally(() => worker.terminate());
}
