// Recorded answers that a scenario's server would not give by itself, as the faults that bring them about.
import { saidIn } from '../../client/http.ts';
import { equal, type JsonObject } from '../../json/json.ts';
import type { Exchange } from '../../trace/trace.ts';
import type { PortableRequest } from './portable-request.ts';

/** A refusal for who the client is, or for the state of the server, and not for what it sent. */
const isTurnedAway = ({ status, recorded }: PortableRequest) =>
  status === 401 ||
  status === 429 ||
  status >= 500 ||
  (status === 403 && /User ".*" cannot /.test(saidIn(recorded?.response, 'message')));

export const needsFault = (call: PortableRequest, exchange: Exchange | undefined) =>
  exchange?.fault === 'lost-response' || (exchange?.fault === 'injected' && call.status >= 400) || isTurnedAway(call);

/** The fault's name in an order. */
export function faultOf({ status, recorded }: PortableRequest): string {
  if (recorded?.fault === 'lost-response') return recorded.fault;
  return status === 429 ? '429' : '500';
}

/** A scenario's `faults`. A client's faults with one status strike in the order in which they are listed. */
export function faultsFor(struck: readonly PortableRequest[], nameOf: (call: PortableRequest) => string): JsonObject[] {
  const faults: { fault: JsonObject; client: string; times: number }[] = [];
  for (const call of struck) {
    const [fault, client] = [{ kind: faultOf(call) }, nameOf(call)];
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
