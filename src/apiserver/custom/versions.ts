// How a custom resource goes between the version of a request and the one that it is stored in.
import { compareStrings } from '../../go/print.ts';
import { freeze } from '../../json/json.ts';
import type { Caller } from '../call-out.ts';
import { type KubeObject, splitApiVersion } from '../object.ts';
import type { Resource } from '../resource.ts';
import { unclassified } from '../status.ts';
import { convertByWebhook } from './conversion-webhook.ts';
import { applyDefaults, dropNulls } from './schema/defaults.ts';
import { type Definition, schemaOf, type Version } from './schema/props.ts';
import { prune } from './schema/prune.ts';

/** Less the fields that a version's schema lacks. */
function inVersion(object: KubeObject, group: string, version: Version): KubeObject {
  const converted = prune(schemaOf(version), { ...object, apiVersion: `${group}/${version.name}` }, true) as KubeObject;
  dropNulls(schemaOf(version), converted);
  return converted;
}

/** A stored object is read through today's schema, so it gains defaults and loses fields without being written. */
function readStored({ spec }: Definition, stored: KubeObject): KubeObject {
  const storedIn = spec.versions?.find(({ name }) => name === splitApiVersion(stored.apiVersion).version);
  if (!storedIn) throw unclassified(`request to convert CR from an invalid group/version: ${stored.apiVersion}`);
  const schema = schemaOf(storedIn);
  const object = prune(schema, { ...stored, metadata: {} }, true) as KubeObject;
  dropNulls(schema, object);
  applyDefaults(schema, object);
  const metadata = Object.entries(stored.metadata).sort(([a], [b]) => compareStrings(a, b));
  return { ...object, metadata: Object.fromEntries(metadata) };
}

/** Gives objects in another version, in the same order. */
type Convert = (objects: KubeObject[], to: Version) => KubeObject[];

function conversions(definition: Definition, version: Version, convert: Convert) {
  const { group, versions } = definition.spec;
  const storage = versions?.find((one) => one.storage) ?? version;
  const isIn = (object: KubeObject, { name }: Version) => object.apiVersion === `${group}/${name}`;
  const convertOne = (object: KubeObject, to: Version) =>
    isIn(object, to) ? object : (convert([object], to)[0] ?? object);
  const read = new WeakMap<KubeObject, KubeObject>();

  function readAhead(stored: readonly KubeObject[]): void {
    const others = stored.filter((one) => !read.has(one) && !isIn(one, version));
    const decoded = others.map((one) => readStored(definition, one));
    if (others.length > 0) convert(decoded, version).forEach((object, i) => read.set(others[i]!, freeze(object)));
  }
  function fromStored(stored: KubeObject): KubeObject {
    if (!read.has(stored)) read.set(stored, freeze(convertOne(readStored(definition, stored), version)));
    return read.get(stored)!;
  }
  return { readAhead, fromStored, toStored: (object: KubeObject) => convertOne(object, storage) };
}

/** With no webhook, another version of an object is the same fields. With one, only a caller can convert. */
export function withConversions(
  resource: Omit<Resource, 'toStored' | 'fromStored'>,
  definition: Definition,
  version: Version,
): Resource {
  const { group, conversion } = definition.spec;
  const relabel: Convert = (objects, to) => objects.map((object) => inVersion(object, group, to));
  const usesWebhook = conversion?.strategy === 'Webhook';
  const { toStored, fromStored } = conversions(definition, version, usesWebhook ? (objects) => objects : relabel);
  function withCaller(caller: Caller): Resource {
    const convert: Convert = (objects, to) =>
      relabel(convertByWebhook(definition, objects, `${group}/${to.name}`, caller), to);
    return { ...resource, ...conversions(definition, version, convert) };
  }
  return { ...resource, toStored, fromStored, withCaller: usesWebhook ? withCaller : undefined };
}
