// Between a scenario's verbs and HTTP.
import { type ApiRequest, type ApiResponse, isObject, type Json, type KubeObject } from '../../apiserver/index.ts';
import type { PatchType, Verb } from '../format/scenario.ts';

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

export const isSuccess = (status: number) => status >= 200 && status < 300;

export const queryOf = ({ path }: ApiRequest) => new URLSearchParams(/\?(.*)/s.exec(path)?.[1]);

const bodies = new WeakMap<ApiRequest | ApiResponse, Json | undefined>();

/** A message's body, if it is JSON. The same message always gives the same value, so nobody may change it. */
export function jsonOf(message: ApiRequest | ApiResponse | undefined): Json | undefined {
  if (!message?.body) return undefined;
  if (!bodies.has(message)) {
    try {
      const { body } = message;
      bodies.set(message, JSON.parse(typeof body === 'string' ? body : new TextDecoder().decode(body)) as Json);
    } catch {
      bodies.set(message, undefined);
    }
  }
  return bodies.get(message);
}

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
