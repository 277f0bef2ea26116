// Who moves when the order has run out.
import { type Choice, isTimer } from './choices.ts';

/** `last` is the client that made the latest step of its own. */
export type Picker = (choices: readonly Choice[], last: number) => Choice | undefined;

const deadlineOf = (choice: Choice) => ('deadline' in choice ? choice.deadline : Infinity);

const firstTimer = (choices: readonly Choice[]) =>
  choices.filter(isTimer).sort((a, b) => deadlineOf(a) - deadlineOf(b))[0];

/** The uneventful way on: events arrive at once, clients take turns, and time passes only when all are waiting. */
export const roundRobin: Picker = (choices, last) => {
  const steps = choices.filter(({ kind }) => kind === 'step' || kind === 'signal');
  return (
    choices.find(({ kind }) => kind === 'deliver') ??
    steps.find(({ id }) => id > last) ??
    steps[0] ??
    firstTimer(choices)
  );
};

/** Against 1 for a step or a delivery. */
const RARE = 0.15;

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = Math.trunc(seed < 1 ? seed * 2 ** 32 : seed) | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const once = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return ((twice ^ (twice >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function atRandom(seed: number): Picker {
  const random = seededRandom(seed);
  return (choices) => {
    const timer = firstTimer(choices);
    const isBusy = choices.some((choice) => choice.kind !== 'fault' && !isTimer(choice));
    function weightOf(choice: Choice): number {
      if (choice === timer) return isBusy ? RARE : 1;
      if (isTimer(choice)) return 0;
      return choice.kind === 'fault' ? RARE : 1;
    }
    let left = random() * choices.reduce((sum, choice) => sum + weightOf(choice), 0);
    for (const choice of choices) {
      left -= weightOf(choice);
      if (left < 0) return choice;
    }
    return choices[0];
  };
}
