// An applied custom resource is stored as it was merged. The nulls and empty values in its metadata, and in that of the
// resources that it embeds, go only when it is read. So applying `annotations: {}` gets a new version every time.
import { clone, equal, type JsonObject, own, setOwn } from '../../json/json.ts';
import type { KubeObject } from '../object.ts';
import type { Route } from '../routing/route.ts';

/** The server writes these over whatever was applied. */
const OVERWRITTEN = Object.fromEntries(
  ['namespace', 'selfLink', 'uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields'].map((key) => [
    key,
    undefined,
  ]),
);

function partOf(object: JsonObject, key: string) {
  const part = own(object, key);
  return key === 'metadata' ? { ...(part as JsonObject), ...OVERWRITTEN } : part;
}

/** Says whether what will be stored differs from what is read back. The draft gets the parts that `generation` follows. */
export function keepEmptyValues({ resource, subresource }: Route, draft: KubeObject, merged: JsonObject): boolean {
  const isStored = (key: string) => (subresource ? key === subresource : !resource.strategy.resets.includes(key));
  const differing = Object.keys(merged).filter(
    (key) => isStored(key) && !equal(partOf(merged, key), partOf(draft, key)),
  );
  for (const key of differing) if (key !== 'metadata') setOwn(draft, key, clone(merged[key]));
  return differing.length > 0;
}
