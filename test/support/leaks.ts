// Finds the timers, sockets, watchers and processes that a test file started and left running.
import { createHook } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const KINDS = {
  Timeout: 'timer',
  TCPWRAP: 'socket',
  TCPSERVERWRAP: 'server',
  FSEVENTWRAP: 'watcher',
  STATWATCHER: 'watcher',
  PROCESSWRAP: 'process',
  WORKER: 'worker',
} as const;

type LeakKind = (typeof KINDS)[keyof typeof KINDS];

interface Started {
  readonly kind: LeakKind;
  readonly resource: { hasRef?(): boolean; _destroyed?: boolean };
  /** The frames that started it, without Node's own. */
  readonly frames: readonly string[];
}

/** How long a socket that is already closing may take to go. */
const GRACE_MS = 500;
const TEST_RUNNER = /node_modules[\\/]@?vitest[\\/]/;

const started: Started[] = [];
const exemptions: { kind: LeakKind; startedBy: RegExp }[] = [];

function callers(): string[] {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 30;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  // The first lines are the message, this function and the hook.
  return stack
    .split('\n')
    .slice(3)
    .filter((frame) => !/[( ]node:|<anonymous>\)$/.test(frame));
}

const hook = createHook({
  init(_id, type, _trigger, resource) {
    if (!Object.hasOwn(KINDS, type)) return;
    const frames = callers();
    if (!TEST_RUNNER.test(frames[0] ?? '')) started.push({ kind: KINDS[type as keyof typeof KINDS], resource, frames });
  },
});

const isRunning = ({ resource }: Started) => !resource._destroyed && resource.hasRef?.();

const isExempt = ({ kind, frames }: Started) =>
  exemptions.some((exemption) => exemption.kind === kind && frames.some((frame) => exemption.startedBy.test(frame)));

export const trackLeaks = () => void hook.enable();

/** Exempts one kind of leak whose stack matches, in the calling test file only: each file gets its own copy of this module. */
export const allowLeak = (kind: LeakKind, startedBy: RegExp) => void exemptions.push({ kind, startedBy });

/** Throws if anything that keeps the process alive is still running, and says who started it. */
export async function expectNoLeaks(): Promise<void> {
  const find = () => started.filter((entry) => isRunning(entry) && !isExempt(entry));
  for (let waited = 0; waited < GRACE_MS && find().length > 0; waited += 10) await sleep(10);
  const leaks = find().map(({ kind, frames }) => [`A ${kind} is still running.`, ...frames.slice(0, 5)].join('\n'));
  if (leaks.length > 0) throw new Error(leaks.join('\n'));
}
