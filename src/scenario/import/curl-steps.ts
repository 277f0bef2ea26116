// From pasted curl commands to steps.
import {
  type ApiRequest,
  type ApiVerb,
  type ClusterState,
  describeRequest,
  listResources,
  parseYamlDocuments,
} from '../../apiserver/index.ts';
import { contentTypeOf, isManaged, isWrite, queryOf, VERB_OF_METHOD } from '../../client/http.ts';
import { targetOfPath } from '../../client/target.ts';
import { PATCH_TYPES, type PatchType, type Verb } from '../../client/verbs.ts';
import { type Json, type JsonObject, own } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';
import { readCurl } from './curl.ts';
import { errorAt, type Imported, literal, nameOfTarget } from './imported.ts';
import type { Command } from './shell.ts';

const mediaTypeOf = ({ headers }: ApiRequest) => headers?.['content-type']?.split(';')[0]?.trim().toLowerCase();

const pathIn = ({ path }: ApiRequest) => path.replace(/\?.*/s, '');

function actionOf(request: ApiRequest, routed: ApiVerb | undefined, line: number): { verb: Verb; type?: PatchType } {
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

function bodyOf(request: ApiRequest, verb: Verb, line: number): Json | undefined {
  if (!isWrite(verb)) return undefined;
  const isYaml = mediaTypeOf(request)?.endsWith('yaml');
  const text = typeof request.body === 'string' ? request.body : new TextDecoder().decode(request.body);
  let body: Json | undefined;
  try {
    if (text.trim()) body = isYaml ? parseYamlDocuments(text)[0] : readJson(text);
  } catch (error) {
    throw errorAt(line, `The body is not valid ${isYaml ? 'YAML' : 'JSON'}: ${(error as Error).message}`);
  }
  if (body == null && verb !== 'delete')
    throw errorAt(line, `This ${request.method} has no body. Give it one with -d '…'.`);
  return body ?? undefined;
}

function notesOn(request: ApiRequest): string[] {
  return [
    request.headers?.authorization !== undefined && 'The Authorization header was left out.',
    request.body &&
      !/(json|yaml)$/.test(mediaTypeOf(request) ?? '') &&
      'The step sends its body as JSON. The command has no such Content-Type, so a server would refuse it.',
  ].flatMap((note) => note || []);
}

export function stepOfHttp(request: ApiRequest, cluster: ClusterState, line: number): JsonObject {
  const [path, query, { headers }] = [pathIn(request), queryOf(request), request];
  const route = describeRequest(cluster, request);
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
    manager: isManaged(verb) ? take('fieldManager') || headers?.['user-agent']?.split('/')[0] || undefined : undefined,
    query: Object.keys(options).length > 0 ? options : undefined,
    body: bodyOf(request, verb, line),
  });
}

/** `command.words` are curl's arguments. */
export function curlStep(command: Command, cluster: ClusterState): Imported {
  const request = readCurl(command);
  const [path, { method }] = [pathIn(request), request];
  // A kind that is not defined yet may be later. Any other path that names no resource would spoil the scenario.
  const isKnownGroup =
    !path.startsWith('/apis/') || listResources(cluster).some(({ group }) => path.startsWith(`/apis/${group}/`));
  const mayBeResource = !isKnownGroup && path.split('/').filter(Boolean).length > 3;
  if (!mayBeResource && !targetOfPath(cluster, path).ref && !describeRequest(cluster, { method, path }))
    throw errorAt(command.line, `${path} is not the address of a resource.`);
  return { steps: [stepOfHttp(request, cluster, command.line)], notes: notesOn(request) };
}

/** The step that sends the same request. Throws a `ScenarioError` if no step can. */
export const stepOfRequest = (request: ApiRequest, cluster: ClusterState) =>
  stepOfHttp({ ...request, headers: { 'content-type': request.headers?.['content-type'] ?? '' } }, cluster, 1);
