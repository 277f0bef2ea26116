import { Callout } from '../controls/callout.tsx';
import { Prose } from '../controls/prose.tsx';
import { ServerCaveats } from '../results/server-caveats.tsx';
import { useRun } from '../state/run.ts';
import { useWork } from '../state/work.ts';
import { LessonFlaws } from './lesson-flaws.tsx';
import { WorkloadsOffer } from './workloads.tsx';

/** What a person must know before believing the timeline. */
export function Caveats() {
  const error = useWork((work) => work.error);
  const run = useRun((shown) => shown.run);
  const trace = useRun((shown) => shown.trace);
  return (
    <div className="stack caveats">
      {error && (
        <Callout tone="bad">
          <p>
            <strong>The scenario has a mistake{run && ', so this is its last good run'}.</strong>{' '}
            <Prose>{error.message}</Prose>
          </p>
        </Callout>
      )}
      {run && trace && <ServerCaveats cluster={run.cluster} trace={trace} />}
      {run?.scenario.lesson && <LessonFlaws />}
      <WorkloadsOffer />
    </div>
  );
}
