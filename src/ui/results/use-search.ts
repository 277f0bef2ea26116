import { useState } from 'react';
import type { Progress, Report, Tally } from '../../scenario/index.ts';
import { type Job, useJob } from './jobs.ts';

export type SearchState =
  | { readonly phase: 'idle' | 'cancelled'; readonly failures?: readonly Tally[] }
  | { readonly phase: 'running'; readonly progress?: Progress; readonly failures?: readonly Tally[] }
  | { readonly phase: 'done'; readonly report: Report }
  | { readonly phase: 'failed'; readonly message: string };

export interface Searching {
  readonly state: SearchState;
  readonly start: () => void;
  readonly cancel: () => void;
}

/** Tries every order of a scenario off the main thread. A search belongs to one text, and ends when that changes. */
export function useSearch(source = ''): Searching {
  const [asked, setAsked] = useState<{ source: string; job?: Job<'search'>; failures?: readonly Tally[] }>();
  if (asked && asked.source !== source) setAsked(undefined);
  const { progress, failures, result, failure } = useJob(asked?.job);

  let state: SearchState = { phase: 'running', progress, failures };
  if (!asked?.job) state = { phase: asked ? 'cancelled' : 'idle', failures: asked?.failures };
  else if (result) state = { phase: 'done', report: result };
  else if (failure) state = { phase: 'failed', message: failure };
  return {
    state,
    start: () => setAsked({ source, job: { name: 'search', input: source } }),
    cancel: () => setAsked({ source, failures }),
  };
}
