// /openapi, as much as clients read: each kind's schema, its paths, and the patch types and options that they take.
import type { JsonObject } from '../../json/json.ts';
import type { apiextensions } from '../generated/types.ts';
import type { ApiResponse } from '../http.ts';
import { definitionRef, joinApiVersion } from '../object.ts';
import type { Resource } from '../resource.ts';
import { listResources, pathOf } from '../routing/catalog.ts';
import { jsonResponse } from '../routing/response.ts';
import type { DiscoveredResource } from '../schema/table.ts';
import { noSuchRoute } from '../status.ts';
import { type ClusterState, getObject } from '../store/cluster.ts';
import { Components, referenceTo } from './openapi-schemas.ts';
import { toSwagger } from './openapi-v2.ts';

const ROOT = '/openapi/v3';

/**
 * kubectl and Helm fall back on version 2 for a `kind: List` or a kind that is not installed yet, and give up without
 * it. This protobuf document, which says only `swagger: "2.0"`, makes them leave validation to the server.
 */
const EMPTY_VERSION_2: ApiResponse = {
  status: 200,
  headers: { 'content-type': 'application/com.github.proto-openapi.spec.v2.v1.0+protobuf' },
  body: '\n\u00032.0',
};

const WRITE_OPTIONS = ['dryRun', 'fieldManager', 'fieldValidation'];
const LIST_OPTIONS = ['labelSelector', 'fieldSelector', 'continue', 'resourceVersion', 'resourceVersionMatch'];
const PATCH_TYPES = ['apply-patch+yaml', 'json-patch+json', 'merge-patch+json'];

const OPERATIONS = [
  { verb: 'list', on: 'collection', method: 'get', action: 'list', options: LIST_OPTIONS },
  { verb: 'create', on: 'collection', method: 'post', action: 'post', options: WRITE_OPTIONS },
  { verb: 'deletecollection', on: 'collection', method: 'delete', action: 'deletecollection', options: ['dryRun'] },
  { verb: 'get', on: 'object', method: 'get', action: 'get', options: [] },
  { verb: 'update', on: 'object', method: 'put', action: 'put', options: WRITE_OPTIONS },
  { verb: 'patch', on: 'object', method: 'patch', action: 'patch', options: WRITE_OPTIONS },
  { verb: 'delete', on: 'object', method: 'delete', action: 'delete', options: ['dryRun'] },
];

const documentPath = ({ group, apiVersion }: Resource) => `${group ? 'apis' : 'api'}/${apiVersion}`;

function addCustomKind(components: Components, cluster: ClusterState, { group, version, info }: Resource): string {
  const definition = getObject(cluster, definitionRef(`${info.name}.${group}`));
  const { versions } = (definition as unknown as apiextensions.CustomResourceDefinition).spec;
  const schema = (versions?.find(({ name }) => name === version)?.schema?.openAPIV3Schema ?? {}) as JsonObject;
  const name = [...group.split('.').reverse(), version, info.kind].join('.');
  const metadata = { allOf: [components.type('meta.v1.ObjectMeta')] };
  const properties = {
    ...(schema.properties as JsonObject),
    apiVersion: { type: 'string' },
    kind: { type: 'string' },
    metadata,
  };
  components.schemas[name] = { ...schema, properties };
  return name;
}

function describeResources(cluster: ClusterState, resources: readonly Resource[]): JsonObject {
  const components = new Components();
  const paths: Record<string, JsonObject> = {};

  function addEndpoint(resource: Resource, info: DiscoveredResource, collection: string, object: string): void {
    const kind = { group: info.group ?? resource.group, version: info.version ?? resource.version, kind: info.kind };
    const builtIn = components.kind(joinApiVersion(kind.group, kind.version), kind.kind);
    const name = builtIn ?? (resource.custom ? addCustomKind(components, cluster, resource) : undefined);
    if (!name) return;
    components.schemas[name]!['x-kubernetes-group-version-kind'] = [kind];
    const json = { 'application/json': { schema: referenceTo(name) } };
    const patchTypes = resource.custom ? PATCH_TYPES : [...PATCH_TYPES, 'strategic-merge-patch+json'];
    const patches = Object.fromEntries(
      patchTypes.map((type) => [`application/${type}`, { schema: { type: 'object' } }]),
    );

    for (const { verb, on, method, action, options } of OPERATIONS.filter(({ verb }) => info.verbs.includes(verb))) {
      const sends = verb === 'patch' ? patches : options === WRITE_OPTIONS ? json : undefined;
      (paths[on === 'object' ? object : collection] ??= {})[method] = {
        parameters: options.map((option) => ({ name: option, in: 'query', schema: { type: 'string' } })),
        requestBody: sends && { content: sends, required: true },
        responses: { 200: { description: 'OK', content: sends || verb === 'get' ? json : undefined } },
        'x-kubernetes-action': action,
        'x-kubernetes-group-version-kind': kind,
      };
    }
  }

  for (const resource of resources) {
    const collection = decodeURI(pathOf(resource, resource.info.namespaced ? '{namespace}' : undefined));
    addEndpoint(resource, resource.info, collection, `${collection}/{name}`);
    for (const [name, info] of Object.entries(resource.subresources)) {
      const path = `${collection}/{name}/${name}`;
      addEndpoint(resource, info, path, path);
    }
  }
  return {
    openapi: '3.0.0',
    info: { title: 'Kubernetes', version: '1.34' },
    paths,
    components: { schemas: components.schemas },
  };
}

/** Answers a GET for a path under `/openapi/`. Throws a refusal for one that does not exist. */
export function answerOpenApi(cluster: ClusterState, pathname: string, accept = ''): ApiResponse {
  const resources = listResources(cluster);
  if (pathname === '/openapi/v2')
    return /^[^,]*\+protobuf/.test(accept)
      ? EMPTY_VERSION_2
      : jsonResponse(200, toSwagger(describeResources(cluster, resources)));
  if (pathname === ROOT) {
    const index = resources.map(documentPath).map((path) => [path, { serverRelativeURL: `${ROOT}/${path}` }]);
    return jsonResponse(200, { paths: Object.fromEntries(index) });
  }
  const served = resources.filter((resource) => pathname === `${ROOT}/${documentPath(resource)}`);
  if (served.length === 0) throw noSuchRoute();
  return jsonResponse(200, describeResources(cluster, served));
}
