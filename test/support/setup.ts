// Runs before every test file. Hooks unwind in reverse, so the check comes after the file's own clean-up.
import { afterAll } from 'vitest';
import { expectNoLeaks, trackLeaks } from './leaks.ts';

trackLeaks();
afterAll(expectNoLeaks);
