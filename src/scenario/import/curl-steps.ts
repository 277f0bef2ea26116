// From pasted curl commands to steps.
import {
  type ApiRequest,
  type ApiVerb,
  type ClusterState,
  describeRequest,
  listResources,
  parseYamlDocuments,
} from '../../apiserver/index.ts';
import { contentTypeOf, isManaged, isWrite, VERB_OF_METHOD } from '../../client/http.ts';
import { targetOfPath } from '../../client/target.ts';
import { PATCH_TYPES, type PatchType, type Verb } from '../../client/verbs.ts';
import { type Json, type JsonObject, own } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';
import { type CurlRequest, readCurl } from './curl.ts';
import { errorAt, type Imported, literal, nameOfTarget } from './imported.ts';
import type { Command } from './shell.ts';

const mediaTypeOf = ({ headers }: CurlRequest) => headers.get('content-type')?.split(';')[0]?.trim().toLowerCase();

function actionOf(request: CurlRequest, routed: ApiVerb | undefined, line: number): { verb: Verb; type?: PatchType } {
  const verb = own(VERB_OF_METHOD, request.method);
  if (!verb) throw errorAt(line, `A step cannot send ${request.method}. Use GET, POST, PUT, PATCH or DELETE.`);
  if (verb !== 'patch') return { verb: routed === 'list' || routed === 'watch' ? routed : verb };
  if (mediaTypeOf(request) === contentTypeOf('apply')) return { verb: 'apply' };
  const type = PATCH_TYPES.find((each) => contentTypeOf('patch', each) === mediaTypeOf(request));
  if (type) return { verb, type };
  throw errorAt(
    line,
    `This PATCH names no patch type, so a server would answer 415. Add one, such as -H 'Content-Type: ${contentTypeOf('patch', 'merge')}'.`,
  );
}

function bodyOf(request: CurlRequest, verb: Verb, line: number): Json | undefined {
  if (!isWrite(verb)) return undefined;
  const isYaml = mediaTypeOf(request)?.endsWith('yaml');
  let body: Json | undefined;
  try {
    if (request.body?.trim()) body = isYaml ? parseYamlDocuments(request.body)[0] : readJson(request.body);
  } catch (error) {
    throw errorAt(line, `The body is not valid ${isYaml ? 'YAML' : 'JSON'}: ${(error as Error).message}`);
  }
  if (body == null && verb !== 'delete')
    throw errorAt(line, `This ${request.method} has no body. Give it one with -d '…'.`);
  return body ?? undefined;
}

function notesOn(request: CurlRequest): string[] {
  return [
    request.headers.has('authorization') && 'The Authorization header was left out.',
    request.body &&
      !/(json|yaml)$/.test(mediaTypeOf(request) ?? '') &&
      'The step sends its body as JSON. The command has no such Content-Type, so a server would refuse it.',
  ].flatMap((note) => note || []);
}

export function stepOfCurl(request: CurlRequest, cluster: ClusterState, line: number): JsonObject {
  const { method, path, query, headers } = request;
  const route = describeRequest(cluster, { method, path: `${path}?${query.toString()}` });
  const { verb, type } = actionOf(request, route?.verb, line);
  // kubectl says that it does not force, which is the default.
  const options = Object.fromEntries(
    [...query].filter(([key, value]) => verb !== 'apply' || key !== 'force' || value !== 'false'),
  );
  const take = (key: string) => {
    const value = own(options, key);
    delete options[key];
    return value;
  };
  if (verb === 'watch') take('watch');
  const namespace = route?.resource.info.namespaced ? route.ref.namespace || '*' : undefined;
  return literal({
    [verb]: route ? nameOfTarget(cluster, route.resource, route.ref.name, route.subresource) : path,
    namespace: namespace === 'default' ? undefined : namespace,
    type,
    force: verb === 'apply' && /^(true|1)$/i.test(options.force ?? '') ? Boolean(take('force')) : undefined,
    manager: isManaged(verb)
      ? take('fieldManager') || headers.get('user-agent')?.split('/')[0] || undefined
      : undefined,
    query: Object.keys(options).length > 0 ? options : undefined,
    body: bodyOf(request, verb, line),
  });
}

/** `command.words` are curl's arguments. */
export function curlStep(command: Command, cluster: ClusterState): Imported {
  const request = readCurl(command);
  const { method, path } = request;
  // A kind that is not defined yet may be later. Any other path that names no resource would spoil the scenario.
  const isKnownGroup =
    !path.startsWith('/apis/') || listResources(cluster).some(({ group }) => path.startsWith(`/apis/${group}/`));
  const mayBeResource = !isKnownGroup && path.split('/').filter(Boolean).length > 3;
  if (!mayBeResource && !targetOfPath(cluster, path).ref && !describeRequest(cluster, { method, path }))
    throw errorAt(command.line, `${path} is not the address of a resource.`);
  return { steps: [stepOfCurl(request, cluster, command.line)], notes: notesOn(request) };
}

/** The step that sends the same request. Throws a `ScenarioError` if no step can. */
export function stepOfRequest({ method, path, headers = {}, body }: ApiRequest, cluster: ClusterState): JsonObject {
  const [route = '', query] = path.split(/\?(.*)/s);
  const request = {
    method,
    path: route,
    query: new URLSearchParams(query),
    headers: new Map(Object.entries(headers).filter(([name]) => name === 'content-type')),
    body: typeof body === 'string' ? body : new TextDecoder().decode(body),
  };
  return stepOfCurl(request, cluster, 1);
}
