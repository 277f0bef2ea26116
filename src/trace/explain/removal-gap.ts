// A server decides from what it has read that an object is to go, and removes it without looking again.
import { listed } from '../../text/wording.ts';
import type { Explanation, TracedRequest } from '../trace.ts';
import { versionOf, whose } from './history.ts';

/** It removed an object that another write had changed since the server read it. */
export const removedUnseen = ({ seen, current, changes }: TracedRequest) =>
  !!seen && !!current && versionOf(seen) !== versionOf(current) && changes.at(-1)?.type === 'DELETED';

export function explainRemovalGap(
  request: TracedRequest,
): Pick<Explanation, 'tone' | 'headline' | 'details' | 'advice'> | undefined {
  const { seen, current, label, verb } = request;
  if (!seen || !current || !removedUnseen(request)) return undefined;
  const had = seen.metadata.finalizers ?? [];
  const added = (current.metadata.finalizers ?? []).filter((name) => !had.includes(name));
  return {
    tone: 'warning',
    headline:
      added.length > 0
        ? `${label} is gone, although it had a finalizer`
        : `${label} is gone, with a change that came meanwhile`,
    details: [
      `For ${whose(request)}, the server read version ${versionOf(seen)} and found nothing left to wait for.`,
      `Version ${versionOf(current)} was then stored${added.length > 0 ? `, with ${listed(added)}` : ''}. The server removes an object without looking at it again.`,
    ],
    advice:
      verb === 'delete'
        ? 'Send the version that you read as `preconditions.resourceVersion`, and retry on Conflict.'
        : undefined,
  };
}
