// A request's body as text, and that text as an object of the kind that the endpoint takes.
import { byteLength, quote } from '../../go/print.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { unknownBodyFormat } from '../accept.ts';
import { type ApiRequest, MAX_BODY_BYTES } from '../http.ts';
import { type KubeObject, splitApiVersion } from '../object.ts';
import type { Resource } from '../resource.ts';
import { kindSchema } from '../schema/built-in.ts';
import { DecodeError, jsonTypeOf } from '../schema/scalars.ts';
import { badRequest, tooLarge } from '../status.ts';
import { JsonSyntaxError, type ParsedJson, parseJson } from './json-text.ts';
import { checkWholeNumbers, strictComplaints } from './strictness.ts';
import { parseYaml, YamlSyntaxError } from './yaml-text.ts';

const TYPE_META =
  'struct { APIVersion string "json:\\"apiVersion,omitempty\\""; Kind string "json:\\"kind,omitempty\\"" }';
const NO_KIND = "couldn't get version/kind; json parse error: ";
const SUMMARY_LENGTH = 30;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function mediaTypeOf({ headers }: ApiRequest): string {
  const [type = ''] = (headers?.['content-type'] ?? '').split(';');
  return type.trim().toLowerCase();
}

export function bodyText({ body = '', value }: ApiRequest): string {
  if (value) return printJson(value);
  const mayBeTooLarge = body.length * 3 > MAX_BODY_BYTES;
  if (mayBeTooLarge && (typeof body === 'string' ? byteLength(body) : body.length) > MAX_BODY_BYTES) {
    throw tooLarge(`limit is ${MAX_BODY_BYTES}`);
  }
  return typeof body === 'string' ? body : decoder.decode(body);
}

export interface ParsedBody extends ParsedJson {
  readonly value: JsonObject;
  /** Set for YAML, which the server turns into JSON with sorted keys. */
  readonly yamlDuplicates?: readonly string[];
}

/** A body that is not an object of any kind. */
export class UnreadableBody extends Error {}

function parseText(text: string, yaml: boolean, merges: boolean): Omit<ParsedBody, 'value'> & { value: Json } {
  try {
    if (!yaml) return parseJson(text, merges);
    const [{ value, duplicates } = { value: null, duplicates: [] }] = parseYaml(text);
    return { value, keys: [], floats: [], yamlDuplicates: duplicates };
  } catch (error) {
    if (error instanceof JsonSyntaxError) throw new UnreadableBody(NO_KIND + error.message);
    throw error instanceof YamlSyntaxError ? new UnreadableBody(error.message) : error;
  }
}

export function checkTypeMeta(value: Json): JsonObject {
  const cannot = (found: Json, into: string) =>
    new UnreadableBody(`${NO_KIND}json: cannot unmarshal ${jsonTypeOf(found)} into Go ${into}`);
  if (value === null) return {};
  if (!isObject(value)) throw cannot(value, `value of type ${TYPE_META}`);
  for (const key of ['apiVersion', 'kind']) {
    const found = value[key] ?? '';
    if (typeof found !== 'string') throw cannot(found, `struct field .${key} of type string`);
    if (key === 'apiVersion' && found.indexOf('/') !== found.lastIndexOf('/'))
      throw new UnreadableBody(`unexpected GroupVersion string: ${found}`);
  }
  return value;
}

/** Throws an `UnreadableBody`. Go merges a repeated key into a struct, which only a built-in kind is. */
export function parseBody(request: ApiRequest, intoStruct = true): ParsedBody {
  if (request.value) return { value: checkTypeMeta(request.value), keys: [], floats: [] };
  const type = mediaTypeOf(request) || 'application/json';
  if (type !== 'application/json' && type !== 'application/yaml') throw unknownBodyFormat();
  const parsed = parseText(bodyText(request), type === 'application/yaml', intoStruct);
  return Object.assign(parsed, { value: checkTypeMeta(parsed.value) });
}

function summarize(text: string): string {
  if (!text) return '<empty>';
  const bytes = new TextEncoder().encode(text.slice(0, SUMMARY_LENGTH + 1));
  const start = bytes.slice(0, SUMMARY_LENGTH);
  const shown = text.startsWith('{')
    ? decoder.decode(start)
    : [...start].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return bytes.length > SUMMARY_LENGTH ? `${shown} ...` : shown;
}

export const unregistered = (kind: string, apiVersion: string, scheme: string) =>
  `no kind ${quote(kind)} is registered for version ${quote(apiVersion)} in scheme ${quote(scheme)}`;

const goPackage = (apiVersion: string) => splitApiVersion(apiVersion).group.split('.')[0] || 'core';

/** Go's complaint about a body of another kind. A missing kind or version is the endpoint's own. */
export function kindComplaint({ apiVersion, info, custom }: Resource, body: JsonObject): string | undefined {
  const [sentVersion, sentKind] = [(body.apiVersion as string) || apiVersion, (body.kind as string) || info.kind];
  if (custom || (sentVersion === apiVersion && sentKind === info.kind)) return undefined;
  if (!kindSchema(sentVersion, sentKind)) {
    return unregistered(sentKind, sentVersion, 'pkg/api/legacyscheme/scheme.go:30');
  }
  if (sentKind === info.kind) return undefined;
  return `converting (${splitApiVersion(sentVersion).version}.${sentKind}) to (${goPackage(apiVersion)}.${info.kind}): unknown conversion`;
}

/** A body with the version and the kind that it is read as. */
export const typed = (body: JsonObject, apiVersion: string, kind: string) =>
  body.apiVersion === apiVersion && body.kind === kind ? body : { ...body, apiVersion, kind };

function readable(resource: Resource, request: ApiRequest): ParsedBody {
  const unrecognized = (why: string) =>
    badRequest(
      `the object provided is unrecognized (must be of type ${resource.info.kind}): ${why} (${summarize(bodyText(request))})`,
    );
  try {
    const parsed = parseBody(request, !resource.custom);
    if (resource.custom && !parsed.value.kind) throw unrecognized(`Object 'Kind' is missing in '${bodyText(request)}'`);
    return parsed;
  } catch (error) {
    throw error instanceof UnreadableBody ? unrecognized(error.message) : error;
  }
}

/**
 * The body of a POST or a PUT, before defaults. `judge` gets the unknown and repeated fields, and answers with the
 * complaint that refuses the request, if there is one.
 */
export function decodeBody(
  resource: Resource,
  request: ApiRequest,
  judge: (complaints: string[]) => string | undefined,
): { draft: KubeObject; sent: JsonObject } {
  const { apiVersion, info } = resource;
  const parsed = readable(resource, request);
  const [sentVersion, sentKind] = [
    (parsed.value.apiVersion as string) || apiVersion,
    (parsed.value.kind as string) || info.kind,
  ];
  const cannotHandle = (why: string) =>
    badRequest(
      `${sentKind} in version ${quote(splitApiVersion(sentVersion).version)} cannot be handled as a ${info.kind}: ${why}`,
    );
  const wrongKind = kindComplaint(resource, parsed.value);
  const wrongVersion = (sent: string) =>
    badRequest(`the API version in the data (${sent}) does not match the expected API version (${apiVersion})`);
  if (wrongKind)
    throw sentKind === info.kind && /^(extensions|apps|batch|policy)\/v\dbeta\d$/.test(sentVersion)
      ? wrongVersion(sentVersion)
      : cannotHandle(wrongKind);
  if (sentVersion !== apiVersion) throw wrongVersion(sentVersion);
  if (resource.custom && !parsed.value.apiVersion) throw wrongVersion('');
  try {
    const unknown: string[] = [];
    if (!resource.custom) checkWholeNumbers(resource, parsed.floats);
    const body = typed(parsed.value, apiVersion, sentKind);
    const draft = resource.decode(body, unknown);
    const refusal = judge(strictComplaints(parsed, unknown, resource.custom));
    if (refusal) throw cannotHandle(refusal);
    return { draft, sent: body };
  } catch (error) {
    throw error instanceof DecodeError ? cannotHandle(error.message) : error;
  }
}
