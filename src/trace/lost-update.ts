// A lost update is a successful write computed from a read that another write had since changed, in a field that this
// write also sets or drops. It is judged from the read, because the stale write often stores the same value again.
import type { ApiRequest, KubeObject } from '../apiserver/index.ts';
import { jsonOf } from '../client/http.ts';
import type { FieldPath } from '../json/field-path.ts';
import { isObject, type Json } from '../json/json.ts';
import { changedFields, fieldsOf } from './fields.ts';
import type { LostField } from './trace.ts';

/** An object that a write was computed from. */
export interface Basis {
  readonly read: KubeObject;
  /** The path to the part that was used. Empty for all of it. */
  readonly fields: readonly string[];
}

const startsWith = (path: FieldPath, prefix: FieldPath) => prefix.every((key, i) => String(path[i]) === String(key));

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
  const [read, before] = [fieldsOf(basis.read), fieldsOf(current)];
  const stale = changedFields(read, before);
  if (stale.length === 0 || !stored) return [];
  const body = jsonOf(request);
  const [after, sent] = [fieldsOf(stored), fieldsOf(body)];
  const pointers = Array.isArray(body) ? pointersIn(body) : undefined;

  function isWritten(label: string, path: FieldPath): boolean {
    const result = after.get(label)?.json;
    if (result !== before.get(label)?.json) return true;
    if (pointers) return result !== undefined && pointers.some((pointer) => startsWith(path, pointer));
    return (sent.get(label)?.json ?? (request.method === 'PUT' && body ? 'null' : undefined)) === (result ?? 'null');
  }

  return stale.flatMap((label) => {
    const { path = [] } = before.get(label) ?? read.get(label) ?? {};
    if (!startsWith(path, basis.fields) || !isWritten(label, path)) return [];
    return {
      path: label,
      read: read.get(label)?.json,
      overwritten: before.get(label)?.json,
      written: after.get(label)?.json,
    };
  });
}
