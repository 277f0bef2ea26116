import { test } from 'vitest';
import { allowLeak } from '../leaks.ts';

allowLeak('timer', /planted/);

test('leaves a timer that it has exempted', () => {
  setInterval(() => {}, 1000);
});
