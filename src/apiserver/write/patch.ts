// What a JSON patch, a merge patch or a strategic merge patch proposes.
import { JsonSyntaxError, type ParsedJson, parseJson } from '../body/json-text.ts';
import { bodyText, checkTypeMeta, kindComplaint, UnreadableBody } from '../body/request-body.ts';
import { duplicateFields, unknownField } from '../body/strictness.ts';
import { compareStrings, marshal, print, quote } from '../go.ts';
import { isObject, type Json, type JsonObject } from '../json.ts';
import type { KubeObject } from '../object.ts';
import { jsonPatch } from '../patch/json-patch.ts';
import { mergePatch } from '../patch/merge-patch.ts';
import { strategicPatch } from '../patch/strategic.ts';
import type { Resource } from '../resource.ts';
import { DecodeError, jsonTypeOf } from '../schema/scalars.ts';
import { badRequest, invalidObject } from '../status.ts';
import { invalid } from '../validation/errors.ts';
import { adoptNamespace, checkName, dropRepeatedOwners } from './admission.ts';
import { bodyKindOf } from './endpoint.ts';
import type { PatchType } from './options.ts';
import { recordUpdate } from './ownership.ts';
import { judgeFields, type Write } from './write.ts';

const GO_MAP = 'map[string]interface {}';

function unreadable(type: PatchType | undefined, why: string) {
  return badRequest(type === 'strategic' ? why : `error decoding patch: ${why}`);
}

function parsePatch({ route, options }: Write): ParsedJson {
  try {
    return parseJson(bodyText(route.request));
  } catch (error) {
    throw error instanceof JsonSyntaxError ? unreadable(options.patchType, error.message) : error;
  }
}

function patched(type: PatchType | undefined, kind: Resource, live: KubeObject, patch: Json): Json {
  const wrongShape = (value: Json, goType: string) =>
    unreadable(type, `json: cannot unmarshal ${jsonTypeOf(value)} into Go value of type ${goType}`);
  if (type === 'json') {
    if (patch !== null && !Array.isArray(patch)) throw wrongShape(patch, '[]handlers.jsonPatchOp');
    const stray = patch?.find((operation) => operation !== null && !isObject(operation));
    if (stray !== undefined) throw wrongShape(stray, 'handlers.jsonPatchOp');
    return jsonPatch(
      live,
      (patch ?? []).map((operation) => (operation ?? {}) as JsonObject),
    );
  }
  if (patch !== null && !isObject(patch)) throw wrongShape(patch, GO_MAP);
  if (type === 'strategic') return strategicPatch(live, patch ?? {}, kind.schema);
  if (patch === null) throw badRequest('Invalid JSON Patch');
  return mergePatch(live, patch);
}

function strayOperationFields(operations: Json): string[] {
  if (!Array.isArray(operations)) return [];
  return operations.flatMap((operation, index) =>
    Object.keys(operation ?? {})
      .filter((key) => !['op', 'path', 'from', 'value'].includes(key))
      .map((key) => unknownField(`[${index}].${key}`)),
  );
}

/** A strategic patch's result is converted from maps, not decoded from text, so its complaints read differently. */
function conversionComplaint({ message, mismatch }: DecodeError): string {
  if (!mismatch) return message;
  const { value, goName } = mismatch;
  const found = Array.isArray(value)
    ? 'slice'
    : isObject(value)
      ? 'map'
      : typeof value === 'number'
        ? Number.isInteger(value)
          ? 'int64'
          : 'float64'
        : jsonTypeOf(value);
  if (goName.startsWith('map[')) return `cannot restore map from ${found}`;
  if (goName.startsWith('[]')) return `cannot restore slice from ${found}`;
  if (found === 'int64' && goName === 'string') return 'cannot convert int64 to string';
  return /^(string|bool|int\d+|float64)$/.test(goName)
    ? `unrecognized type: ${goName}`
    : `cannot restore struct from: ${found}`;
}

function decodeResult(write: Write, kind: Resource, parsed: ParsedJson, result: Json): KubeObject {
  const { patchType: type } = write.options;
  const refuse = (why: string) =>
    invalidObject('', '', '', [invalid('patch', type === 'strategic' ? print(parsed.value) : marshal(result), why)]);
  try {
    const body = checkTypeMeta(result);
    const wrongKind = type === 'strategic' ? undefined : kindComplaint(kind, body);
    if (wrongKind) throw refuse(wrongKind);
    if (kind.custom && !body.kind) throw refuse(`Object 'Kind' is missing in '${marshal(result)}'`);
    if (kind.custom && body.apiVersion !== kind.apiVersion)
      throw refuse(
        `no kind ${quote(body.kind as string)} is registered for version ${quote(print(body.apiVersion ?? ''))}`,
      );
    const unknown: string[] = [];
    const draft = kind.decode(
      kind.custom ? body : { ...body, apiVersion: kind.apiVersion, kind: kind.info.kind },
      unknown,
    );
    const inPatch =
      type === 'json'
        ? [...duplicateFields(parsed), ...strayOperationFields(parsed.value)].map((each) => `json patch ${each}`)
        : duplicateFields(parsed);
    const refusal = judgeFields(write, [...inPatch, ...unknown.sort(compareStrings).map(unknownField)]);
    if (refusal) throw refuse(refusal);
    return draft;
  } catch (error) {
    if (error instanceof DecodeError) throw refuse(type === 'strategic' ? conversionComplaint(error) : error.message);
    throw error instanceof UnreadableBody ? refuse(error.message) : error;
  }
}

export function proposePatch(write: Write, live: KubeObject): KubeObject {
  const { route, options } = write;
  const kind = bodyKindOf(route);
  const parsed = parsePatch(write);
  const draft = decodeResult(write, kind, parsed, patched(options.patchType, kind, live, parsed.value));
  kind.strategy.setDefaults(draft);
  recordUpdate(write, draft, live);
  adoptNamespace(route, draft);
  checkName(route, draft);
  dropRepeatedOwners(write, draft);
  return draft;
}
