import { useEffect, useState } from 'react';
import type { Progress, Report } from '../../scenario/index.ts';
import { startJob } from './jobs.ts';
import type { SearchMessage } from './search.worker.ts';

export type SearchState =
  | { readonly phase: 'idle' | 'cancelled' }
  | { readonly phase: 'running'; readonly progress?: Progress }
  | { readonly phase: 'done'; readonly report: Report }
  | { readonly phase: 'failed'; readonly message: string };

export interface Searching {
  readonly state: SearchState;
  readonly start: () => void;
  readonly cancel: () => void;
}

/** Tries every order of a scenario off the main thread. A search belongs to one text, and ends when that changes. */
export function useSearch(source: string | undefined): Searching {
  const [search, setSearch] = useState<{ source: string | undefined; state: SearchState }>();
  if (search && search.source !== source) setSearch(undefined);
  const state: SearchState = search?.state ?? { phase: 'idle' };
  const running = state.phase === 'running';

  useEffect(() => {
    if (!running || source === undefined) return undefined;
    const show = (next: SearchState) => setSearch({ source, state: next });
    const worker = startJob({ search: source });
    worker.onmessage = ({ data }: MessageEvent<SearchMessage>) =>
      show('report' in data ? { phase: 'done', ...data } : { phase: 'running', ...data });
    worker.onerror = (event) => {
      event.preventDefault();
      show({ phase: 'failed', message: event.message || 'Its code could not be loaded. Reload the page.' });
    };
    return () => worker.terminate();
  }, [running, source]);

  return {
    state,
    start: () => setSearch({ source, state: { phase: 'running' } }),
    cancel: () => setSearch({ source, state: { phase: 'cancelled' } }),
  };
}
