// Pod Security admission: a namespace's labels choose the standard that its pods are held to, or warned about.
import { equal } from '../../../../json/json.ts';
import type { core } from '../../../generated/types.ts';
import type { HasMetadata, ObjectMeta } from '../../../object.ts';
import type { Context } from '../../../strategy.ts';
import { violationsOf } from './standards.ts';

const ENFORCE = 'pod-security.kubernetes.io/enforce';
const WARN = 'pod-security.kubernetes.io/warn';

/** What the pod breaks of the standard that the mode sets in the namespace of `owner`. */
export function securityViolation(
  mode: 'enforce' | 'warn',
  pod: core.PodTemplateSpec,
  owner: ObjectMeta,
  context: Context,
): string | undefined {
  const { labels = {} } =
    context.get({ group: '', resource: 'namespaces', namespace: '', name: owner.namespace ?? '' })?.metadata ?? {};
  // What is enforced is warned about too, unless warnings have a level of their own.
  const key = mode === 'warn' && labels[WARN] ? WARN : ENFORCE;
  const level = labels[key];
  if (level !== 'baseline' && level !== 'restricted') return undefined;
  const version = labels[`${key}-version`] ?? 'latest';
  const violations = violationsOf(pod, level === 'restricted');
  return violations.length > 0 ? `PodSecurity "${level}:${version}": ${violations.join(', ')}` : undefined;
}

export function warnOnSecurity(pod: core.PodTemplateSpec, owner: ObjectMeta, context: Context): void {
  const violation = securityViolation('warn', pod, owner, context);
  if (violation) context.warn(`would violate ${violation}`);
}

/** A `finish` hook. A workload is never refused: only its pods are. */
export const warnOnInsecureTemplate =
  <T extends HasMetadata>(templateOf: (object: T) => core.PodTemplateSpec | undefined) =>
  (draft: T, old: T | undefined, context: Context): void => {
    const template = templateOf(draft);
    if (template && !(old && equal(template, templateOf(old)))) warnOnSecurity(template, draft.metadata, context);
  };
