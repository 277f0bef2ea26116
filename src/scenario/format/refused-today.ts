import { bootstrap, findKind, mergePatch, SeedError, seedObjects } from '../../apiserver/index.ts';
import type { JsonObject } from '../../json/json.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { LIMITS } from '../../text/limits.ts';
import type { Place } from './place.ts';
import type { Scenario } from './scenario.ts';

const isClass = ({ kind }: JsonObject) => kind === 'PriorityClass' || kind === 'RuntimeClass';

/**
 * An object that was saved from a cluster, and so has a uid, may be older than a rule. It is taken as it is, as a real
 * server would keep it. This names each one that could not be created today.
 */
export function refusedToday(manifests: readonly Place[]): Scenario['warnings'] {
  const saved = manifests.filter((place) => objectIn(place.fields().metadata).uid);
  if (saved.length === 0) return [];
  const classes = manifests.map((place) => place.fields()).filter(isClass);
  const cluster = seedObjects(bootstrap(), classes);
  const warnings = saved.flatMap((place) => {
    const manifest = place.fields();
    if (!findKind(cluster, textIn(manifest.apiVersion), textIn(manifest.kind))) return [];
    try {
      seedObjects(cluster, [mergePatch(manifest, { metadata: { uid: null } })]);
      return [];
    } catch (error) {
      if (!(error instanceof SeedError)) throw error;
      if (error.status?.reason !== 'Invalid') return [];
      const field = error.status.details?.causes?.[0]?.field?.match(/[^.[\]]+/g) ?? [];
      const message = `Today's server would refuse to create this starting object. It is kept because it has a uid, as an older server may have stored it. ${error.message}`;
      return [{ message, path: [...place.path, ...field] }];
    }
  });
  return warnings.slice(0, LIMITS.checks);
}
