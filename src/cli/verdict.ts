import type { Verdict } from '../trace/trace.ts';

export const EXIT_CODES: Readonly<Record<Verdict, number>> = { holds: 0, fails: 1, 'not-proved': 3 };
