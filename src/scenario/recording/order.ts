// The order in which a recording's calls get the answers that they got.
import type { Concurrency } from '../../apiserver/index.ts';
import { faultOf } from './faults.ts';
import type { PortableRequest } from './portable-request.ts';

/** The marks of a write that came between this call's read and its store, which only the unlocked server leaves. */
function wasOvertaken({ verb, status, recorded }: PortableRequest): boolean {
  if (verb === 'patch' && status === 409 && !recorded?.sentVersion) return true;
  return !!recorded?.changes.some(({ object, revision }) => object.metadata.resourceVersion !== String(revision));
}

export function orderOf(
  calls: readonly PortableRequest[],
  faulted: ReadonlySet<PortableRequest>,
  nameOf: (call: PortableRequest) => string,
  concurrency: Concurrency,
): string[] {
  const entries = calls.map((call) => [faulted.has(call) ? `${nameOf(call)}:${faultOf(call)}` : nameOf(call)]);
  for (const [index, call] of calls.entries()) {
    if (concurrency !== 'unlocked' || faulted.has(call) || !wasOvertaken(call)) continue;
    // A client has one request in flight, so the search stops at its previous one.
    const rival = calls.findLastIndex(
      (other, at) =>
        at < index &&
        (other.client === call.client ||
          (other.recorded?.object === call.recorded?.object && other.recorded?.changes.length && !wasOvertaken(other))),
    );
    if (calls[rival]?.client !== call.client) entries[rival]?.unshift(`${nameOf(call)}:read`);
  }
  return entries.flat();
}
