// Makes a disagreement small: first fewer requests, then less in each body.
import type { Step } from '../conformance/cases.ts';
import { isIdentity, placesIn, valueIn, withValue } from './places.ts';

const REFERENCE = /("\$from":|\$\{)(\d+)/g;

/** Later steps refer to earlier ones by number. A step that is referred to stays. */
function withoutStep(steps: readonly Step[], index: number): Step[] | undefined {
  const text = JSON.stringify(steps.toSpliced(index, 1));
  if ([...text.matchAll(REFERENCE)].some((match) => Number(match[2]) === index)) return undefined;
  return JSON.parse(
    text.replace(REFERENCE, (_, lead: string, step: string) => lead + (Number(step) - Number(Number(step) > index))),
  );
}

export async function shrink(
  original: readonly Step[],
  stillDisagrees: (steps: Step[]) => Promise<boolean>,
): Promise<Step[]> {
  let steps = [...original];
  const tryOut = async (candidate: Step[] | undefined) => {
    const isKept = candidate !== undefined && (await stillDisagrees(candidate));
    if (isKept) steps = candidate;
    return isKept;
  };
  for (let index = steps.length - 2; index >= 0; index--)
    if (!steps[index]?.statusOnly) await tryOut(withoutStep(steps, index));

  for (let index = steps.length - 1; index >= 0; index--) {
    for (let at = 0; ;) {
      const step = steps[index];
      const place = step?.body && !step.statusOnly ? placesIn(step.body)[at] : undefined;
      if (!step?.body || !place) break;
      const isWorthTrying = !isIdentity(place) && (typeof valueIn(step.body, place) === 'object' || place.length <= 2);
      const smaller = steps.with(index, { ...step, body: withValue(step.body, place, undefined) });
      if (!isWorthTrying || place[0] === '$from' || !(await tryOut(smaller))) at++;
    }
  }
  return steps;
}
