// /openapi/v2 as JSON, which editors such as Headlamp's read: the version 3 document, in Swagger's terms.
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { valueAt } from '../paths.ts';

function inSwagger(schema: JsonObject): JsonObject {
  const {
    $ref,
    allOf,
    oneOf,
    anyOf,
    not: _not,
    nullable: _nullable,
    properties,
    items,
    additionalProperties,
    ...rest
  } = schema;
  // Swagger allows traits beside a reference. It has no alternatives, so a value of either type is called a string.
  const reference = $ref ?? valueAt(Array.isArray(allOf) ? allOf[0] : undefined, '$ref');
  const child = (value: Json | undefined) => (isObject(value) ? inSwagger(value) : value);
  return {
    $ref: typeof reference === 'string' ? reference.replace('#/components/schemas/', '#/definitions/') : undefined,
    type: oneOf || anyOf ? 'string' : undefined,
    ...rest,
    properties: isObject(properties) ? mapValues(properties, child) : undefined,
    items: child(items),
    additionalProperties: child(additionalProperties),
  };
}

const mapValues = (object: JsonObject, change: (value: JsonObject) => Json | undefined): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value as JsonObject)]));

function operationInSwagger({ parameters, requestBody, responses, ...extensions }: JsonObject): JsonObject {
  const schemaIn = (content: Json | undefined) => {
    const [first] = Object.values(content ?? {}) as { schema: JsonObject }[];
    return first && inSwagger(first.schema);
  };
  const sent = valueAt(requestBody, 'content');
  const inQuery = (parameters as JsonObject[]).map(({ name }) => ({ name, in: 'query', type: 'string' }));
  return {
    consumes: sent ? Object.keys(sent) : undefined,
    parameters: sent ? [{ name: 'body', in: 'body', required: true, schema: schemaIn(sent) }, ...inQuery] : inQuery,
    responses: { 200: { description: 'OK', schema: schemaIn(valueAt(responses, '200.content')) } },
    ...extensions,
  };
}

export const toSwagger = ({ info, paths, components }: JsonObject): JsonObject => ({
  swagger: '2.0',
  info,
  paths: mapValues(paths as JsonObject, (operations) => mapValues(operations, operationInSwagger)),
  definitions: mapValues(valueAt(components, 'schemas') as JsonObject, inSwagger),
});
