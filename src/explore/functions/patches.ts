// All that is changed in the process while a search runs. Code outside a client or the body gets the real thing.
import { createHook } from 'node:async_hooks';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { promisify } from 'node:util';
import { context, type Owner } from './context.ts';
import { VirtualTimer } from './virtual-timers.ts';

type Undo = () => void;
type Callback = (...args: unknown[]) => void;

function replace(target: object, key: string, value: unknown): Undo {
  const descriptor = Object.getOwnPropertyDescriptor(target, key);
  Object.defineProperty(target, key, { value, configurable: true, writable: true, enumerable: descriptor?.enumerable });
  return () => {
    if (descriptor) Object.defineProperty(target, key, descriptor);
    else Reflect.deleteProperty(target, key);
  };
}

/** Replaces a function for owners alone. */
function divert<Args extends unknown[]>(target: object, key: string, fake: (owner: Owner, ...args: Args) => unknown) {
  const real = Reflect.get(target, key) as (...args: Args) => unknown;
  function diverted(...args: Args): unknown {
    const owner = context.getStore();
    return owner ? fake(owner, ...args) : real.apply(target, args);
  }
  const promised = (...args: Parameters<typeof timerPromises.setTimeout>) => timerPromises.setTimeout(...args);
  return replace(
    target,
    key,
    promisify.custom in real ? Object.assign(diverted, { [promisify.custom]: promised }) : diverted,
  );
}

const setTimer =
  (repeats: boolean) =>
  (owner: Owner, callback: Callback, delay?: number, ...args: unknown[]) =>
    new VirtualTimer(owner.timers, () => callback(...args), delay, repeats);

/** Anyone may clear a timer, whoever set it. */
function divertClear(target: object, key: string): Undo {
  const real = Reflect.get(target, key) as (timer: unknown) => void;
  return replace(target, key, (timer: unknown) => {
    const virtual = timer instanceof VirtualTimer ? timer : context.getStore()?.timers.pending.get(Number(timer));
    if (virtual) virtual.close();
    else real(timer);
  });
}

function sleep(owner: Owner, delay?: number, value?: unknown, options: { signal?: AbortSignal; ref?: boolean } = {}) {
  const { signal, ref = true } = options;
  return new Promise((resolve, reject) => {
    function abort(): void {
      timer.close();
      const error = new Error('The operation was aborted', { cause: signal?.reason });
      reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
    }
    function wake(): void {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    }
    const timer = new VirtualTimer(owner.timers, wake, delay, false);
    if (!ref) timer.unref();
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

async function* ticks(...args: Parameters<typeof sleep>): AsyncIterable<unknown> {
  for (;;) yield await sleep(...args);
}

function timeoutSignal(owner: Owner, delay: number): AbortSignal {
  const controller = new AbortController();
  const abort = () => controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
  new VirtualTimer(owner.timers, abort, delay, false).unref();
  return controller.signal;
}

function divertDate(): Undo {
  const virtualNow = () => context.getStore()?.timers.clock.now();
  const real = Date;
  const now = () => virtualNow() ?? real.now();
  const diverted = new Proxy(real, {
    get: (target, key): unknown => (key === 'now' ? now : Reflect.get(target, key)),
    apply: () => new real(now()).toString(),
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as Date,
  });
  return replace(globalThis, 'Date', diverted);
}

/** An error that nothing catches fails its owner's order. Anyone else's goes where it would have gone. */
function catchStrays(event: 'unhandledRejection' | 'uncaughtException'): Undo {
  const emitter: NodeJS.EventEmitter = process;
  const others = emitter.rawListeners(event) as Callback[];
  function listener(error: unknown, ...rest: unknown[]): void {
    const owner = context.getStore();
    if (owner) return owner.onError(error);
    if (others.length === 0) throw error;
    for (const other of others) other(error, ...rest);
  }
  emitter.removeAllListeners(event).on(event, listener);
  return () => {
    emitter.off(event, listener);
    for (const other of others.toReversed()) emitter.prependListener(event, other);
  };
}

function watchResources(): Undo {
  const hook = createHook({
    init(id, type, _trigger, resource) {
      if (type !== 'PROMISE') context.getStore()?.onResource(id, type, resource);
    },
    after: (id) => void unfinished.delete(id),
  }).enable();
  return () => {
    hook.disable();
    unfinished.clear();
  };
}

/** The ids of one-off operations, such as reading a file. Each is taken out when its callback has run. */
export const unfinished = new Set<number>();

function patch(): Undo[] {
  const undos = [
    ...[globalThis, timers].flatMap((target) => [
      divert(target, 'setTimeout', setTimer(false)),
      divert(target, 'setInterval', setTimer(true)),
      divertClear(target, 'clearTimeout'),
      divertClear(target, 'clearInterval'),
    ]),
    divert(timerPromises, 'setTimeout', sleep),
    divert(timerPromises, 'setInterval', ticks),
    divert(timerPromises.scheduler, 'wait', (owner, delay: number, options?: object) =>
      sleep(owner, delay, undefined, options),
    ),
    divert(AbortSignal, 'timeout', timeoutSignal),
    divert(performance, 'now', (owner) => owner.timers.clock.now() - performance.timeOrigin),
    divertDate(),
    catchStrays('unhandledRejection'),
    catchStrays('uncaughtException'),
    watchResources(),
  ];
  syncBuiltinESMExports();
  return [...undos, syncBuiltinESMExports, () => context.disable()];
}

let searches = 0;
let undos: Undo[] = [];

/** Searches may overlap. The last one to end restores everything, however it ends. */
export async function withPatches<T>(action: () => Promise<T>): Promise<T> {
  if (searches++ === 0) undos = patch();
  try {
    return await action();
  } finally {
    if (--searches === 0) for (const undo of undos.splice(0)) undo();
  }
}
