import type { FaultKind } from '../../trace/trace.ts';
import { entryFor, type Step } from './step.ts';

/** The faults that kill a client. */
export const CRASHES: readonly FaultKind[] = ['stop', 'restart', 'stale-restart'];

export function crashStep(client: string, kind: FaultKind, take: Step['take']): Step {
  const text = kind === 'stop' ? 'is stopped' : 'is restarted, and forgets what it knew';
  return { client, entry: entryFor(client, kind), action: kind, text, take };
}
