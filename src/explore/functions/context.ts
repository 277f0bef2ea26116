// Whose code is running. The context follows promises, timers and callbacks.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { VirtualTimers } from './virtual-timers.ts';

/** A client from its start until it is stopped, or the test's own body. */
export interface Owner {
  readonly name: string;
  readonly timers: VirtualTimers;
  /** Fails the order. */
  onError(error: unknown): void;
  /** Told of each asynchronous resource that its code makes, promises aside. */
  onResource(id: number, type: string, resource: object): void;
}

export const context = new AsyncLocalStorage<Owner | undefined>();

/** Runs our own code, whose timers are real and whose requests are nobody's steps. */
export const outside = <T>(action: () => T): T => context.run(undefined, action);
