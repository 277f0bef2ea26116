import type { Tally } from '../../scenario/index.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import type { ShowOrder } from './doubts.tsx';
import { SearchReport } from './search-report.tsx';
import type { Searching } from './use-search.ts';
import { Verdict } from './verdict.tsx';
import './results.css';

interface Props {
  search: Searching;
  /** The order on the timeline. */
  shown: readonly string[] | undefined;
  onShow: ShowOrder;
}

function EarlyFailures({ failures = [], onShow }: { failures?: readonly Tally[]; onShow: ShowOrder }) {
  if (failures.length === 0) return null;
  return (
    <ul className="verdicts">
      {failures.map(({ name, order = [] }, index) => (
        <Verdict key={index} tone="bad">
          <strong>{name}</strong> fails in some orders.{' '}
          <Button variant="link" onClick={() => onShow(order)}>
            show one
          </Button>
        </Verdict>
      ))}
    </ul>
  );
}

/** A search from its start to its report. */
export function EveryOrder({ search: { state, cancel }, shown, onShow }: Props) {
  switch (state.phase) {
    case 'idle':
      return (
        <p className="muted">
          One run shows what can happen. <strong>Try every order</strong> finds everything that can, and counts it.
        </p>
      );
    case 'cancelled':
      return (
        <>
          <EarlyFailures failures={state.failures} onShow={onShow} />
          <p className="muted">The search was cancelled, so it proves nothing{state.failures && ' more'}.</p>
        </>
      );
    case 'failed':
      return (
        <Callout tone="bad" role="alert">
          <p>The search failed. {state.message}</p>
        </Callout>
      );
    case 'running':
      return (
        <>
          <EarlyFailures failures={state.failures} onShow={onShow} />
          <div className="row search-progress">
            <progress aria-label="Search budget used" value={state.progress?.states} max={state.progress?.budget} />
            <span className="muted">
              {state.progress
                ? `${state.progress.states.toLocaleString('en')} states, of at most ${state.progress.budget.toLocaleString('en')}`
                : 'Starting…'}
            </span>
            <Button small onClick={cancel}>
              Cancel
            </Button>
          </div>
        </>
      );
    case 'done':
      return <SearchReport report={state.report} shown={shown} onShow={onShow} />;
  }
}
