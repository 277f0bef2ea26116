// A seeded sequence of requests about one kind.
import type { Step } from '../conformance/cases.ts';
import { definitionSteps } from './definitions.ts';
import { type Dice, diceFor } from './dice.ts';
import { inEitherVersion, madeUpKind } from './made-up-kind.ts';
import { create, get, MAKERS, patch, selection, tryField, type Turn } from './requests.ts';
import { sampleOf, type Subject, SUBJECTS } from './subjects.ts';

const LENGTH = 10;

/** Most are about two objects. The others try one rare field after another. */
function stepsAbout(dice: Dice, subject: Subject): Step[] {
  const steps = [...subject.prelude];
  const first = steps.length;
  const [main, other] = ['a', 'b'].map((letter) => {
    const name = subject.namespaced ? letter : `\${ns}-${letter}`;
    return {
      dice,
      subject,
      name,
      path: `${subject.collection}/${name}`,
      base: sampleOf(dice, subject, name),
      read: first,
    };
  }) as [Turn & { read: number }, Turn & { read: number }];

  const start = { method: 'POST', path: `${subject.collection}?fieldManager=one`, body: main.base };
  steps.push(
    dice.chance(70) ? start : { ...patch(main, 'apply-patch+yaml', main.base), path: `${main.path}?fieldManager=one` },
  );
  const triesFields = subject.schema && dice.chance(30);
  while (steps.length < first + LENGTH) {
    if (triesFields) {
      steps.push(tryField({ ...main, name: `${main.name}-${steps.length}` }));
      continue;
    }
    const turn = dice.chance(88) ? main : other;
    const maker = turn === other && dice.chance(50) ? create : dice.weighted(MAKERS);
    if (maker === get) turn.read = steps.length;
    steps.push(maker(turn));
  }
  if (dice.chance(10)) {
    steps[first + LENGTH - 1] = {
      method: 'GET',
      path: `${selection(main)}&watch=1&timeoutSeconds=1&resourceVersion=\${${first}.metadata.resourceVersion}`,
    };
  }
  return steps;
}

interface Sequence {
  readonly kind: string;
  readonly stepsFor: (dice: Dice) => Step[];
}

const SEQUENCES: readonly Sequence[] = [
  ...SUBJECTS.map((subject) => ({ kind: subject.kind, stepsFor: (dice: Dice) => stepsAbout(dice, subject) })),
  { kind: 'MadeUp', stepsFor: (dice) => stepsAbout(dice, madeUpKind(dice)) },
  {
    kind: 'TwoVersions',
    stepsFor: (dice) => stepsAbout(dice, madeUpKind(dice, true)).map((step) => inEitherVersion(dice, step)),
  },
  { kind: 'CustomResourceDefinition', stepsFor: (dice) => definitionSteps(dice, LENGTH) },
];

export function generateFrom(
  sequences: readonly Sequence[],
  seed: number,
  kinds: readonly string[] = [],
): { kind: string; steps: Step[] } {
  const dice = diceFor(seed);
  const { kind, stepsFor } = dice.pick(sequences.filter((each) => kinds.length === 0 || kinds.includes(each.kind)));
  return { kind, steps: JSON.parse(JSON.stringify(stepsFor(dice))) };
}

export const generate = (seed: number, kinds?: readonly string[]) => generateFrom(SEQUENCES, seed, kinds);
