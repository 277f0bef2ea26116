// The resources that a CustomResourceDefinition adds to the server.
import { isObject, type Json } from '../../json/json.ts';
import { type KubeObject } from '../object.ts';
import type { Resource } from '../resource.ts';
import { DecodeError, wrongType } from '../schema/scalars.ts';
import type { DiscoveredResource } from '../schema/table.ts';
import { describeAll } from '../validation/errors.ts';
import { isTrue } from './conditions.ts';
import { dropNulls } from './schema/defaults.ts';
import { coerceEmbedded, decodeMetadata } from './schema/embedded.ts';
import { ownershipSchema } from './schema/ownership.ts';
import { type Definition, type Props, schemaOf, type Version } from './schema/props.ts';
import { prune } from './schema/prune.ts';
import { customStrategy } from './strategy.ts';
import { withConversions } from './versions.ts';

const VERBS = ['delete', 'deletecollection', 'get', 'list', 'patch', 'create', 'update', 'watch'];

function decodeCustom(schema: Props, kind: string, body: Json, unknownFields?: string[]): KubeObject {
  if (!isObject(body)) throw wrongType(body, 'map[string]interface {}');
  const metadata = decodeMetadata(body.metadata ?? {}, 'metadata', unknownFields);
  const dropped: string[] = [];
  const object = prune(schema, { ...body, metadata: null }, true, dropped) as KubeObject;
  // Nulls go only from a body that is being read, when unknown fields are asked for. An apply keeps them, and is refused.
  if (unknownFields) dropNulls(schema, object);
  // A body of another kind is refused without being pruned.
  for (const path of body.kind === kind ? dropped.sort() : []) unknownFields?.push(path);
  const [error] = coerceEmbedded(schema, object, unknownFields);
  if (error) throw new DecodeError(describeAll([error]));
  return Object.assign(object, { metadata });
}

function resourceOf(definition: Definition, version: Version): Resource {
  const { group, scope } = definition.spec;
  const { plural, singular = '', kind, listKind = '', shortNames, categories } = definition.status.acceptedNames;
  const namespaced = scope === 'Namespaced';
  const subresource = (name: string, type: Pick<DiscoveredResource, 'group' | 'version' | 'kind'>) => ({
    [name]: { name: `${plural}/${name}`, singularName: '', namespaced, ...type, verbs: ['get', 'patch', 'update'] },
  });
  const decode = (body: Json, unknownFields?: string[]) => decodeCustom(schemaOf(version), kind, body, unknownFields);
  const resource = {
    group,
    version: version.name,
    apiVersion: `${group}/${version.name}`,
    listKind,
    info: { name: plural, singularName: singular, namespaced, kind, verbs: VERBS, shortNames, categories },
    subresources: {
      ...(version.subresources?.status && subresource('status', { kind })),
      ...(version.subresources?.scale && subresource('scale', { group: 'autoscaling', version: 'v1', kind: 'Scale' })),
    },
    schema: ownershipSchema(schemaOf(version)),
    strategy: customStrategy(definition, version),
    custom: true,
    decode,
  };
  return withConversions(resource, definition, version);
}

/** One for each served version, once the definition is established. */
export function customResources(crd: KubeObject): Resource[] {
  const definition = crd as Definition;
  if (!isTrue(definition, 'Established')) return [];
  const served = definition.spec.versions?.filter((version) => version.served) ?? [];
  return served.map((version) => resourceOf(definition, version));
}
