// The ControllerRevisions in which a StatefulSet or a DaemonSet keeps the templates that it has had.
import type { apps, core } from '../../apiserver/generated/types.ts';
import { equal } from '../../json/json.ts';
import { hashedName, inKeyOrder, templateHash } from './hash.ts';
import { keyIn, labelOf, nameOf, referenceTo, REVISION, typeOf } from './kinds.ts';
import { claim, controlledBy } from './ownership.ts';
import type { View } from './view.ts';
import { create, remove, updateStatus, type Write } from './writes.ts';

type Owner = apps.StatefulSet | apps.DaemonSet;

export interface History {
  /** Oldest first. */
  readonly revisions: readonly apps.ControllerRevision[];
  /** The one that has the owner's template. */
  readonly latest: apps.ControllerRevision;
}

export function templateIn({ data }: apps.ControllerRevision): core.PodTemplateSpec | undefined {
  const { metadata, spec } = (data as { spec?: { template?: core.PodTemplateSpec } } | null)?.spec?.template ?? {};
  // Older releases wrote a null time into every template.
  return spec && { metadata: { ...metadata, creationTimestamp: undefined }, spec };
}

function newRevision(owner: Owner, hashLabel: string, hash: string, revision: number): apps.ControllerRevision {
  const { metadata, spec } = owner;
  return {
    ...typeOf(REVISION),
    metadata: {
      name: hashedName(nameOf(owner), hash),
      namespace: metadata.namespace,
      labels: { ...spec.template.metadata.labels, [hashLabel]: hash },
      annotations: metadata.annotations,
      ownerReferences: [controlledBy(owner)],
    },
    // `kubectl rollout undo` sends this as a patch, and compares it as text.
    data: inKeyOrder({ spec: { template: { ...spec.template, $patch: 'replace' } } }),
    revision,
  };
}

/**
 * The owner's history, or the writes that must come first. `inheritedHash` is what another cluster called the present
 * template. Keeping it leaves the pods that came from there up to date.
 */
export function historyOf(
  view: View,
  owner: Owner,
  hashLabel: string,
  inheritedHash: string | undefined,
): History | Write[] {
  const { owned, transfers } = claim(view, owner, REVISION, owner.spec.selector);
  if (transfers.length > 0) return transfers;
  const revisions = owned.sort((a, b) => Number(a.revision) - Number(b.revision));
  const { metadata, spec } = owner.spec.template;
  const template = { metadata: { ...metadata, creationTimestamp: undefined }, spec };
  const latest = revisions.findLast((revision) => equal(templateIn(revision), template));
  if (latest && latest === revisions.at(-1)) return { revisions, latest };

  const next = Number(revisions.at(-1)?.revision ?? 0) + 1;
  if (latest) {
    const note = `${labelOf(owner)} is back at the template of ${labelOf(latest)}.`;
    return [{ verb: 'patch', target: referenceTo(latest), body: { revision: next }, note }];
  }
  const { collisionCount = 0 } = owner.status;
  const hash = (revisions.length === 0 && !collisionCount && inheritedHash) || templateHash(template, collisionCount);
  const revision = newRevision(owner, hashLabel, hash, next);
  if (!view.get(REVISION, keyIn(owner.metadata.namespace, nameOf(revision))))
    return [create(revision, `${labelOf(owner)} records its template as revision ${next}.`)];
  const status = { ...owner.status, collisionCount: collisionCount + 1 };
  return updateStatus<Owner>(owner, status, `The name ${nameOf(revision)} is taken, so another is tried.`);
}

/** Deletes the oldest of the revisions that nothing uses, down to `limit`. */
export const pruneRevisions = (owner: Owner, unused: readonly apps.ControllerRevision[], limit: number) =>
  unused
    .slice(0, Math.max(0, unused.length - limit))
    .map((revision) => remove(revision, `${labelOf(revision)} is beyond the revision history of ${labelOf(owner)}.`));
