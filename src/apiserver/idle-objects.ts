// Starting objects that are stored, but that do not do here what their author most likely expects of them.
import { quote } from '../go/print.ts';
import { type Json, own } from '../json/json.ts';
import type { admissionregistration, apiregistration, core } from './generated/types.ts';
import type { KubeObject } from './object.ts';
import { textAt } from './paths.ts';
import { findKind, refOf } from './routing/catalog.ts';
import { itemsOf } from './seed.ts';
import { type ClusterState, getObject, listStored } from './store/cluster.ts';

/** What runs beside the server. */
export interface Surroundings {
  readonly hasQuotaController: boolean;
  /** Whether anyone but the administrator may send a request. */
  readonly hasUsers: boolean;
}

type Reason = (object: KubeObject, cluster: ClusterState, surroundings: Surroundings) => string | false | undefined;

const ADMISSION = 'admissionregistration.k8s.io';

const policyBindings = (cluster: ClusterState) =>
  listStored(cluster, ADMISSION, 'validatingadmissionpolicybindings').map(
    ({ object }) => object as admissionregistration.ValidatingAdmissionPolicyBinding,
  );

const withoutUsers: Reason = (_, __, { hasUsers }) =>
  !hasUsers && 'every client is the administrator. Give one a `user`';
const neverThrottled: Reason = () => 'requests are never queued or throttled';

/** Why an object has no effect, by its resource. */
const REASONS: Record<string, Reason> = {
  resourcequotas(object, _, { hasQuotaController }) {
    const { spec, status } = object as core.ResourceQuota;
    const isIdle = spec.hard && !status.hard && !hasQuotaController;
    return (
      isIdle &&
      'admission goes by its `status`, which the quota controller fills in. Turn on `workloads`, or give it `status.hard` and `status.used`'
    );
  },
  validatingadmissionpolicies: ({ metadata }, cluster) =>
    !policyBindings(cluster).some(({ spec }) => spec.policyName === metadata.name) && 'no binding names it',
  validatingadmissionpolicybindings(object, cluster) {
    const name = textAt(object, 'spec.policyName');
    const policy = getObject(cluster, {
      group: ADMISSION,
      resource: 'validatingadmissionpolicies',
      namespace: '',
      name,
    });
    return !policy && `there is no policy ${quote(name)}`;
  },
  rolebindings: withoutUsers,
  clusterrolebindings: withoutUsers,
  secrets: ({ type }) =>
    type === 'kubernetes.io/service-account-token' &&
    'no token is put into it, and none in it is accepted. Ask for one with a TokenRequest',
  apiservices: (object) =>
    (object as apiregistration.APIService).spec.service && 'no request is passed on to another server',
  flowschemas: neverThrottled,
  prioritylevelconfigurations: neverThrottled,
  servicecidrs: () => 'cluster IPs always come from 10.0.0.0/16',
  networkpolicies: () => 'pods have no network',
};

/** A sentence for each such manifest. `cluster` is the one that they were seeded into. */
export function idleObjectsIn(
  cluster: ClusterState,
  manifests: readonly Json[],
  surroundings: Surroundings,
): { index: number; message: string }[] {
  return manifests.flatMap((manifest, index) =>
    itemsOf(manifest).flatMap((item) => {
      const [kind, name] = [textAt(item, 'kind'), textAt(item, 'metadata.name')];
      const resource = findKind(cluster, textAt(item, 'apiVersion'), kind);
      if (!resource || resource.custom) return [];
      const stored = getObject(cluster, refOf(resource, textAt(item, 'metadata.namespace') || 'default', name));
      const reason = stored && own(REASONS, resource.info.name)?.(stored, cluster, surroundings);
      return reason ? { index, message: `${kind} ${quote(name)} has no effect: ${reason}.` } : [];
    }),
  );
}
