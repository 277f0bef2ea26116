import { type ComponentProps, type ReactNode, useMemo, useState } from 'react';
import { runScenario, type Scenario } from '../../scenario/index.ts';
import { carryCursor, type Cursor, openingCursor, type Viewed } from '../timeline/cursor.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { ServerCaveats } from './server-caveats.tsx';

interface Props extends Pick<ComponentProps<typeof Timeline>, 'onReorder' | 'status'> {
  scenario: Scenario;
  order?: readonly string[];
  /** The client whose last request or event it opens on. */
  select?: string;
  /** What goes under the timeline. */
  children: (viewed: Viewed) => ReactNode;
}

/** A run on a timeline of its own, apart from the person's work in the playground. */
export function ShownRun({ scenario, order, select, children, ...timeline }: Props) {
  const { trace, cluster } = useMemo(() => runScenario(scenario, { order }), [scenario, order]);
  const [last, setLast] = useState<Omit<Viewed, 'onCursor'>>();
  const cursor = useMemo(() => {
    if (!last) return openingCursor(trace, select);
    return last.trace === trace ? last.cursor : carryCursor(last.trace, last.cursor, trace);
  }, [last, trace, select]);
  const viewed = { trace, cluster, cursor, onCursor: (next: Cursor) => setLast({ trace, cursor: next }) };
  const isInsideServer =
    scenario.server.concurrency === 'unlocked' || trace.order.some((entry) => /:(read|wait)$/.test(entry));
  return (
    <>
      <ServerCaveats cluster={cluster} trace={trace} />
      <Timeline {...viewed} {...timeline} withSteps={isInsideServer} />
      {children(viewed)}
    </>
  );
}
