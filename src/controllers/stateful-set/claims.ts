// The claims that a StatefulSet makes for each of its pods, and who owns them under its retention policy.
import type { apps, core, meta } from '../../apiserver/generated/types.ts';
import { equal } from '../../json/json.ts';
import { type ApiObject, CLAIM, keyIn, labelOf, nameOf, typeOf } from '../base/kinds.ts';
import { controlledBy } from '../base/ownership.ts';
import type { View } from '../base/view.ts';
import { create, normal, replaceInMetadata, warning, type Write } from '../base/writes.ts';

export function claimsFor(view: View, { metadata, spec }: apps.StatefulSet, podName: string) {
  return (spec.volumeClaimTemplates ?? []).map((template) => {
    const name = `${nameOf(template)}-${podName}`;
    return { name, template, claim: view.get(CLAIM, keyIn(metadata.namespace, name)) };
  });
}

/** The collector deletes a claim with its owner, so that is the pod when the set is scaled down past it. */
function ownerOfClaims(set: apps.StatefulSet, condemned?: core.Pod): meta.OwnerReference[] {
  const { whenDeleted, whenScaled } = set.spec.persistentVolumeClaimRetentionPolicy ?? {};
  if (condemned && whenScaled === 'Delete') return [controlledBy(condemned)];
  return whenDeleted === 'Delete' ? [controlledBy(set)] : [];
}

export function createClaims(view: View, set: apps.StatefulSet, podName: string): Write[] {
  return claimsFor(view, set, podName)
    .filter(({ claim }) => !claim)
    .map(({ name, template: { metadata, spec } }) => {
      const labels = { ...metadata.labels, ...set.spec.selector?.matchLabels };
      const claim = {
        ...typeOf(CLAIM),
        metadata: { ...metadata, name, namespace: set.metadata.namespace, labels, ownerReferences: ownerOfClaims(set) },
        spec,
      };
      const what = `create Claim ${name} Pod ${podName} in StatefulSet ${nameOf(set)}`;
      return {
        ...create(claim, `pod/${podName} needs a claim of its own.`),
        events: [normal(set, 'SuccessfulCreate', `${what} success`)],
        eventIfRefused: warning(set, 'FailedCreate', `${what.replace(' Pod', ' for Pod')} failed error: `),
      };
    });
}

export function applyRetention(view: View, set: apps.StatefulSet, pod: core.Pod, isCondemned: boolean): Write[] {
  const isTo = (owner: ApiObject) => (reference: meta.OwnerReference) => reference.uid === owner.metadata.uid;
  return claimsFor(view, set, nameOf(pod)).flatMap(({ claim }) => {
    const references = claim?.metadata.ownerReferences ?? [];
    const others = references.filter((reference) => !isTo(set)(reference) && !isTo(pod)(reference));
    const ownerReferences = [...others, ...ownerOfClaims(set, isCondemned ? pod : undefined)];
    if (!claim || others.some(({ controller }) => controller) || equal(ownerReferences, references)) return [];
    return [
      replaceInMetadata(
        claim,
        { ownerReferences },
        `${labelOf(claim)} follows the retention policy of ${labelOf(set)}.`,
      ),
    ];
  });
}
