// ResourceQuota admission: a write is charged to the `status.used` of each quota that counts it, or refused.
//
// It goes by `status.hard`, which the quota controller copies from the spec, and only that controller gives usage back.
import { nanosOf } from '../../../go/quantity.ts';
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import type { ResourceList } from '../../kinds/pod-spec/resource-list.ts';
import { lastingContainers } from '../../kinds/pod-spec/scope.ts';
import type { KubeObject, ObjectRef } from '../../object.ts';
import { type ClusterState, listStored, type Stored } from '../../store/cluster.ts';
import { type Admission, type AdmissionPlugin, isFor, refuse } from '../plugin.ts';
import { growth, plus } from './amounts.ts';
import { isInScope, isTerminating } from './scopes.ts';
import { namesCounting, usageOf } from './usage.ts';

type Quota = core.ResourceQuota;

/** The quotas of a namespace that count a resource. */
export const quotasCounting = (cluster: ClusterState, ref: ObjectRef): Stored[] =>
  ref.namespace
    ? listStored(cluster, '', 'resourcequotas', ref.namespace).filter(
        ({ object }) => namesCounting(ref, (object as Quota).status.hard).length > 0,
      )
    : [];

/** Besides a create, the few updates that can change what an object uses. */
function isCharged(admission: Admission, object: KubeObject): boolean {
  const { old, subresource } = admission;
  if (!old) return !subresource;
  if (isFor(admission, 'pods'))
    return subresource
      ? subresource === 'resize'
      : isTerminating(object as core.Pod) !== isTerminating(old as core.Pod);
  return isFor(admission, 'persistentvolumeclaims') || (isFor(admission, 'services') && !subresource);
}

/** Where a quota limits CPU or memory, each container has to say what it needs, unless the pod does. */
function unstatedResources({ spec }: core.Pod, names: readonly string[]): string[] {
  if (spec.resources?.requests ?? spec.resources?.limits) return [];
  return names.flatMap((name) => {
    const [, list = 'requests', resource] = /^(?:(requests|limits)\.)?(cpu|memory)$/.exec(name) ?? [];
    if (!resource) return [];
    const silent = lastingContainers(spec).filter(
      ({ resources }) => !resources[list as 'requests' | 'limits']?.[resource],
    );
    return silent.length > 0
      ? `${name} for: ${silent
          .map((container) => container.name)
          .sort()
          .join()}`
      : [];
  });
}

/** Why a quota cannot judge this object at all, if it cannot. */
function obstacleTo(
  admission: Admission,
  id: ObjectRef,
  { metadata, status }: Quota,
  object: KubeObject,
): string | undefined {
  const names = namesCounting(id, status.hard);
  const unstated = isFor(admission, 'pods') ? unstatedResources(object as core.Pod, names) : [];
  if (unstated.length > 0) return `failed quota: ${metadata.name}: must specify ${unstated.join('; ')}`;
  if (names.every((name) => own(status.used, name) !== undefined)) return undefined;
  return `status unknown for quota: ${metadata.name}, resources: ${names.join()}`;
}

/** The quota with the write's usage added, or why it does not fit. Gives nothing if the write uses no more of it. */
function charge(
  { old, cluster }: Admission,
  id: ObjectRef,
  quota: Quota,
  object: KubeObject,
): Quota | string | undefined {
  const { hard = {}, used = {} } = quota.status;
  const before = old && isInScope(quota, id, old) ? usageOf(id, old, cluster.now) : {};
  const requested = growth(before, usageOf(id, object, cluster.now));
  const names = namesCounting(id, hard).filter((name) => own(requested, name));
  if (names.length === 0) return undefined;
  const total = Object.fromEntries(names.map((name) => [name, plus(used[name], requested[name])]));
  const exceeded = names.filter((name) => nanosOf(total[name]) > nanosOf(hard[name]));
  if (exceeded.length === 0) return { ...quota, status: { hard, used: { ...used, ...total } } };
  const show = (amounts: ResourceList) => exceeded.map((name) => `${name}=${amounts[name]}`).join();
  return `exceeded quota: ${quota.metadata.name}, requested: ${show(requested)}, used: ${show(used)}, limited: ${show(hard)}`;
}

export const resourceQuota: AdmissionPlugin = {
  name: 'ResourceQuota',
  skipsSeeds: true,
  validate(admission, object) {
    if (!object || !isCharged(admission, object)) return;
    const { cluster, resource, namespace, context } = admission;
    const id = { group: resource.group, resource: resource.info.name, namespace, name: '' };
    const quotas = quotasCounting(cluster, id).filter((quota) => isInScope(quota.object as Quota, id, object));
    function deny(source: ObjectRef, why: string): never {
      context.note({ type: 'denial', by: 'ResourceQuota', source });
      throw refuse(admission, object, why);
    }
    for (const quota of quotas) {
      const obstacle = obstacleTo(admission, id, quota.object as Quota, object);
      if (obstacle) deny(quota.ref, obstacle);
    }
    const charges = quotas.flatMap(({ ref, object: quota }) => {
      const charged = charge(admission, id, quota as Quota, object);
      if (typeof charged === 'string') deny(ref, charged);
      return charged ? [{ ref, charged }] : [];
    });
    if (!admission.dryRun) for (const { ref, charged } of charges) context.storeStatus(ref, charged);
  },
};
