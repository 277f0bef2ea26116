// Pod Security admission: a namespace's labels choose the standard that its pods are held to, or warned about.
import { equal } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { allContainers } from '../../kinds/pod-spec/scope.ts';
import type { KubeObject, ObjectMeta } from '../../object.ts';
import { valueAt } from '../../paths.ts';
import type { Context } from '../../strategy.ts';
import { type Admission, kindPlugin, refuse } from '../plugin.ts';
import { violationsOf } from './standards.ts';

const ENFORCE = 'pod-security.kubernetes.io/enforce';
const WARN = 'pod-security.kubernetes.io/warn';

/** What the pod breaks of the standard that the mode sets in the namespace of `owner`. */
function securityViolation(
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

function warnOnSecurity(pod: core.PodTemplateSpec, owner: ObjectMeta, context: Context): void {
  const violation = securityViolation('warn', pod, owner, context);
  if (violation) context.warn(`would violate ${violation}`);
}

/** Where each kind of workload has its pod template. */
const TEMPLATES: Record<string, string> = {
  cronjobs: 'spec.jobTemplate.spec.template',
  daemonsets: 'spec.template',
  deployments: 'spec.template',
  jobs: 'spec.template',
  podtemplates: 'template',
  replicasets: 'spec.template',
  replicationcontrollers: 'spec.template',
  statefulsets: 'spec.template',
};

const imagesOf = ({ spec }: core.Pod) => allContainers(spec).map(({ image }) => image);

function enforce(pod: core.Pod, old: core.Pod | undefined, admission: Admission): void {
  if (old && equal(imagesOf(pod), imagesOf(old))) return;
  const violation = securityViolation('enforce', pod, pod.metadata, admission.context);
  if (violation) throw refuse(admission, pod, `violates ${violation}`);
  warnOnSecurity(pod, pod.metadata, admission.context);
}

/** A workload is never refused: only its pods are. */
export const podSecurity = kindPlugin<KubeObject>({
  name: 'PodSecurity',
  resources: ['pods', ...Object.keys(TEMPLATES)],
  validate(object, old, admission) {
    const path = TEMPLATES[admission.resource.info.name];
    if (!path) return enforce(object as core.Pod, old as core.Pod | undefined, admission);
    const template = valueAt(object, path) as core.PodTemplateSpec | undefined;
    if (template && !equal(template, valueAt(old, path))) warnOnSecurity(template, object.metadata, admission.context);
  },
});
