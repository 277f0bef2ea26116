import { useState } from 'react';
import { Button } from '../controls/button.tsx';
import { Deferred } from '../controls/deferred.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { setCursor, useRun } from '../state/run.ts';

const ClusterPane = lazyPart(async () => (await import('../cluster/cluster-pane.tsx')).ClusterPane);

/** It opens by itself where controllers run, since the timeline then leaves most objects out. */
export function ClusterSection() {
  const { run, trace, cursor } = useRun();
  const [chosen, setChosen] = useState<boolean>();
  if (!run || !trace) return null;
  const isOpen = chosen ?? trace.lanes.some(({ kind }) => kind === 'controller');
  return (
    <section className="stack" aria-label="Cluster">
      <div className="row">
        <h2 className="eyebrow">Cluster</h2>
        <Button variant="link" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
          {isOpen ? 'Hide the objects' : 'Show the objects'}
        </Button>
      </div>
      {isOpen && (
        <Deferred name="The cluster">
          <ClusterPane {...{ trace, cursor }} cluster={run.cluster} onCursor={setCursor} />
        </Deferred>
      )}
    </section>
  );
}
