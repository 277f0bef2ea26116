// Sends a run's requests as real fetches, and plays the answers back on the timeline.
import { create } from 'zustand';
import { connect, type HostStatus } from '../../hosts/browser/index.ts';
import { runScenario } from '../../scenario/index.ts';
import type { Exchange } from '../../trace/trace.ts';
import { dismiss, notify } from '../browser/notices.ts';
import { cursorAfter, openingCursor } from '../timeline/cursor.ts';
import { keepConsoleRequests } from './console-steps.ts';
import { type CurrentRun, setCursor, showExchanges, useRun } from './run.ts';
import { setOrder, useWork } from './work.ts';

/** An order that was fired, kept so that it can be shown again. */
export interface FiredOrder {
  readonly number: number;
  readonly order: readonly string[];
  readonly failed: boolean;
}

interface Firing {
  readonly host: HostStatus;
  /** Of the run on the timeline, once it has been fired. `where` is set when the last answer has come. */
  readonly progress?: { readonly answered: number; readonly total: number; readonly where?: 'worker' | 'page' };
  readonly fired: readonly FiredOrder[];
}

const KEPT_ORDERS = 12;
const PLAYBACK = { frames: 24, frameMs: 55 };

export const useFiring = create<Firing>(() => ({ host: { where: 'connecting' }, fired: [] }));

let host: ReturnType<typeof connect> | undefined;

function onStatus(status: HostStatus): void {
  useFiring.setState({ host: status });
  if (status.reason) notify({ topic: 'host', tone: 'accent', text: status.reason });
  if (status.storageTrouble) notify({ topic: 'journal', tone: 'warn', text: status.storageTrouble });
}

/** Connects on first use, so that a page without a playground leaves the console's requests alone. */
export function connectHost() {
  if (host) return host;
  let typed: readonly Exchange[] = [];
  function onExchanges(exchanges: readonly Exchange[]): void {
    showExchanges((typed = exchanges));
    // Controllers move only inside the run, so a write that they should answer has to join it.
    const hasWrite = exchanges.some(({ changes = [] }) => changes.length > 0);
    if (hasWrite && useWork.getState().scenario?.server.workloads) keepConsoleRequests();
  }
  const connection = connect({ onStatus, onExchanges });
  const stage = (run: CurrentRun | undefined) => run && connection.stage(run.scenario, run.trace);
  stage(useRun.getState().run);
  useRun.subscribe(({ run }, before) => {
    if (run === before.run) return;
    stage(run);
    // Staging another run clears them, but the same run computed afresh keeps its console requests.
    showExchanges(typed);
    useFiring.setState({ progress: undefined, ...(run?.scenario !== before.run?.scenario && { fired: [] }) });
  });
  host = connection;
  return connection;
}

/** Sweeps the playhead across the run. Anything that the person does to the cursor ends the sweep. */
async function playBack({ trace }: CurrentRun): Promise<void> {
  const frames = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : PLAYBACK.frames;
  const stride = Math.ceil(trace.moves.length / frames);
  for (let playhead = 0; frames && playhead < trace.moves.length; playhead += stride) {
    const cursor = { playhead, selected: undefined };
    setCursor(cursor);
    await new Promise((resolve) => setTimeout(resolve, PLAYBACK.frameMs));
    if (useRun.getState().cursor !== cursor) return;
  }
  setCursor(openingCursor(trace));
}

/** Fires the order that is on the timeline. */
export async function replay(): Promise<void> {
  const { run } = useRun.getState();
  if (!run) return;
  const start = cursorAfter(0);
  const report = (progress: Firing['progress']) => {
    if (useRun.getState().run === run) useFiring.setState({ progress });
  };
  dismiss('firing');
  setCursor(start);
  report({ answered: 0, total: run.trace.requests.length });
  try {
    const onProgress = (answered: number, total: number) => report({ answered, total });
    const { where, sent } = await connectHost().fire(run.scenario, run.trace, { onProgress });
    if (useRun.getState().cursor === start) await playBack(run);
    report({ answered: sent, total: sent, where });
  } catch (error) {
    if (!(error instanceof Error) || error.name === 'AbortError') return;
    report(undefined);
    if (useRun.getState().run === run) setCursor(openingCursor(run.trace));
    notify({ topic: 'firing', tone: 'bad', text: `The run could not be fired. ${error.message}` });
  }
}

export async function fireTogether(): Promise<void> {
  const { scenario } = useWork.getState();
  if (!scenario) return;
  const { order, checks } = runScenario(scenario, { seed: Math.floor(Math.random() * 2 ** 31) }).trace;
  setOrder(order);
  useFiring.setState(({ fired }) => {
    const number = (fired.at(-1)?.number ?? 0) + 1;
    const failed = checks.some(({ result }) => result === 'fails');
    return { fired: [...fired, { number, order, failed }].slice(-KEPT_ORDERS) };
  });
  await replay();
}
