import { counted, printable } from '../../text/wording.ts';
import { section } from '../../trace/explain/timeline-text.ts';
import type { Outcome, Report, Tally } from './report.ts';

const MAX_OUTCOMES = 20;

const orderLine = (order: readonly string[]) => `    order: [${order.join(', ')}]`;

function tallyLines(prefix: string, { name, failing, order }: Tally, { complete }: Report): string[] {
  return [`${prefix}${name}: ${complete ? '' : 'at least '}${counted(failing, 'order')}`, orderLine(order ?? [])];
}

function checkLines(check: Tally, report: Report): string[] {
  if (check.order) return tallyLines('✗ fails: ', check, report);
  return [
    report.complete
      ? `✓ holds in every order: ${check.name}`
      : `? not proved, though no failure was found: ${check.name}`,
  ];
}

function outcomeLines({ orders, summary, failedChecks, order }: Outcome): string[] {
  return [
    `${failedChecks.length > 0 ? '✗' : '•'} ${counted(orders, 'order')}: ${summary.join('; ')}`,
    orderLine(order),
  ];
}

export function reportText(report: Report): string {
  const { complete, bounded, orders, states, checks, findings, leaks, outcomes } = report;
  const unshown = outcomes.length - MAX_OUTCOMES;
  return [
    complete
      ? `Tried every order: ${counted(orders, 'order')}, through ${counted(states, 'state')}.`
      : `The search hit its budget after ${counted(states, 'state')} and ${counted(orders, 'order')}. There are more, so nothing is proved.`,
    ...(bounded
      ? ['In some orders a loop used up its rounds, so longer runs were not tried. `rounds` sets how many it gets.']
      : []),
    ...section(
      'Checks',
      checks.flatMap((check) => checkLines(check, report)),
    ),
    ...section(
      'Findings',
      findings.flatMap((finding) => tallyLines('', finding, report)),
    ),
    ...section(
      'Left running',
      leaks.flatMap((leak) => tallyLines('', leak, report)),
    ),
    ...section('Outcomes', [
      ...outcomes.slice(0, MAX_OUTCOMES).flatMap(outcomeLines),
      ...(unshown > 0 ? [`and ${unshown} more`] : []),
    ]),
  ]
    .map(printable)
    .join('\n');
}
