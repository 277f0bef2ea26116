// Finding the writes that a request ran into.
import { type Change, keyOf, type KubeObject } from '../../apiserver/index.ts';
import { isWrite, jsonOf, objectsIn } from '../../client/http.ts';
import { groupBy } from '../../json/group-by.ts';
import { isObject } from '../../json/json.ts';
import { rememberingObjects } from '../../json/remember.ts';
import { printJson } from '../../json/text.ts';
import { listed, shorten } from '../../text/wording.ts';
import { changedFields, fieldsOf } from '../fields.ts';
import { areOfOneRun, isKubectl } from '../kubectl-runs.ts';
import { isUnknown, type Trace, type TracedRequest } from '../trace.ts';

export interface Write {
  readonly by: TracedRequest;
  readonly change: Change;
  readonly move: number;
}

export const versionOf = (object: KubeObject | undefined) => object?.metadata.resourceVersion;

/** An audit log has thousands of conflicts to explain. */
const writesByObject = rememberingObjects(({ moves, requests }: Trace) => {
  const writes = moves.flatMap(({ changes, request = -1 }, move) => {
    const by = requests[request];
    return by ? changes.map((change): Write => ({ by, change, move })) : [];
  });
  return groupBy(writes, ({ change }) => keyOf(change.ref));
});

/** The changes to a request's object, or to another, that came before its last move, oldest first. */
export function writesBefore(trace: Trace, request: TracedRequest, key = request.object ?? ''): Write[] {
  const end = request.moves.at(-1) ?? Infinity;
  return (
    writesByObject(trace)
      .get(key)
      ?.filter(({ by, move }) => move < end && by !== request) ?? []
  );
}

/** Those that came after the object had a version. Where no write is known to have replaced it, the numbers decide. */
export function writesSince(writes: readonly Write[], version: string | undefined): readonly Write[] {
  if (version === undefined) return [];
  const exact = writes.findIndex(({ change }) => versionOf(change.previous) === version);
  if (exact >= 0) return writes.slice(exact);
  const later = writes.findIndex(({ change }) => Number(versionOf(change.object)) > Number(version));
  const first = writes[later]?.change;
  return first && first.type !== 'ADDED' && isUnknown(first.previous) ? writes.slice(later) : [];
}

/** The last time before a request that its client read the object, or wrote it and so got a copy. */
export function lastReadBefore(
  { requests }: Trace,
  { index, client, object }: TracedRequest,
): TracedRequest | undefined {
  for (let at = index - 1; at >= 0; at--) {
    const other = requests[at]!;
    if (other.client === client && other.object === object && (!isWrite(other.verb) || other.changes.length > 0))
      return other;
  }
  return undefined;
}

/** Where a log has no versions: the writes since the client last saw the object. */
export function writesSinceLastRead(trace: Trace, request: TracedRequest): Write[] {
  const read = lastReadBefore(trace, request);
  return writesBefore(trace, request).filter(({ by }) => read && by.index > read.index);
}

/** The object in the answer that a request was computed from. */
export function basisOf({ requests }: Trace, { basis = -1, ref }: TracedRequest): KubeObject | undefined {
  return objectsIn(jsonOf(requests[basis]?.response)).find(({ metadata }) => metadata.name === ref?.name);
}

const isShown = ({ previous, object }: Change) => !!previous && !isUnknown(previous) && !isUnknown(object);

/** Where a log does not show the object on both sides of a patch, the fields that the patch names. */
export function fieldsChangedBy({ by, change }: Write): string[] {
  if (change.type === 'ADDED' || isShown(change))
    return changedFields(change.previous, change.object).map(({ label }) => label);
  if (by.subresource === 'binding') return ['spec.nodeName'];
  const body = jsonOf(by.request);
  const named = by.request.method === 'PATCH' && isObject(body) ? [...fieldsOf(body).keys()] : [];
  return named.filter((label) => !/^metadata\.(name|namespace|uid)$/.test(label));
}

export const showValue = (json: string | undefined) => (json === undefined ? 'nothing' : shorten(json));

/** Such as `changed data.count from "0" to "1"`. */
export function describeChange(write: Write): string {
  const { by, change } = write;
  if (by.subresource === 'eviction' && by.object === keyOf(change.ref)) return 'evicted it';
  if (change.type !== 'MODIFIED') return change.type === 'ADDED' ? 'created it' : 'deleted it';
  const labels = fieldsChangedBy(write);
  if (!isShown(change)) return labels.length > 0 ? `wrote ${listed(labels)}` : 'changed it';
  if (labels.length > 1) return `changed ${listed(labels)}`;
  const [only] = changedFields(change.previous, change.object);
  if (!only) return 'changed only who owns its fields';
  const { label } = only;
  const [before, after] = [only.before, only.after].map((value): string | undefined => printJson(value));
  if (before === undefined)
    return label.endsWith(`[${after}]`) ? `added ${label}` : `set ${label} to ${showValue(after)}`;
  return after === undefined ? `removed ${label}` : `changed ${label} from ${showValue(before)} to ${showValue(after)}`;
}

/** Such as `bob's PUT`. */
export const whose = ({ client, verb, request }: TracedRequest) =>
  `${client}'s ${verb === 'apply' || verb === 'create' ? verb : request.method}`;

export function describeWrite(write: Write): string {
  const { by, change } = write;
  const through = by.subresource === 'scale' ? ' of /scale' : '';
  const result =
    change.type === 'DELETED' || isUnknown(change.object) ? '' : `, making version ${versionOf(change.object)}`;
  return `${whose(by)}${through} ${describeChange(write)}${result}`;
}

/** What to call the sender of a write in the same lane as a request, if that is another process. */
export function otherRun(request: TracedRequest, { by }: Write): string | undefined {
  const isSeparate = isKubectl(by.request) && isKubectl(request.request) && !areOfOneRun(by.request, request.request);
  if (by.client !== request.client || !isSeparate) return undefined;
  return by.client.startsWith('kubectl') ? 'another kubectl run' : `another kubectl run as ${by.client}`;
}
