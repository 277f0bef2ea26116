// What code is waiting for outside the search. Short work is waited for, so that it counts as part of the step that
// began it. Sockets, processes and real timers cannot be, and are reported.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { unfinished } from './patches.ts';

interface Resource {
  hasRef?(): boolean | undefined;
  /** Only a crypto job that was not run synchronously has one. */
  ondone?: unknown;
  _destroyed?: boolean;
}

const HANDLES: Readonly<Record<string, string>> = {
  TCPWRAP: 'a real socket',
  UDPWRAP: 'a real socket',
  TCPSERVERWRAP: 'a listening socket',
  PROCESSWRAP: 'a child process',
  WORKER: 'a worker thread',
  Timeout: 'a real timer (its setTimeout was taken before the search began)',
};

const FILE_OR_NAME_REQUEST = /^(FSREQ|FILEHANDLECLOSEREQ|GET\w+REQWRAP)/;

export class RealWork {
  /** The kinds of handle that it has ever opened. */
  readonly used = new Set<string>();
  readonly #handles = new Map<Resource, string>();
  readonly #short = new Set<() => boolean>();

  add(id: number, type: string, resource: Resource): void {
    const handle = HANDLES[type];
    if (handle) {
      this.#handles.set(resource, handle);
      // Node sets unref'd timers of its own, which no code waits for.
      process.nextTick(() => (type !== 'Timeout' || resource.hasRef?.()) && this.used.add(handle));
    } else if (type === 'Immediate') {
      this.#short.add(() => Boolean(resource.hasRef?.()));
    } else if (FILE_OR_NAME_REQUEST.test(type) || type.endsWith('REQUEST')) {
      unfinished.add(id);
      const isCryptoJob = type.endsWith('REQUEST');
      this.#short.add(() => unfinished.has(id) && (!isCryptoJob || Boolean(resource.ondone)));
    }
  }

  get isBusy(): boolean {
    for (const isPending of this.#short) if (!isPending()) this.#short.delete(isPending);
    return this.#short.size > 0;
  }

  /** The kinds of handle that still keep the process alive. */
  get open(): string[] {
    const open = [...this.#handles].filter(([resource]) => !resource._destroyed && resource.hasRef?.());
    return [...new Set(open.map(([, kind]) => kind))];
  }
}

const QUIET_TURNS = 2;

/** Waits until no code has anything left to do but wait for a step. False if that has not come by the deadline. */
export async function untilQuiet(isBusy: () => boolean, timeout: number): Promise<boolean> {
  const deadline = performance.now() + timeout;
  for (let turns = 0; turns < QUIET_TURNS;) {
    await nextTurn();
    turns = isBusy() ? 0 : turns + 1;
    if (turns === 0 && performance.now() > deadline) return false;
  }
  return true;
}
