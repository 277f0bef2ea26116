// Finding the writes that a request ran into.
import { type Change, keyOf, type KubeObject } from '../../apiserver/index.ts';
import { jsonOf, objectsIn } from '../../client/http.ts';
import { listed, shorten } from '../../text/wording.ts';
import { changedFields } from '../fields.ts';
import type { Trace, TracedRequest } from '../trace.ts';

export interface Write {
  readonly by: TracedRequest;
  readonly change: Change;
  readonly move: number;
}

export const versionOf = (object: KubeObject | undefined) => object?.metadata.resourceVersion;

/** The changes to a request's object that came before its last move, oldest first. */
export function writesBefore({ moves, requests }: Trace, request: TracedRequest): Write[] {
  return moves.slice(0, request.moves.at(-1)).flatMap(({ changes, request: index = -1 }, move) => {
    const by = requests[index];
    return changes.flatMap((change) =>
      by && by !== request && keyOf(change.ref) === request.object ? { by, change, move } : [],
    );
  });
}

/** Those that came after the object had a version. */
export function writesSince(writes: readonly Write[], version: string | undefined): readonly Write[] {
  const first = writes.findIndex(({ change }) => version !== undefined && versionOf(change.previous) === version);
  return first < 0 ? [] : writes.slice(first);
}

/** The object in the answer that a request was computed from. */
export function basisOf({ requests }: Trace, { basis = -1, ref }: TracedRequest): KubeObject | undefined {
  return objectsIn(jsonOf(requests[basis]?.response)).find(({ metadata }) => metadata.name === ref?.name);
}

export const fieldsChangedBy = ({ previous, object }: Change) =>
  changedFields(previous, object).map(({ label }) => label);

export const showValue = (json: string | undefined) => (json === undefined ? 'nothing' : shorten(json));

/** Such as `changed data.count from "0" to "1"`. */
export function describeChange(change: Change): string {
  if (change.type !== 'MODIFIED') return change.type === 'ADDED' ? 'created it' : 'deleted it';
  if (!change.previous) return 'changed it';
  const fields = changedFields(change.previous, change.object);
  const [first] = fields;
  if (!first) return 'changed only who owns its fields';
  if (fields.length > 1) return `changed ${listed(fields.map(({ label }) => label))}`;
  const only = first.label;
  const [before, after] = [first.before, first.after].map((value): string | undefined => JSON.stringify(value));
  if (before === undefined) return only.endsWith(`[${after}]`) ? `added ${only}` : `set ${only} to ${showValue(after)}`;
  return after === undefined ? `removed ${only}` : `changed ${only} from ${showValue(before)} to ${showValue(after)}`;
}

/** Such as `bob's PUT`. */
export const whose = ({ client, verb, request }: TracedRequest) =>
  `${client}'s ${verb === 'apply' || verb === 'create' ? verb : request.method}`;

export const describeWrite = ({ by, change }: Write) =>
  `${whose(by)} ${describeChange(change)}${change.type === 'DELETED' ? '' : `, making version ${versionOf(change.object)}`}`;
