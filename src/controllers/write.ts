import { type ApiRequest, type ClusterState, findKind, pathOf, type Stored } from '../apiserver/index.ts';
import { contentTypeOf, METHODS } from '../client/http.ts';
import type { Verb } from '../client/verbs.ts';
import type { Json } from '../json/json.ts';
import type { ControllerName } from './names.ts';

/** A request that a controller wants to send, and why. */
export interface ControllerWrite {
  readonly verb: Verb;
  readonly request: ApiRequest;
  readonly note: string;
}

export function writerFor(manager: ControllerName) {
  return (verb: Verb, path: string, body: Json, note: string): ControllerWrite => ({
    verb,
    note,
    request: {
      method: METHODS[verb],
      path: verb === 'delete' ? path : `${path}?fieldManager=${manager}`,
      headers: { 'content-type': contentTypeOf(verb) },
      body: JSON.stringify(body),
    },
  });
}

/** Nothing for an object whose kind is no longer served. */
export function pathTo(cluster: ClusterState, { ref, object }: Stored, name = ref.name): string | undefined {
  const resource = findKind(cluster, object.apiVersion, object.kind);
  return resource && pathOf(resource, ref.namespace, name);
}

export const nameOf = ({ object }: Stored) => `${object.kind.toLowerCase()}/${object.metadata.name}`;
