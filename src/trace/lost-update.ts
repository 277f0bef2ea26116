// A lost update is a successful write computed from a read that another write had since changed, in a field that this
// write also sets or drops. It is judged from the read, because the stale write often stores the same value again.
import type { ApiRequest, KubeObject } from '../apiserver/index.ts';
import { jsonOf } from '../client/http.ts';
import type { FieldChange } from '../json/diff.ts';
import type { FieldPath } from '../json/field-path.ts';
import { isObject, type Json } from '../json/json.ts';
import { printJson } from '../json/text.ts';
import { changedFields, fieldsOf } from './fields.ts';
import type { LostField } from './trace.ts';

/** An object that a write was computed from. */
export interface Basis {
  readonly read: KubeObject;
  /** The path to the part that was used. Empty for all of it. */
  readonly fields: readonly string[];
}

const startsWith = (path: FieldPath, prefix: FieldPath) => prefix.every((key, i) => String(path[i]) === String(key));

const isOfLeaf = ({ before, after }: FieldChange) =>
  [before, after].every((value) => typeof value !== 'object' || value === null);

function pointersIn(operations: readonly Json[]): FieldPath[] {
  return operations.flatMap((operation) => {
    if (!isObject(operation) || operation.op === 'test' || typeof operation.path !== 'string') return [];
    return [
      operation.path
        .split('/')
        .slice(1)
        .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')),
    ];
  });
}

/** `current` and `stored` are the object just before and after the write. */
export function lostFields(
  basis: Basis,
  current: KubeObject,
  stored: KubeObject | undefined,
  request: ApiRequest,
): LostField[] {
  const stale = changedFields(basis.read, current);
  if (stale.length === 0 || !stored) return [];
  const body = jsonOf(request);
  const [after, sent] = [fieldsOf(stored), fieldsOf(body)];
  const pointers = Array.isArray(body) ? pointersIn(body) : undefined;

  function isWritten({ label, path, after: overwritten }: FieldChange): boolean {
    const result = after.get(label)?.json;
    if (result !== printJson(overwritten)) return true;
    if (pointers) return result !== undefined && pointers.some((pointer) => startsWith(path, pointer));
    const dropsWhatItOmits = request.method === 'PUT' && !!body;
    if (!sent.has(label) && !dropsWhatItOmits) return false;
    return (sent.get(label)?.json ?? 'null') === (result ?? 'null');
  }

  return stale
    .filter((change) => isOfLeaf(change) && startsWith(change.path, basis.fields) && isWritten(change))
    .map((change) => ({
      path: change.label,
      read: printJson(change.before),
      overwritten: printJson(change.after),
      written: after.get(change.label)?.json,
    }));
}
