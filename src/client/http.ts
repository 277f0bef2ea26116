// Between a scenario's verbs and HTTP.
import {
  type ApiRequest,
  type ApiResponse,
  type KubeObject,
  parseYamlDocuments,
  rememberingObjects,
} from '../apiserver/index.ts';
import { isObject, type Json } from '../json/json.ts';
import { objectIn, textIn } from '../json/loose.ts';
import { readJson } from '../json/text.ts';
import type { PatchType, Verb } from './verbs.ts';

export const METHODS: Readonly<Record<Verb, string>> = {
  get: 'GET',
  list: 'GET',
  watch: 'GET',
  create: 'POST',
  put: 'PUT',
  patch: 'PATCH',
  apply: 'PATCH',
  delete: 'DELETE',
};

/** What a method means where nothing else is known. A GET may be a list or a watch too, and a PATCH an apply. */
export const VERB_OF_METHOD: Readonly<Record<string, Verb>> = {
  GET: 'get',
  POST: 'create',
  PUT: 'put',
  PATCH: 'patch',
  DELETE: 'delete',
};

const PATCH_CONTENT: Readonly<Record<PatchType, string>> = {
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
  strategic: 'application/strategic-merge-patch+json',
};

export function contentTypeOf(verb: Verb, type: PatchType = 'merge'): string {
  if (verb === 'apply') return 'application/apply-patch+yaml';
  return verb === 'patch' ? PATCH_CONTENT[type] : 'application/json';
}

export const isWrite = (verb: Verb) => METHODS[verb] !== 'GET';

export const isUpdate = (verb: string) => verb === 'put' || verb === 'patch' || verb === 'apply';

/** It sends fields, and so has a field manager. */
export const isManaged = (verb: Verb) => verb === 'create' || isUpdate(verb);

export const isSuccess = (status: number) => status >= 200 && status < 300;

export const queryOf = ({ path }: Pick<ApiRequest, 'path'>) => new URLSearchParams(/\?(.*)/s.exec(path)?.[1]);

export const isDryRun = (request: Pick<ApiRequest, 'path'>) => queryOf(request).has('dryRun');

/** The user agent without its version. */
export const programOf = ({ headers }: ApiRequest) => headers?.['user-agent']?.split('/')[0];

const parsedBody = rememberingObjects(({ body }: ApiRequest | ApiResponse) => {
  try {
    return readJson(typeof body === 'string' ? body : new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
});

/** A message's body, if it is JSON. The same message always gives the same value, so nobody may change it. */
export const jsonOf = (message: ApiRequest | ApiResponse | undefined) =>
  message?.body ? parsedBody(message) : undefined;

/** A text of a refusal's Status. */
export const saidIn = (response: ApiResponse | undefined, field: 'reason' | 'message') =>
  response && !isSuccess(response.status) ? textIn(objectIn(jsonOf(response))[field]) : '';

export function versionIn(body: Json | undefined): string | undefined {
  const version = isObject(body) && isObject(body.metadata) ? body.metadata.resourceVersion : undefined;
  return version && typeof version === 'string' ? version : undefined;
}

/** The objects in an answer: one, a list's items, or none. */
export function objectsIn(body: Json | undefined): KubeObject[] {
  if (!isObject(body) || body.kind === 'Status') return [];
  const isKubeObject = (value: Json) => isObject(value) && isObject(value.metadata) && !!value.metadata.name;
  return (Array.isArray(body.items) && !isKubeObject(body) ? body.items : [body]).filter(isKubeObject) as KubeObject[];
}

/** A request's body, if it is JSON or YAML. A scenario may send a broken one on purpose. */
export function contentOf(request: ApiRequest): Json | undefined {
  try {
    return jsonOf(request) ?? (typeof request.body === 'string' ? parseYamlDocuments(request.body)[0] : undefined);
  } catch {
    return undefined;
  }
}
