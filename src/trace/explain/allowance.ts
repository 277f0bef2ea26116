// Quotas and disruption budgets: what a request was charged to, and who had used up the one that refused it.
import { type Change, keyOf } from '../../apiserver/index.ts';
import { saidIn } from '../../client/http.ts';
import type { Explanation, Trace, TracedRequest } from '../trace.ts';
import { describeChange, whose, writesBefore } from './history.ts';

const NOUNS: Readonly<Record<string, string>> = { resourcequotas: 'quota', poddisruptionbudgets: 'disruption budget' };

const isCharge = (request: TracedRequest, { ref, type }: Change) =>
  type === 'MODIFIED' && ref.resource in NOUNS && ref.resource !== request.ref?.resource;

/** A sentence for each status that the server wrote on the request's behalf. */
export function describeCharges(request: TracedRequest): string[] {
  return request.changes
    .filter((change) => isCharge(request, change))
    .map((change) => {
      const { resource, name } = change.ref;
      const effect =
        resource === 'resourcequotas'
          ? describeChange({ by: request, change, move: 0 })
          : 'took one disruption out of its status';
      return `The server charged it to the ${NOUNS[resource]} ${name}, and so ${effect}.`;
    });
}

function adviceFor(resource: string, said: string): string | undefined {
  if (said.includes('still being processed') || said.includes('status unknown'))
    return 'Its controller has not written its status yet. If none is running, turn on workloads, or give it a status.';
  if (said.includes('must specify'))
    return 'Give each container those requests and limits, or give the namespace a LimitRange with defaults.';
  return resource === 'resourcequotas'
    ? 'Raise the quota, or delete something and wait for the quota controller to give its usage back.'
    : 'Try again once another pod is ready and the disruption controller has raised the budget, as kubectl drain does.';
}

export function explainAllowance(
  trace: Trace,
  request: TracedRequest,
  cause = '',
): Omit<Explanation, 'tone' | 'fields'> | undefined {
  const note = request.response?.notes?.at(-1);
  const source = note?.type === 'denial' ? note.source : undefined;
  const noun = source && NOUNS[source.resource];
  if (!source || !noun) return undefined;
  const said = cause || saidIn(request.response, 'message');
  const spender = writesBefore(trace, request, keyOf(source)).findLast(({ by, change }) => isCharge(by, change))?.by;
  const isSpent = spender && /exceeded quota|healthy pods/.test(said);
  const who = spender?.client === request.client ? `${request.client}'s own earlier request` : spender?.client;
  return {
    headline: isSpent
      ? `${who} got there first, and the ${noun} ${source.name} has no room left`
      : `The ${noun} ${source.name} refused ${request.label}`,
    details: [
      ...(isSpent ? [`${whose(spender)} of ${spender.label} was the last to be charged to it.`] : []),
      `The server says: ${said}`,
    ],
    advice: adviceFor(source.resource, said),
    culprit: isSpent ? spender.index : undefined,
  };
}
