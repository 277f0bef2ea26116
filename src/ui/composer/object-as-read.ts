// The object that a write starts from, as a person is given it to edit.
import { handle, mergePatch } from '../../apiserver/index.ts';
import { isSuccess, jsonOf } from '../../client/http.ts';
import { hasKeys, isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { literal } from '../../scenario/import/imported.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Outline } from '../editor/outline.ts';
import { samePath, valueAt } from '../editor/paths.ts';
import { type Address, addressOf, resolve } from './address.ts';
import { readsBefore } from './steps.ts';

/** The server keeps these. Whether the version is sent back is a choice of its own. */
const BOOKKEEPING = {
  resourceVersion: null,
  uid: null,
  creationTimestamp: null,
  generation: null,
  managedFields: null,
};

/** Without the server's bookkeeping, nulls or an empty status. */
export function withoutBookkeeping(object: JsonObject): JsonObject {
  const status = hasKeys(objectIn(object.status)) ? undefined : null;
  return objectIn(mergePatch(undefined, mergePatch(object, { metadata: BOOKKEEPING, status })));
}

function editable(object: Json | undefined): JsonObject | undefined {
  const isOneObject = isObject(object) && valueAt(object, ['metadata', 'name']) !== undefined;
  return isOneObject ? literal(withoutBookkeeping(object)) : undefined;
}

/** The object at an address before anyone has moved. */
export function objectAtStart(outline: Outline, address: Address): JsonObject | undefined {
  const target = resolve(outline, address);
  if (!target?.ref?.name) return undefined;
  const { response } = handle(outline.cluster, { method: 'GET', path: target.path.replace(/\?.*/s, '') });
  return isSuccess(response.status) ? editable(jsonOf(response)) : undefined;
}

/**
 * What the step's `from` holds, or else what its target held when it arrived, the first time that it was taken in the
 * run on the timeline. Nothing that the step itself does comes before that, so editing the step does not change it.
 */
export function objectAsRead(outline: Outline, path: SourcePath): JsonObject | undefined {
  const step = objectIn(valueAt(outline.root, path));
  const firstRequestOf = (at: SourcePath) => outline.trace?.requests.find((request) => samePath(request.step, at));
  if (step.from === undefined) {
    const { current, subresource } = firstRequestOf(path) ?? {};
    const apiVersion = resolve(outline, addressOf(step))?.resource?.apiVersion;
    const isAsServed = subresource !== 'scale' && current?.apiVersion === apiVersion;
    return editable(isAsServed ? current : undefined) ?? objectAtStart(outline, addressOf(step));
  }
  const read = readsBefore(outline.root, path).findLast((before) => before.step.as === step.from);
  if (!read) return undefined;
  return editable(jsonOf(firstRequestOf(read.path)?.response)) ?? objectAtStart(outline, addressOf(read.step));
}
