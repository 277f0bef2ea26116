// What a JSON patch, a merge patch or a strategic merge patch proposes.
import { compareStrings, marshal, print } from '../../go/print.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { JsonSyntaxError, type ParsedJson, parseJson } from '../body/json-text.ts';
import { bodyText, checkTypeMeta, kindComplaint, typed, UnreadableBody } from '../body/request-body.ts';
import { checkWholeNumbers, duplicateFields, strictComplaints, unknownField } from '../body/strictness.ts';
import { type KubeObject, splitApiVersion, withMetadata } from '../object.ts';
import { jsonPatch } from '../patch/json-patch.ts';
import { mergePatch } from '../patch/merge-patch.ts';
import { strategicPatch } from '../patch/strategic.ts';
import { textAt } from '../paths.ts';
import type { Resource } from '../resource.ts';
import { conversionComplaint } from '../schema/conversion.ts';
import { DecodeError, GO_OBJECT, wrongType } from '../schema/scalars.ts';
import { badRequest, invalidObject } from '../status.ts';
import { invalid } from '../validation/errors.ts';
import { bodyKindOf } from './endpoint.ts';
import { adoptNamespace, checkName, dropRepeatedOwners } from './metadata-checks.ts';
import type { PatchFormat } from './options.ts';
import { recordUpdate } from './ownership.ts';
import { judgeFields, type Proposal, withSent, type Write } from './write.ts';

function unreadable(type: PatchFormat | undefined, why: string) {
  return badRequest(type === 'strategic' ? why : `error decoding patch: ${why}`);
}

function parsePatch({ route, options }: Write): ParsedJson {
  try {
    return parseJson(bodyText(route.request));
  } catch (error) {
    throw error instanceof JsonSyntaxError ? unreadable(options.patchType, error.message) : error;
  }
}

function patched(type: PatchFormat | undefined, kind: Resource, live: KubeObject, patch: Json): Json {
  const wrongShape = (value: Json, goType: string) => unreadable(type, wrongType(value, goType).message);
  if (type === 'json') {
    if (patch !== null && !Array.isArray(patch)) throw wrongShape(patch, '[]handlers.jsonPatchOp');
    const stray = patch?.find((operation) => operation !== null && !isObject(operation));
    if (stray !== undefined) throw wrongShape(stray, 'handlers.jsonPatchOp');
    return jsonPatch(
      live,
      (patch ?? []).map((operation) => (operation ?? {}) as JsonObject),
    );
  }
  if (patch !== null && !isObject(patch)) throw wrongShape(patch, GO_OBJECT);
  if (type === 'strategic') return strategicPatch(live, patch ?? {}, kind.schema);
  if (patch === null) throw badRequest('Invalid JSON Patch');
  return mergePatch(live, patch);
}

function strayOperationFields(operations: Json): string[] {
  if (!Array.isArray(operations)) return [];
  return operations.flatMap((operation, index) =>
    Object.keys(operation ?? {})
      .filter((key) => !['op', 'path', 'from', 'value'].includes(key))
      .map((key) => `[${index}].${key}`),
  );
}

/** Where in the object each fraction of a JSON patch's values lands. */
function floatsAtTargets({ value: operations, floats }: ParsedJson): ParsedJson['floats'] {
  return floats.flatMap(({ path: [index = 0, key, ...inside], literal }) => {
    const operation = (operations as Json[])[Number(index)];
    if (key !== 'value' || textAt(operation ?? null, 'op') === 'test') return [];
    const target = textAt(operation ?? null, 'path')
      .split('/')
      .slice(1);
    return { path: [...target.map((step) => (/^(\d+|-)$/.test(step) ? 0 : step)), ...inside], literal };
  });
}

/** Entries of `managedFields` that the patch left alone need no decoding: without any, the stored ones count. */
function withoutStoredEntries(result: JsonObject, { metadata: { managedFields } }: KubeObject): JsonObject {
  const isUntouched = managedFields && isObject(result.metadata) && result.metadata.managedFields === managedFields;
  return isUntouched ? withMetadata(result as KubeObject, 'managedFields', undefined) : result;
}

function decodeResult(write: Write, kind: Resource, parsed: ParsedJson, result: Json, live: KubeObject): KubeObject {
  const { patchType: type } = write.options;
  const refuse = (why: string) =>
    invalidObject('', '', '', [invalid('patch', type === 'strategic' ? print(parsed.value) : marshal(result), why)]);
  try {
    const body = checkTypeMeta(result);
    const wrongKind = type === 'strategic' ? undefined : kindComplaint(kind, body);
    if (wrongKind) throw refuse(wrongKind);
    if (kind.custom && !body.kind) throw refuse(`Object 'Kind' is missing in '${marshal(result)}'`);
    if (!kind.custom && type !== 'strategic')
      checkWholeNumbers(kind, type === 'json' ? floatsAtTargets(parsed) : parsed.floats);
    const unknown: string[] = [];
    const sent = withoutStoredEntries(body, live);
    const draft = kind.decode(kind.custom ? sent : typed(sent, kind.apiVersion, kind.info.kind), unknown);
    const inPatch =
      type === 'json'
        ? strictComplaints(parsed, strayOperationFields(parsed.value), false).map((each) => `json patch ${each}`)
        : duplicateFields(parsed);
    const refusal = judgeFields(write, [
      ...inPatch,
      ...(type === 'json' ? unknown : unknown.sort(compareStrings)).map(unknownField),
    ]);
    if (refusal) throw refuse(refusal);
    return draft;
  } catch (error) {
    if (error instanceof DecodeError) throw refuse(type === 'strategic' ? conversionComplaint(error) : error.message);
    throw error instanceof UnreadableBody ? refuse(error.message) : error;
  }
}

export function proposePatch(write: Write, live: KubeObject): Proposal {
  const { route, options } = write;
  const kind = bodyKindOf(route);
  const parsed = parsePatch(write);
  const sent = patched(options.patchType, kind, live, parsed.value);
  const draft = decodeResult(write, kind, parsed, sent, live);
  kind.strategy.setDefaults(draft);
  recordUpdate(withSent(write, sent), draft, live);
  adoptNamespace(route, draft);
  checkName(route, draft);
  dropRepeatedOwners(write, draft);
  if (draft.apiVersion === kind.apiVersion) return { draft, sent };
  const version = textAt(draft, 'apiVersion');
  throw invalidObject(splitApiVersion(version).group, draft.kind, route.ref.name, [
    invalid('apiVersion', version, `must be ${kind.apiVersion}`),
  ]);
}
