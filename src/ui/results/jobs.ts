import { useEffect, useState } from 'react';
import type { Job, JobMessage, Jobs } from './jobs.worker.ts';

export type { Job };

export const TRIAL_SECONDS = 3;

export type JobState<Name extends keyof Jobs> = JobMessage<Name> & { failure?: string };

/** Gives the function that cancels it. */
function startJob<Name extends keyof Jobs>(job: Job<Name>, onState: (state: JobState<Name>) => void): () => void {
  const worker = new Worker(new URL('jobs.worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<JobMessage<Name>>) => {
    if ('result' in data) worker.terminate();
    onState(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    onState({ failure: event.message || 'Its code could not be loaded. Reload the page.' });
  };
  worker.postMessage(job);
  return () => worker.terminate();
}

/** Runs a job for as long as the same object is passed. */
export function useJob<Name extends keyof Jobs>(job: Job<Name> | undefined): JobState<Name> {
  const [latest, setLatest] = useState<{ job: Job<Name>; state: JobState<Name> }>();
  useEffect(() => job && startJob(job, (state) => setLatest({ job, state })), [job]);
  return latest && latest.job === job ? latest.state : {};
}

/**
 * Whether opening a link would freeze the page. The limits bound any run, but a stranger's may still take seconds, so
 * it is first run where it can be stopped. A mistake in it ends the trial, and is for the caller to find and report.
 */
export function isTooSlow(input: Jobs['trial']['input']): Promise<boolean> {
  let cancel: () => void;
  return new Promise<boolean>((resolve) => {
    cancel = startJob({ name: 'trial', input }, (state) => {
      if ('result' in state || state.failure) resolve(false);
      else setTimeout(resolve, TRIAL_SECONDS * 1000, true);
    });
  }).finally(() => cancel());
}
