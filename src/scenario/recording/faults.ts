// Recorded answers that a scenario's server would not give by itself, as the faults that bring them about.
import { keyOf } from '../../apiserver/index.ts';
import { isWrite, jsonOf, saidIn } from '../../client/http.ts';
import { equal, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { shorten } from '../../text/wording.ts';
import type { Exchange } from '../../trace/trace.ts';
import type { PortableRequest } from './portable-request.ts';

const LONGEST_MESSAGE = 1000;

const DENIED_BY_ADMISSION = /^admission webhook ".*" denied|ValidatingAdmissionPolicy '.*' denied request/;

/** A refusal for who the client is, for the state of the server, or by a policy or a webhook that is not saved. */
const isTurnedAway = ({ status, recorded }: PortableRequest) =>
  status === 401 ||
  status === 429 ||
  status >= 500 ||
  (status >= 400 && DENIED_BY_ADMISSION.test(saidIn(recorded?.response, 'message'))) ||
  (status === 403 && /User ".*" cannot /.test(saidIn(recorded?.response, 'message')));

export const needsFault = (call: PortableRequest, exchange: Exchange | undefined) =>
  (exchange?.fault === 'lost-response' && isWrite(call.verb)) ||
  (exchange?.fault === 'injected' && call.status >= 400) ||
  isTurnedAway(call);

/** A refused request may still have changed something else, such as a quota. */
const wasStored = ({ recorded }: PortableRequest) =>
  !!recorded?.changes.some(({ ref }) => keyOf(ref) === recorded.object);

/** The fault's name in an order. */
export function faultOf(call: PortableRequest): string {
  const { status, recorded } = call;
  if (recorded?.fault === 'lost-response') return recorded.fault;
  return wasStored(call) ? `${status}-stored` : String(status);
}

function describe(call: PortableRequest): JsonObject {
  const { status, recorded, route } = call;
  if (recorded?.fault === 'lost-response') return { kind: recorded.fault };
  // A server that cannot read a Secret, or finds it invalid, quotes it.
  const mayQuoteSecret = route?.ref.resource === 'secrets' && /[{}]/.test(saidIn(recorded?.response, 'message'));
  return {
    kind: status,
    reason: saidIn(recorded?.response, 'reason') || undefined,
    message: (!mayQuoteSecret && shorten(saidIn(recorded?.response, 'message'), LONGEST_MESSAGE)) || undefined,
    retryAfter: objectIn(objectIn(jsonOf(recorded?.response)).details).retryAfterSeconds,
    stored: wasStored(call) || (status >= 500 ? false : undefined),
  };
}

/** A scenario's `faults`. A client's faults with one status strike in the order in which they are listed. */
export function faultsFor(struck: readonly PortableRequest[], nameOf: (call: PortableRequest) => string): JsonObject[] {
  const faults: { fault: JsonObject; client: string; times: number }[] = [];
  for (const call of struck) {
    const [fault, client] = [describe(call), nameOf(call)];
    const last = faults.findLast((other) => other.client === client && other.fault.kind === fault.kind);
    if (last && equal(last.fault, fault)) last.times++;
    else faults.push({ fault, client, times: 1 });
  }
  return faults.map(({ fault, client, times }) => ({
    ...fault,
    clients: [client],
    times: times > 1 ? times : undefined,
  }));
}
