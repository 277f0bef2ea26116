// Compares an answer of the fake with the cluster's, and learns from them which values stand for which.
import { formatFieldPath } from '../json/field-path.ts';
import type { Json } from '../json/json.ts';
import { type Allowances, disagreements, type FieldPair, isAllocatedPort, pairFields } from './comparison.ts';
import { mapped, type Translation } from './translation.ts';

export interface Difference {
  /** Such as `data.count`. */
  readonly path: string;
  /** Absent where that side has no such field. Both are in the scenario's terms. */
  readonly fake?: Json;
  readonly real?: Json;
}

const SERVER_TIMES = /^((creation|deletion|expiration)Timestamp|time|timeAdded|last(Transition|Probe)Time)$/;
const VERSIONS_IN_MESSAGE = /(?<=resource ?version[^.]*?[ (])\d+/gi;
/** A patch that gives an undecodable object is refused with that whole object, uid, times and all. */
const QUOTED_OBJECT = /(?<=Invalid value: )"\{.*\}"(?=: )/s;
const GENERATED_SUFFIX = /[bcdfghj-np-tv-xz24-9]{5}$/;

const isListVersion = ({ key, path, parent }: FieldPair) =>
  key === 'resourceVersion' && path.at(-2) === 'metadata' && !parent.name;

/** A refusal's `details` name the object that would have been made. */
function isGeneratedName({ key, path, parent }: FieldPair, fake: string, real: string): boolean {
  if (key !== 'name' || !(parent.generateName || path.at(-2) === 'details')) return false;
  return fake !== real && fake.replace(GENERATED_SUFFIX, '*') === real.replace(GENERATED_SUFFIX, '*');
}

function learn(translation: Translation, pair: FieldPair): void {
  const { key, path, fake, real } = pair;
  if (typeof fake === 'number' && typeof real === 'number' && isAllocatedPort(key))
    translation.field(key).offer(fake, real);
  if (typeof fake !== 'string' || typeof real !== 'string' || !fake || !real) return;
  const inMetadata = path.at(-2) === 'metadata';
  if (isListVersion(pair)) translation.listVersions.set(fake, real);
  else if (key === 'resourceVersion' && inMetadata) translation.field(key).offer(fake, real);
  else if (SERVER_TIMES.test(key)) translation.field(key).set(fake, real);
  else if (key === 'continue' && inMetadata) translation.words.set(fake, real);
  else if (
    (key === 'uid' && (inMetadata || path.at(-2) === 'details')) ||
    (/^clusterIPs?$/.test(key) && fake !== 'None' && real !== 'None') ||
    isGeneratedName(pair, fake, real)
  )
    translation.words.offer(fake, real);
}

/** The fake's own value, where the cluster's is as good. */
function inFakeTerms(translation: Translation, pair: FieldPair): Json | undefined {
  const { key, fake, real, parent } = pair;
  if (real === undefined) return undefined;
  if (typeof real === 'number') {
    if (key === 'generation') return real + (translation.generationLeads.get(parent.uid) ?? 0);
    return isAllocatedPort(key) ? (translation.field(key).fake(real) ?? real) : real;
  }
  if (typeof real === 'string' && typeof fake === 'string') {
    if (isListVersion(pair) || SERVER_TIMES.test(key)) return fake;
    if (key === 'resourceVersion')
      return translation.field(key).fake(real) ?? (pair.path.at(-2) === 'metadata' ? 'a new version' : real);
    const masked = (text: string) => text.replace(QUOTED_OBJECT, '*').replace(VERSIONS_IN_MESSAGE, '*');
    if (key === 'message' && masked(translation.fakeText(real)) === masked(fake)) return fake;
  }
  return mapped(real, (scalar) => (typeof scalar === 'string' ? translation.fakeText(scalar) : scalar));
}

export function differences(translation: Translation, fake: Json, real: Json): Difference[] {
  const allowances: Allowances = {
    isUnordered: () => true,
    fakeText: (text) => translation.fakeText(text),
    fakeValue: (pair) => inFakeTerms(translation, pair),
  };
  // What is learnt here may pair keys and items differently, so the answers are walked twice.
  for (const pair of pairFields(fake, real, allowances)) learn(translation, pair);
  return disagreements(fake, real, allowances).map((pair) => ({
    path: formatFieldPath(pair.path),
    fake: pair.fake,
    real: pair.real,
  }));
}
