// Most updates leave a workload's pod spec alone, and many workloads have the same one. A draft that says what is
// already stored takes the stored part, so that what was worked out for that part is not worked out again.
import { equal, type Json, type JsonObject } from '../../json/json.ts';
import { rememberingObjects } from '../../json/remember.ts';
import type { KubeObject } from '../object.ts';
import { replaceAt, valueAt } from '../paths.ts';
import type { Resource } from '../resource.ts';
import { wasSentAnEmpty } from '../schema/decode.ts';
import type { Strategy } from '../strategy.ts';

const RECENT = 4;

/** The newest first. */
const recentParts = rememberingObjects<Strategy, Json[]>(() => []);

/** The object's shared part, if that is one from the store. */
export function storedPartOf({ strategy: { sharedPart } }: Resource, object: JsonObject | undefined): Json | undefined {
  const part = sharedPart && valueAt(object, sharedPart);
  return part && Object.isFrozen(part) ? part : undefined;
}

/** Lets later drafts take the part of an object that has been stored. */
export function offerPart(resource: Resource, stored: KubeObject): void {
  const part = storedPartOf(resource, stored);
  const recent = part && recentParts(resource.strategy);
  if (recent && !recent.includes(part) && recent.unshift(part) > RECENT) recent.pop();
}

/** A part that was sent with an empty list or map in it looks the same, but ownership counts it as a change. */
export function takeStoredPart(resource: Resource, draft: KubeObject, live: KubeObject | undefined): void {
  const { strategy } = resource;
  if (!strategy.sharedPart) return;
  const sent = valueAt(draft, strategy.sharedPart);
  if (!sent || wasSentAnEmpty(sent)) return;
  const own = storedPartOf(resource, live);
  const stored = equal(sent, own) ? own : recentParts(strategy).find((part) => part !== own && equal(sent, part));
  if (stored) replaceAt(draft, strategy.sharedPart, stored);
}
