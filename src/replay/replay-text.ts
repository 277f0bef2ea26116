import type { Json } from '../json/json.ts';
import { printJson } from '../json/text.ts';
import { shorten } from '../text/wording.ts';
import { bulleted } from './error.ts';
import { agrees, type Replay } from './replay.ts';
import type { Comparison } from './sender.ts';

const MOST_FIELDS = 20;
const LONGEST_VALUE = 400;

const valueText = (value: Json | undefined) => shorten(printJson(value) ?? 'absent', LONGEST_VALUE);

function comparisonLines(comparison: Comparison): string[] {
  const { title, statuses, differences } = comparison;
  if (agrees(comparison)) return [`same     ${title}${statuses ? `  ${statuses.real}` : ''}`];
  const isSameStatus = statuses?.fake === statuses?.real;
  // With another status the whole body is another, and only a refusal's message tells anything.
  const shown = isSameStatus ? differences : differences.filter(({ path }) => path === 'message');
  const status = isSameStatus ? statuses?.real : `${statuses?.fake} from the fake, ${statuses?.real} from the cluster`;
  return [
    `DIFFERS  ${title}${status ? `  ${status}` : ''}`,
    ...shown
      .slice(0, MOST_FIELDS)
      .flatMap(({ path, fake, real }) => [path, `  fake:    ${valueText(fake)}`, `  cluster: ${valueText(real)}`])
      .concat(shown.length > MOST_FIELDS ? `and ${shown.length - MOST_FIELDS} more fields, which --json lists` : [])
      .map((line) => `           ${line}`),
  ];
}

export function replayText({ comparisons, stopped, leftovers }: Replay): string {
  const differing = comparisons.filter((comparison) => !agrees(comparison)).length;
  return [
    ...comparisons.flatMap(comparisonLines),
    '',
    ...(stopped ? [`The replay ended early: ${stopped.message}`] : []),
    `Answers that differ: ${differing} of ${comparisons.length}.`,
    leftovers.length > 0
      ? `Left on the cluster, for you to remove:${bulleted(leftovers)}`
      : 'Nothing is left on the cluster.',
  ]
    .join('\n')
    .replace(/[^\P{Cc}\n]/gu, '\uFFFD');
}
