import { linkTo } from '../hosts/cluster/link.ts';
import { orMistake } from '../text/error.ts';
import type { ExecutionEnding } from './execution/execution.ts';
import { timelineOf } from './execution/timeline.ts';
import { ExploreError } from './explore-error.ts';
import type { Failure } from './search/ending.ts';
import { entriesOf } from './search/scheduler.ts';

export interface FailingOrder {
  readonly order: readonly string[];
  readonly timeline: string;
  readonly link: string | undefined;
}

export function describeOrder(
  { host, history, remarks }: Pick<ExecutionEnding, 'host' | 'history' | 'remarks'>,
  playgroundUrl?: string,
): FailingOrder {
  // The failure matters more than a timeline that is too long for a link.
  const link = orMistake(() => linkTo(host, playgroundUrl));
  return {
    order: entriesOf(history),
    timeline: timelineOf(host, remarks),
    link: typeof link === 'string' ? link : undefined,
  };
}

/** A longer one would bury the message. It is still in `error.link`. */
const LONGEST_SHOWN_LINK = 8000;

export function errorFor(failure: Failure, failing: FailingOrder, remarks: readonly string[]): ExploreError {
  const { timeline, link } = failing;
  const shownLink = link && (link.length > LONGEST_SHOWN_LINK ? 'error.link' : link);
  const message = [failure.message, timeline, ...remarks, shownLink && `To see it: ${shownLink}`];
  return new ExploreError(message.filter(Boolean).join('\n\n'), {
    ...failing,
    kind: failure.kind,
    cause: failure.cause,
  });
}
