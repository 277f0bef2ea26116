// The built-in kinds that controllers read, each with the type of its objects.
import type {
  apps,
  autoscalingV2,
  batch,
  core,
  discovery,
  policy,
  rbac,
  storage,
} from '../../apiserver/generated/types.ts';
import { type Change, type ObjectMeta, splitApiVersion } from '../../apiserver/index.ts';

/** An object of any kind, stored or yet to be created. */
export interface ApiObject {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata: ObjectMeta;
}

export interface Kind<T extends ApiObject = ApiObject> {
  readonly apiVersion: string;
  readonly kind: string;
  readonly group: string;
  readonly resource: string;
  /** Never set. It carries the type. */
  readonly sample?: T;
}

function kindOf<T extends ApiObject>(apiVersion: string, kind: string, resource = `${kind.toLowerCase()}s`): Kind<T> {
  return { apiVersion, kind, group: splitApiVersion(apiVersion).group, resource };
}

export const POD = kindOf<core.Pod>('v1', 'Pod');
export const NODE = kindOf<core.Node>('v1', 'Node');
export const NAMESPACE = kindOf<core.Namespace>('v1', 'Namespace');
export const EVENT = kindOf<core.Event>('v1', 'Event');
export const SERVICE = kindOf<core.Service>('v1', 'Service');
export const ENDPOINTS = kindOf<core.Endpoints>('v1', 'Endpoints', 'endpoints');
export const SERVICE_ACCOUNT = kindOf<core.ServiceAccount>('v1', 'ServiceAccount');
export const CONFIG_MAP = kindOf<core.ConfigMap>('v1', 'ConfigMap');
export const QUOTA = kindOf<core.ResourceQuota>('v1', 'ResourceQuota');
export const CLAIM = kindOf<core.PersistentVolumeClaim>('v1', 'PersistentVolumeClaim');
export const VOLUME = kindOf<core.PersistentVolume>('v1', 'PersistentVolume');
export const REPLICATION_CONTROLLER = kindOf<core.ReplicationController>('v1', 'ReplicationController');
export const DEPLOYMENT = kindOf<apps.Deployment>('apps/v1', 'Deployment');
export const REPLICA_SET = kindOf<apps.ReplicaSet>('apps/v1', 'ReplicaSet');
export const STATEFUL_SET = kindOf<apps.StatefulSet>('apps/v1', 'StatefulSet');
export const DAEMON_SET = kindOf<apps.DaemonSet>('apps/v1', 'DaemonSet');
export const REVISION = kindOf<apps.ControllerRevision>('apps/v1', 'ControllerRevision');
export const JOB = kindOf<batch.Job>('batch/v1', 'Job');
export const CRON_JOB = kindOf<batch.CronJob>('batch/v1', 'CronJob');
export const ENDPOINT_SLICE = kindOf<discovery.EndpointSlice>('discovery.k8s.io/v1', 'EndpointSlice');
export const BUDGET = kindOf<policy.PodDisruptionBudget>('policy/v1', 'PodDisruptionBudget');
export const STORAGE_CLASS = kindOf<storage.StorageClass>('storage.k8s.io/v1', 'StorageClass', 'storageclasses');
export const CLUSTER_ROLE = kindOf<rbac.ClusterRole>('rbac.authorization.k8s.io/v1', 'ClusterRole');
export const AUTOSCALER = kindOf<autoscalingV2.HorizontalPodAutoscaler>('autoscaling/v2', 'HorizontalPodAutoscaler');

/** What a new object of the kind starts with. */
export const typeOf = ({ apiVersion, kind }: Kind) => ({ apiVersion, kind });

export const isAbout = ({ ref }: Pick<Change, 'ref'>, { group, resource }: Kind) =>
  ref.resource === resource && ref.group === group;

/** The object after a change and, if there was one, before it. Nothing if the change is to another kind. */
export function versionsIn<T extends ApiObject>(change: Change, kind: Kind<T>): T[] {
  if (!isAbout(change, kind)) return [];
  const versions: ApiObject[] = change.previous ? [change.object, change.previous] : [change.object];
  return versions as T[];
}

export const nameOf = ({ metadata }: ApiObject) => metadata.name ?? '';

/** A key is `namespace/name`, or the name alone for a cluster-scoped object. */
export const keyIn = (namespace: string | undefined, name: string) => (namespace ? `${namespace}/${name}` : name);

export const keyOfObject = (object: ApiObject) => keyIn(object.metadata.namespace, nameOf(object));

export function splitKey(key: string): { namespace: string; name: string } {
  const slash = key.indexOf('/');
  return { namespace: key.slice(0, Math.max(slash, 0)), name: key.slice(slash + 1) };
}

/** As kubectl prints it: `pod/web`. */
export const labelOf = (object: ApiObject) => `${object.kind?.toLowerCase()}/${nameOf(object)}`;

export const isDeleting = ({ metadata }: ApiObject) => !!metadata.deletionTimestamp;

export const hasFinalizer = ({ metadata }: ApiObject, finalizer: string) => !!metadata.finalizers?.includes(finalizer);

export const controllerOf = ({ metadata }: ApiObject) => metadata.ownerReferences?.find(({ controller }) => controller);

export const referenceTo = ({ apiVersion, kind, metadata }: ApiObject): core.ObjectReference => ({
  apiVersion,
  kind,
  namespace: metadata.namespace,
  name: metadata.name,
  uid: metadata.uid,
});

/** Milliseconds since 1970, or 0 for a time that is not set. */
export const timeOf = (time: string | null | undefined) => (time ? Date.parse(time) : 0);

export const oldestFirst = (a: ApiObject, b: ApiObject) =>
  timeOf(a.metadata.creationTimestamp) - timeOf(b.metadata.creationTimestamp);
