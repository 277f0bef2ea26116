import { useEffect, useRef } from 'react';
import type { Concurrency } from '../../apiserver/index.ts';
import { equal } from '../../json/json.ts';
import { Button } from '../controls/button.tsx';
import { Icon } from '../controls/icon.tsx';
import { setValue } from '../editor/document.ts';
import { EveryOrder } from '../results/every-order.tsx';
import { RunResults } from '../results/run-results.tsx';
import type { Searching } from '../results/use-search.ts';
import { replay, useFiring } from '../state/firing.ts';
import { setCursor, useRun } from '../state/run.ts';
import { editText, setOrder, useWork } from '../state/work.ts';
import { openingCursor } from '../timeline/cursor.ts';
import { ClusterSection } from './cluster-section.tsx';
import { showTimeline } from './show-timeline.ts';

function showOrder(order: readonly string[], concurrency?: Concurrency): void {
  if (concurrency) editText(setValue(useWork.getState().draft.text, ['server', 'concurrency'], concurrency));
  setOrder(order);
  const { trace } = useRun.getState();
  if (trace) setCursor(openingCursor(trace));
  showTimeline();
}

function FiredOrders({ shown }: { shown: readonly string[] | undefined }) {
  const fired = useFiring((firing) => firing.fired);
  if (fired.length < 2) return null;
  return (
    <fieldset className="row fired-orders" aria-label="Orders fired so far">
      <span className="muted">Fired</span>
      {fired.map(({ number, order, failed }) => (
        <Button
          key={number}
          small
          data-tone={failed ? 'bad' : 'good'}
          aria-label={`Run ${number}, in which ${failed ? 'a check fails' : 'no check fails'}`}
          aria-pressed={equal(order, shown)}
          onClick={() => showOrder(order)}
        >
          <Icon name={failed ? 'cross' : 'check'} />
          {number}
        </Button>
      ))}
    </fieldset>
  );
}

export function ResultsPane({ search }: { search: Searching }) {
  const { trace, cursor } = useRun();
  const shown = useWork(({ draft }) => draft.order);
  const everyOrder = useRef<HTMLElement>(null);
  const { phase } = search.state;
  useEffect(() => {
    if (phase === 'running' || phase === 'done') everyOrder.current?.scrollIntoView({ block: 'nearest' });
  }, [phase]);
  if (!trace) return null;
  return (
    <div className="card results-pane">
      <section className="stack" aria-label="This run">
        <div className="row">
          <h2 className="eyebrow">This run</h2>
          <Button
            variant="link"
            disabled={trace.moves.length === 0}
            title="Fire the same order again"
            onClick={() => {
              showTimeline();
              void replay();
            }}
          >
            Replay
          </Button>
        </div>
        <FiredOrders shown={shown} />
        <RunResults trace={trace} cursor={cursor} onCursor={setCursor} />
      </section>
      <ClusterSection />
      <section
        ref={everyOrder}
        className="stack"
        aria-label="Every order"
        aria-live="polite"
        aria-busy={phase === 'running'}
      >
        <h2 className="eyebrow">Every order</h2>
        <EveryOrder search={search} shown={shown} onShow={showOrder} />
      </section>
    </div>
  );
}
