import { expect, test, vi } from 'vitest';
import { Lifetime } from '../../src/hosts/streams/lifetime.ts';

test('a lifetime ends with the first of its ancestors, whenever it was listened to', () => {
  const [server, sender] = [new Lifetime(), new Lifetime()];
  const [early, late] = [0, 1].map(() => new Lifetime(new Lifetime(server, sender)));
  const [before, cancelled, after] = [vi.fn(), vi.fn(), vi.fn()];
  early.onEnd(before);
  early.onEnd(cancelled)();
  expect([early.ended, late.ended]).toEqual([false, false]);

  sender.end();
  expect([early.ended, late.ended, server.ended]).toEqual([true, true, false]);
  late.onEnd(after);
  server.end();
  expect([before, cancelled, after].map(({ mock }) => mock.calls.length)).toEqual([1, 0, 1]);
});
