import './playground.css';
import { useEffect, useLayoutEffect } from 'react';
import { isLink } from '../../scenario/index.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { useSearch } from '../results/use-search.ts';
import { connectHost } from '../state/firing.ts';
import { openLink } from '../state/links.ts';
import { setCursor, useRun } from '../state/run.ts';
import { setOrder, useWork } from '../state/work.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { AddRetry } from './add-retry.tsx';
import { Caveats } from './caveats.tsx';
import { HostStatus } from './host-status.tsx';
import { PlaygroundHeader } from './playground-header.tsx';
import { ResultsPane } from './results-pane.tsx';
import { RunButtons } from './run-buttons.tsx';
import { ScenarioHeading, ScenarioPane } from './scenario-pane.tsx';

function openFragment(): void {
  if (isLink(location.hash)) openLink(location.hash);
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
        // Console requests came after the run, so no order can place them.
        onReorder={trace === run.trace ? setOrder : undefined}
        status={<HostStatus />}
        empty="Add a client and a request, and the run appears here."
      />
      <Inspector
        trace={trace}
        cursor={cursor}
        onCursor={setCursor}
        actions={(request) => <AddRetry request={request} />}
      />
    </>
  );
}

export function Playground() {
  const search = useSearch(useWork(({ scenario }) => scenario?.source));
  useLayoutEffect(() => {
    openFragment();
    addEventListener('hashchange', openFragment);
    return () => removeEventListener('hashchange', openFragment);
  }, []);
  useEffect(() => void connectHost(), []);

  return (
    <>
      <PlaygroundHeader />
      <main className="playground">
        <ScenarioHeading />
        <RunButtons search={search} />
        <div className="stage">
          <Caveats />
          <RunView />
          <ResultsPane search={search} />
        </div>
        <ScenarioPane />
      </main>
    </>
  );
}
