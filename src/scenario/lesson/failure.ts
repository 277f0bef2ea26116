// What it means for an order to fail, in one run and in a search.
import { isSuccess, isWrite, saidIn } from '../../client/http.ts';
import { shorten } from '../../text/wording.ts';
import { type FindingKind, FINDINGS, type Trace } from '../../trace/trace.ts';
import type { Outcome, Report } from '../explore/report.ts';

/** The other findings describe a race, and it is for the checks to say whether that did harm. */
const FATAL: readonly FindingKind[] = ['step-error', 'never-ends', 'fight', 'panic'];

/** A sentence for each thing that went wrong in a run. */
export function failuresIn({ checks, findings, leaks }: Trace): string[] {
  return [
    ...findings.filter(({ kind }) => FATAL.includes(kind)).map(({ kind, message }) => message || FINDINGS[kind]),
    ...checks
      .filter(({ result }) => result === 'fails')
      .map(({ name, detail }) => `The check “${name}” fails${detail ? `: ${detail}` : ''}.`),
    ...leaks.filter(({ allowed }) => !allowed).map(({ message }) => message),
  ];
}

const MAX_REFUSALS = 3;

/** A sentence for the last few writes that the server refused: which, and why. */
export function refusalsIn({ requests }: Trace): string[] {
  const refused = requests.flatMap(({ client, verb, label, response }) => {
    if (!response || isSuccess(response.status) || !isWrite(verb)) return [];
    const why = shorten(saidIn(response, 'message'), 300);
    return `${client}'s ${verb} of \`${label}\` was refused with ${response.status}: ${why}`;
  });
  return [...new Set(refused)].slice(-MAX_REFUSALS);
}

const fails = ({ failedChecks, findings, leaks }: Outcome) =>
  failedChecks.length + leaks.length > 0 || findings.some((kind) => FATAL.includes(kind));

/** How many orders fail, and the shortest of them. */
export function failingOrders({ outcomes }: Report): { count: bigint; order?: readonly string[] } {
  const failing = outcomes.filter(fails).toSorted((a, b) => a.order.length - b.order.length);
  return { count: failing.reduce((sum, { orders }) => sum + BigInt(orders), 0n), order: failing[0]?.order };
}
