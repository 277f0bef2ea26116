// Mutating webhooks are called one after another, each with what the one before made of the object.
import { base64 } from '@scure/base';
import { quote } from '../../../go/print.ts';
import { clone, equal, isObject, type Json, type JsonObject } from '../../../json/json.ts';
import { readJson } from '../../../json/text.ts';
import type { KubeObject } from '../../object.ts';
import { areReadable } from '../../ownership/managers.ts';
import { jsonPatch } from '../../patch/json-patch.ts';
import type { Resource } from '../../resource.ts';
import { DecodeError } from '../../schema/scalars.ts';
import { internalError, Refusal } from '../../status.ts';
import { converted, kindIn } from '../matching/request.ts';
import { type Admission, type AdmissionPlugin, noteMutation, type Rounds } from '../plugin.ts';
import { type Answer, blame, callHook, failureOf, type Hook, hooksOf, matchHook } from './review.ts';

/** The operations of an answer, or why they cannot be read. */
function operationsOf({ patch, patchType }: Answer): JsonObject[] | string {
  if (!patch) return [];
  let operations: Json;
  try {
    operations = readJson(new TextDecoder().decode(base64.decode(patch))) ?? [];
  } catch (error) {
    return `received undecodable patch in webhook response: ${(error as Error).message}`;
  }
  if (!Array.isArray(operations) || !operations.every(isObject))
    return 'received undecodable patch in webhook response: it is not a list of operations';
  return operations.length === 0 || patchType === 'JSONPatch'
    ? operations
    : `unsupported patch type ${quote(patchType ?? '')}`;
}

/** A patch that does not apply is an error whatever the failure policy is. */
function patched(admission: Admission, object: KubeObject, matched: Resource, operations: JsonObject[]): KubeObject {
  const { kind } = admission;
  const shownKind = kindIn(admission, matched);
  const shown = converted(admission, object, kind, shownKind);
  const result = shownKind.decode(jsonPatch(shown, operations, internalError), []);
  Object.assign(result, { apiVersion: shown.apiVersion, kind: shown.kind });
  shownKind.strategy.setDefaults(result);
  const { managedFields } = result.metadata;
  if (managedFields && !areReadable(managedFields)) result.metadata.managedFields = object.metadata.managedFields;
  return kind === shownKind ? result : clone(converted(admission, result, shownKind, kind));
}

function invoke(admission: Admission, object: KubeObject | undefined, hook: Hook, matched: Resource, turn: number) {
  const answer = callHook(admission, object, hook, matched, turn);
  const operations = operationsOf(answer);
  const refusal = typeof operations === 'string' ? failureOf(hook, operations) : answer.refusal;
  if (refusal) throw blame(admission, hook, refusal);
  if (typeof operations === 'string' || operations.length === 0) return object;
  try {
    if (object) return patched(admission, object, matched, operations);
    const name = quote(hook.webhook.name);
    throw internalError(
      `admission webhook ${name} attempted to modify the object, which is not supported for this operation`,
    );
  } catch (error) {
    if (error instanceof DecodeError) throw blame(admission, hook, internalError(error.message));
    throw error instanceof Refusal ? blame(admission, hook, error) : error;
  }
}

/** Those that asked for it, and have been called, are due for a second call once the object changes. */
function markDue(rounds: Rounds): void {
  for (const hook of rounds.called.splice(0)) rounds.due.add(hook);
}

export const mutatingAdmissionWebhook: AdmissionPlugin = {
  name: 'MutatingAdmissionWebhook',
  skipsSeeds: true,
  screen(admission, object) {
    for (const hook of object ? [] : hooksOf(admission.cluster, 'mutating')) {
      const matched = matchHook(admission, object, hook);
      if (matched) invoke(admission, object, hook, matched, 0);
    }
  },
  mutate(admission, draft, rounds) {
    const isSecond = rounds.afterWebhooks !== undefined;
    if (isSecond && !equal(draft, rounds.afterWebhooks)) markDue(rounds);
    let [object, isChanged] = [draft, false];
    for (const hook of hooksOf(admission.cluster, 'mutating')) {
      const id = `${hook.source.name}/${hook.field}`;
      const matched = (!isSecond || rounds.due.has(id)) && matchHook(admission, object, hook);
      if (!matched) continue;
      const next = invoke(admission, object, hook, matched, Number(isSecond)) ?? object;
      if (!equal(next, object)) {
        noteMutation(admission, hook.webhook.name, object, next);
        markDue(rounds);
        isChanged = true;
      }
      object = next;
      if (hook.webhook.reinvocationPolicy === 'IfNeeded') rounds.called.push(id);
    }
    if (isChanged) rounds.afterWebhooks ??= clone(object);
    return object;
  },
};
