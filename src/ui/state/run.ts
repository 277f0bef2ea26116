// The run on the timeline. It follows the work: a run is a pure function of a scenario and an order.
import { create } from 'zustand';
import type { ClusterState } from '../../apiserver/index.ts';
import { queryOf } from '../../client/http.ts';
import { runScenario, type Scenario } from '../../scenario/index.ts';
import { traceExchanges } from '../../trace/exchanges.ts';
import type { Exchange, Trace } from '../../trace/trace.ts';
import { carryCursor, type Cursor, cursorAfter, openingCursor } from '../timeline/cursor.ts';
import type { Revision } from './saved-work.ts';
import { useWork, type Work } from './work.ts';

export interface CurrentRun {
  readonly scenario: Scenario;
  readonly trace: Trace;
  readonly cluster: ClusterState;
}

interface Shown {
  readonly run: CurrentRun | undefined;
  /** The run's trace, followed by the requests typed in the console. */
  readonly trace: Trace | undefined;
  readonly cursor: Cursor;
}

/** An order that was fired before an edit may name moves that are gone. Nobody wrote it, so it earns no notice. */
function runOf(scenario: Scenario, { order, edited }: Revision) {
  const run = runScenario(scenario, { order });
  const outgrown = edited && order && run.trace.notices.some(({ level, path }) => level === 'info' && !path);
  return outgrown ? runScenario(scenario, { order: run.trace.order }) : run;
}

function show({ scenario, draft }: Work, before?: Shown): Shown {
  if (!scenario) return { run: undefined, trace: undefined, cursor: cursorAfter(0) };
  const { trace, cluster } = runOf(scenario, draft);
  const cursor = before?.trace ? carryCursor(before.trace, before.cursor, trace) : openingCursor(trace);
  return { run: { scenario, trace, cluster }, trace, cursor };
}

export const useRun = create<Shown>(() => show(useWork.getState()));

useWork.subscribe((work, before) => {
  if (work.scenario === before.scenario && work.draft.order === before.draft.order) return;
  useRun.setState((shown) => show(work, work.opened === before.opened ? shown : undefined));
});

export const setCursor = (cursor: Cursor) => useRun.setState({ cursor });

const CONSOLE = 'console';

/** A console request goes in its field manager's lane, if that could become a client of its own. */
function inLane(exchange: Exchange, { trace }: CurrentRun): Exchange {
  const manager = queryOf(exchange.request).get('fieldManager') ?? '';
  const isFree = /^[a-z][\w.-]{0,62}$/i.test(manager) && !trace.lanes.some(({ name }) => name === manager);
  return { ...exchange, client: isFree ? manager : CONSOLE };
}

export function showExchanges(exchanges: readonly Exchange[]): void {
  const { run, trace: shown, cursor } = useRun.getState();
  if (!run) return;
  const typed = exchanges.map((exchange) => inLane(exchange, run));
  const trace = exchanges.length ? traceExchanges(typed, { cluster: run.cluster, after: run.trace }) : run.trace;
  if (trace === shown) return;
  const stays = exchanges.length === 0 && cursor.playhead <= trace.moves.length;
  useRun.setState({ trace, cursor: stays ? cursor : cursorAfter(trace.moves.length) });
}
