// What completion offers in a scenario: the format's keys, and inside a body the fields of the step's kind.
import { type ClusterState, findKind, listResources } from '../../apiserver/index.ts';
import { VERBS } from '../../client/verbs.ts';
import { isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { SCENARIO_SCHEMA } from '../../scenario/index.ts';
import { type Outline, targetIn } from './outline.ts';
import { itemsOf, textOf, valueAt } from './paths.ts';
import { flag, list, map, scalar, type Shape, shapeOfPaths, shapeOfSchema } from './shape.ts';

const JSON_PATCH = list('operations', () =>
  map('operation', {
    op: scalar('what to do', ['add', 'replace', 'remove', 'test', 'copy', 'move']),
    path: scalar('such as /spec/replicas'),
    value: scalar('any'),
    from: scalar('the path to copy or move'),
  }),
);

const DELETE_OPTIONS = map('options', {
  preconditions: map('object', { resourceVersion: scalar('string'), uid: scalar('string') }),
  propagationPolicy: scalar('string', ['Background', 'Foreground', 'Orphan']),
  gracePeriodSeconds: scalar('int64'),
});

const withChildren = (shape: Shape, child: NonNullable<Shape['child']>): Shape => ({
  ...shape,
  child: (key, written) => child(key, written) ?? shape.child?.(key, written),
});

export function manifestShape(cluster: ClusterState, manifest: Json | undefined): Shape {
  const { apiVersion, kind } = objectIn(manifest);
  const resource = findKind(cluster, textOf(apiVersion), textOf(kind));
  const resources = listResources(cluster);
  const versions = resources.filter(({ info }) => info.kind === kind);
  const identity = map('object', {
    apiVersion: scalar('string', [
      ...new Set((versions.length > 0 ? versions : resources).map((each) => each.apiVersion)),
    ]),
    kind: scalar('string', [...new Set(resources.map(({ info }) => info.kind))]),
  });
  return resource ? withChildren(shapeOfSchema(resource.schema), (key) => identity.child?.(key, undefined)) : identity;
}

/** The starting objects, their subresources and their collections, as a step names them. */
export function targetsIn({ cluster, manifests }: Outline): { objects: string[]; collections: string[] } {
  const [objects, collections] = [new Set<string>(), new Set<string>()];
  for (const { value } of manifests) {
    const resource = findKind(cluster, textOf(value.apiVersion), textOf(value.kind));
    const name = textOf(valueAt(value, ['metadata', 'name']));
    if (!resource || !name) continue;
    const target = `${resource.info.kind.toLowerCase()}/${name}`;
    objects.add(target);
    for (const part of ['status', 'scale']) if (own(resource.subresources, part)) objects.add(`${target}/${part}`);
    collections.add(resource.info.name);
  }
  return { objects: [...objects], collections: [...collections] };
}

export const verbOf = (step: JsonObject) => VERBS.find((verb) => step[verb] !== undefined);

const SCALE = map('object', { spec: map('object', { replicas: scalar('int32') }) });

/** The shape of a step's `body` or `set`. */
export function payloadShape(cluster: ClusterState, step: JsonObject, key: 'body' | 'set'): Shape | undefined {
  const verb = verbOf(step);
  if (step.type === 'json') return JSON_PATCH;
  const { resource, subresource } = (verb && targetIn(cluster, step[verb])) ?? {};
  const object = subresource === 'scale' ? SCALE : resource && shapeOfSchema(resource.schema);
  const body = verb === 'delete' ? DELETE_OPTIONS : object;
  return body && key === 'set' ? shapeOfPaths(body) : body;
}

/** Reads the part of JSON Schema that the format's own schema uses. */
function formatShape(outline: Outline, schema: JsonObject): Shape {
  if (schema.$ref) return stepShape(outline);
  const hint = textOf(schema.description);
  const choices = [schema, ...itemsOf(schema.anyOf).map(objectIn)];
  const parent = choices.find((choice) => choice.properties ?? choice.additionalProperties);
  const items = choices.find((choice) => choice.items)?.items;
  const values = choices.flatMap((choice) => itemsOf(choice.enum ?? choice.const)).map(textOf);
  if (schema.type === 'boolean') return flag(hint);
  return {
    form: schema.type === 'array' ? 'list' : parent || schema.type === 'object' ? 'map' : 'scalar',
    hint,
    values,
    keys: Object.keys(objectIn(parent?.properties)),
    child(key) {
      const child =
        typeof key === 'number' ? items : (valueAt(parent?.properties, [key]) ?? parent?.additionalProperties);
      return isObject(child) ? formatShape(outline, child) : undefined;
    },
  };
}

function stepShape(outline: Outline): Shape {
  const shape = formatShape(outline, objectIn(valueAt(SCENARIO_SCHEMA, ['definitions', 'step'])));
  return withChildren(shape, (key, step) => {
    if (key === 'body' || key === 'set') return payloadShape(outline.cluster, objectIn(step), key);
    if (!VERBS.some((verb) => verb === key)) return undefined;
    const { objects, collections } = targetsIn(outline);
    return scalar(shape.child?.(key, step)?.hint ?? '', [...objects, ...collections]);
  });
}

export function scenarioShape(outline: Outline, document: Json): Shape {
  if (objectIn(document).kind !== undefined) return manifestShape(outline.cluster, document);
  return withChildren(formatShape(outline, objectIn(SCENARIO_SCHEMA.else)), (key) =>
    key === 'given'
      ? list('The objects that exist at the start.', (item) => manifestShape(outline.cluster, item))
      : undefined,
  );
}
