import { counted, printable } from '../../text/wording.ts';
import { doubtText, section } from '../../trace/explain/timeline-text.ts';
import type { Outcome, Report, SearchDoubt, Tally } from './report.ts';

const MAX_OUTCOMES = 20;

const orderLine = (order: readonly string[]) => `    order: [${order.join(', ')}]`;

/** A count, as far as the search knows it. */
export function ordersText({ complete, endless }: Report, orders: string): string {
  if (endless) return 'some orders';
  return `${complete ? '' : 'at least '}${counted(orders, 'order')}`;
}

/** The verdict in a sentence. */
export function verdictText({ verdict, checks, bounded }: Report): string {
  const unchecked = 'The scenario has no checks, so nothing was checked.';
  if (verdict === 'fails') return 'Fails: some order fails a check.';
  if (verdict === 'not-proved') return checks.length > 0 ? 'Not proved.' : `Not proved. ${unchecked}`;
  if (checks.length === 0) return unchecked;
  return bounded ? 'Holds in every order, within the bound on rounds.' : 'Holds in every order.';
}

function effortLine({ complete, endless, orders, states }: Report): string {
  if (endless) return `Visited ${counted(states, 'state')}. Some orders never end, so they are not counted.`;
  const tried = `${counted(orders, 'order')}, through ${counted(states, 'state')}`;
  return complete ? `Tried every order: ${tried}.` : `Tried ${tried}. There are more.`;
}

function tallyLines(prefix: string, { name, failing, order = [] }: Tally, report: Report): string[] {
  return [`${prefix}${name}: ${ordersText(report, failing)}`, orderLine(order)];
}

function checkLines(check: Tally, report: Report): string[] {
  if (check.order) return tallyLines('✗ fails: ', check, report);
  const isProved = report.doubts.length === 0;
  return [isProved ? `✓ holds in every order: ${check.name}` : `? not proved: ${check.name}`];
}

function doubtLines(doubt: SearchDoubt): string[] {
  const { order, concurrency } = doubt;
  if (!order) return [doubtText(doubt)];
  return [doubtText(doubt), `${orderLine(order)}${concurrency ? `, with --concurrency ${concurrency}` : ''}`];
}

function outcomeLines({ orders, summary, failedChecks, order }: Outcome, { endless }: Report): string[] {
  const count = endless ? '' : `${counted(orders, 'order')}: `;
  return [`${failedChecks.length > 0 ? '✗' : '•'} ${count}${summary.join('; ')}`, orderLine(order)];
}

/** The checks that a search has seen fail so far. */
export function failuresText({ checks }: Report): string {
  const lines = checks.flatMap(({ name, order }) => (order ? [`✗ fails: ${name}`, orderLine(order)] : []));
  return lines.map(printable).join('\n');
}

export function reportText(report: Report): string {
  const { verdict, doubts, assumptions, checks, findings, fights, neverAccepted, leaks, outcomes } = report;
  const unshown = outcomes.length - MAX_OUTCOMES;
  return [
    verdictText(report),
    effortLine(report),
    ...assumptions,
    ...section(
      'Checks',
      checks.flatMap((check) => checkLines(check, report)),
    ),
    ...section(
      'Fights',
      fights.flatMap(({ message, order }) => [message, orderLine(order)]),
    ),
    ...section(verdict === 'fails' ? 'Also' : 'Why it is not proved', doubts.flatMap(doubtLines)),
    ...section('Findings', [...findings.flatMap((finding) => tallyLines('', finding, report)), ...neverAccepted]),
    ...section(
      'Left running',
      leaks.flatMap((leak) => tallyLines('', leak, report)),
    ),
    ...section('Outcomes', [
      ...outcomes.slice(0, MAX_OUTCOMES).flatMap((outcome) => outcomeLines(outcome, report)),
      ...(unshown > 0 ? [`and ${unshown} more`] : []),
    ]),
  ]
    .map(printable)
    .join('\n');
}
