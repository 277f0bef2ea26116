// Compares an answer of the fake with the cluster's, and learns from them which values stand for which.
import { formatFieldPath } from '../json/field-path.ts';
import { equal, isObject, type Json, type JsonObject, own } from '../json/json.ts';
import { objectIn, textIn } from '../json/loose.ts';
import { mapped, type Translation } from './translation.ts';

export interface Difference {
  /** Such as `data.count`. */
  readonly path: string;
  /** Absent where that side has no such field. Both are in the scenario's terms. */
  readonly fake?: Json;
  readonly real?: Json;
}

/** A place where at least one side has no more structure to follow. */
interface Leaf {
  readonly path: readonly (string | number)[];
  /** The name of its field, or of its list's. */
  readonly key: string;
  readonly fake: Json | undefined;
  readonly real: Json | undefined;
  /** The fake's object that holds the field. */
  readonly parent: JsonObject;
}

const SERVER_TIMES = /^((creation|deletion|expiration)Timestamp|time|timeAdded|last(Transition|Probe)Time)$/;
const PORTS = /^(nodePort|healthCheckNodePort)$/;
const VERSIONS_IN_MESSAGE = /(?<=resource ?version[^.]*?[ (])\d+/gi;
/** A patch that gives an undecodable object is refused with that whole object, uid, times and all. */
const QUOTED_OBJECT = /(?<=Invalid value: )"\{.*\}"(?=: )/s;
const GENERATED_SUFFIX = /[bcdfghj-np-tv-xz24-9]{5}$/;

const nameOf = (object: Json | undefined) => {
  const { namespace, name } = objectIn(objectIn(object).metadata);
  return [namespace, name];
};

/** Lists whose order follows the wall clock, generated names or Go's maps. */
const SORT_KEYS: Record<string, (item: JsonObject) => (Json | undefined)[]> = {
  managedFields: ({ operation, manager, subresource, apiVersion }) => [operation, manager, subresource, apiVersion],
  causes: ({ field, reason, message }) => [field, reason, message],
  items: nameOf,
  events: ({ object }) => nameOf(object),
};

function inStableOrder(items: Json[], key: string, inFakeTerms = (text: string) => text): Json[] {
  const fieldsOf = own(SORT_KEYS, key);
  if (!fieldsOf) return items;
  const rank = (item: Json) => inFakeTerms(fieldsOf(objectIn(item)).map(textIn).join(' '));
  return items.toSorted((a, b) => rank(a).localeCompare(rank(b)));
}

function leavesOf(translation: Translation, leaf: Leaf): Leaf[] {
  const { path, key, fake, real } = leaf;
  if (Array.isArray(fake) && Array.isArray(real)) {
    const [fakes, reals] = [inStableOrder(fake, key), inStableOrder(real, key, (text) => translation.fakeText(text))];
    return Array.from({ length: Math.max(fakes.length, reals.length) }, (_, index) =>
      leavesOf(translation, { ...leaf, path: [...path, index], fake: fakes[index], real: reals[index] }),
    ).flat();
  }
  if (!isObject(fake) || !isObject(real)) return [leaf];
  const reals = new Map(Object.entries(real).map(([name, value]) => [translation.fakeText(name), value]));
  return [...new Set([...Object.keys(fake), ...reals.keys()])].flatMap((name) =>
    leavesOf(translation, {
      path: [...path, name],
      key: name,
      fake: own(fake, name),
      real: reals.get(name),
      parent: fake,
    }),
  );
}

const isListVersion = ({ key, path, parent }: Leaf) =>
  key === 'resourceVersion' && path.at(-2) === 'metadata' && !parent.name;

/** A refusal's `details` name the object that would have been made. */
function isGeneratedName({ key, path, parent }: Leaf, fake: string, real: string): boolean {
  if (key !== 'name' || !(parent.generateName || path.at(-2) === 'details')) return false;
  return fake !== real && fake.replace(GENERATED_SUFFIX, '*') === real.replace(GENERATED_SUFFIX, '*');
}

function learn(translation: Translation, leaf: Leaf): void {
  const { key, path, fake, real } = leaf;
  if (typeof fake === 'number' && typeof real === 'number' && PORTS.test(key)) translation.field(key).offer(fake, real);
  if (typeof fake !== 'string' || typeof real !== 'string' || !fake || !real) return;
  const inMetadata = path.at(-2) === 'metadata';
  if (isListVersion(leaf)) translation.listVersions.set(fake, real);
  else if (key === 'resourceVersion' && inMetadata) translation.field(key).offer(fake, real);
  else if (SERVER_TIMES.test(key)) translation.field(key).set(fake, real);
  else if (key === 'continue' && inMetadata) translation.words.set(fake, real);
  else if (
    (key === 'uid' && (inMetadata || path.at(-2) === 'details')) ||
    (/^clusterIPs?$/.test(key) && fake !== 'None' && real !== 'None') ||
    isGeneratedName(leaf, fake, real)
  )
    translation.words.offer(fake, real);
}

/** The fake's own value, where the cluster's is as good. */
function inFakeTerms(translation: Translation, leaf: Leaf): Json | undefined {
  const { key, fake, real, parent } = leaf;
  if (real === undefined) return undefined;
  if (typeof real === 'number') {
    if (key === 'generation') return real + (translation.generationLeads.get(parent.uid) ?? 0);
    return PORTS.test(key) ? (translation.field(key).fake(real) ?? real) : real;
  }
  if (typeof real === 'string' && typeof fake === 'string') {
    if (isListVersion(leaf) || SERVER_TIMES.test(key)) return fake;
    if (key === 'resourceVersion')
      return translation.field(key).fake(real) ?? (leaf.path.at(-2) === 'metadata' ? 'a new version' : real);
    const masked = (text: string) => text.replace(QUOTED_OBJECT, '*').replace(VERSIONS_IN_MESSAGE, '*');
    if (key === 'message' && masked(translation.fakeText(real)) === masked(fake)) return fake;
  }
  return mapped(real, (scalar) => (typeof scalar === 'string' ? translation.fakeText(scalar) : scalar));
}

export function differences(translation: Translation, fake: Json, real: Json): Difference[] {
  const root: Leaf = { path: [], key: '', fake, real, parent: {} };
  for (const leaf of leavesOf(translation, root)) learn(translation, leaf);
  // What was just learnt may pair keys and items differently.
  return leavesOf(translation, root).flatMap((leaf) => {
    const translated = inFakeTerms(translation, leaf);
    return equal(leaf.fake, translated) ? [] : { path: formatFieldPath(leaf.path), fake: leaf.fake, real: translated };
  });
}
