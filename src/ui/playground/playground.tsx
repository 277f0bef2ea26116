import { useEffect, useState } from 'react';
import { isLink } from '../../scenario/index.ts';
import { notify } from '../browser/notices.ts';
import { afterPaint } from '../controls/lazy-part.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { Header } from '../page/header.tsx';
import { useSearch } from '../results/use-search.ts';
import { arrange } from '../state/console-steps.ts';
import { connectHost } from '../state/firing.ts';
import { openLink } from '../state/links.ts';
import { setCursor, useRun } from '../state/run.ts';
import { resumeWork, useWork } from '../state/work.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { Caveats } from './caveats.tsx';
import { Cures } from './cures.tsx';
import { HostStatus } from './host-status.tsx';
import { PlaygroundHeader } from './playground-header.tsx';
import { ResultsPane } from './results-pane.tsx';
import { RunButtons } from './run-buttons.tsx';
import { ScenarioHeading, ScenarioPane } from './scenario-pane.tsx';
import { useSteadyHeight } from './use-steady-height.ts';
import './playground.css';

async function openFragment(): Promise<void> {
  const { hash } = location;
  // Even the stump of a link is opened, so that the person is told what became of it.
  if (hash && !hash.startsWith('#/')) await openLink(hash);
}

const reportFailure = (error: Error) =>
  notify({ topic: 'start', tone: 'bad', text: `The scenario could not be opened. Try a reload. ${error.message}` });

let started: Promise<void> | undefined;

/** The first drawing waits for this, so that the person's own work does not flash up before a link's. */
function start(): Promise<void> {
  if (!started) addEventListener('hashchange', () => void openFragment().catch(reportFailure));
  started ??= Promise.resolve().then(resumeWork).then(openFragment).catch(reportFailure);
  return started;
}

function RunView() {
  const { run, trace, cursor } = useRun();
  if (!run || !trace) return null;
  return (
    <>
      <Timeline
        trace={trace}
        cursor={cursor}
        onCursor={setCursor}
        onReorder={arrange}
        status={<HostStatus />}
        empty="Add an object, then two clients that write to it. Their race appears here."
      />
      <Inspector
        trace={trace}
        cluster={run.cluster}
        cursor={cursor}
        onCursor={setCursor}
        actions={(request) => <Cures request={request} />}
      />
    </>
  );
}

export function Playground() {
  // Not Suspense, which would hold the first race back for a moment to avoid a flicker.
  const [ready, setReady] = useState(false);
  const stage = useSteadyHeight();
  const search = useSearch(useWork(({ scenario }) => scenario?.source));
  useEffect(() => {
    void start().then(() => setReady(true));
  }, []);
  useEffect(() => {
    if (ready) void afterPaint().then(connectHost);
  }, [ready]);
  if (!ready)
    return (
      <>
        <Header isPlayground />
        <main className="opening muted">{isLink(location.hash) && 'Opening the link…'}</main>
      </>
    );

  return (
    <>
      <PlaygroundHeader />
      <main className="playground">
        <ScenarioHeading />
        <RunButtons search={search} />
        <div ref={stage} className="stage">
          <Caveats />
          <RunView />
          <ResultsPane search={search} />
        </div>
        <ScenarioPane />
      </main>
    </>
  );
}
