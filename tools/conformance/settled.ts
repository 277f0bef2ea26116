// What a namespace holds once its controllers have come to rest, without hashes, random names or times.
import type { apps, batch, core, discovery, policy } from '../../src/apiserver/generated/types.ts';
import type { ObjectMeta } from '../../src/apiserver/index.ts';
import type { Json } from '../../src/json/json.ts';
import type { Target } from './targets.ts';

/** The namespace is at rest once it has looked the same for this long. */
const QUIET_MS = Number(process.env.QUIET_MS ?? 3000);
const POLL_MS = 500;
const LONGEST_MS = 60_000;

type Item = { metadata: ObjectMeta };
type Workload = apps.Deployment | apps.ReplicaSet | apps.StatefulSet | apps.DaemonSet;

const pick = <T extends object>(from: T, ...keys: (keyof T)[]) =>
  Object.fromEntries(keys.map((key) => [key, from[key]]));

const conditionsOf = ({ status }: { status: { conditions?: { type: string; status: string; reason?: string }[] } }) =>
  status.conditions?.map(({ type, status: value, reason = '' }) => `${type}=${value} ${reason}`.trim()).sort();

const imagesOf = ({ containers }: core.PodSpec) => containers?.map(({ image }) => image).join();

const annotationOf = ({ metadata }: Item, name: string) => metadata.annotations?.[`deployment.kubernetes.io/${name}`];

const workload = <T extends Workload>(object: T, ...counts: (keyof T['status'])[]) => ({
  want: 'replicas' in object.spec ? object.spec.replicas : undefined,
  observed: object.status.observedGeneration === object.metadata.generation,
  ...pick<T['status']>(object.status, ...counts),
  conditions: conditionsOf(object),
});

const DIGESTS: Record<string, (object: never) => object> = {
  '/apis/apps/v1/deployments': (object: apps.Deployment) => ({
    ...workload(object, 'replicas', 'updatedReplicas', 'readyReplicas', 'availableReplicas', 'unavailableReplicas'),
    generation: object.metadata.generation,
    revision: annotationOf(object, 'revision'),
    managers: object.metadata.managedFields
      ?.map(({ manager, operation, subresource = '' }) => `${manager} ${operation} ${subresource}`.trim())
      .sort(),
  }),
  '/apis/apps/v1/replicasets': (object: apps.ReplicaSet) => ({
    ...workload(object, 'replicas', 'readyReplicas', 'availableReplicas'),
    images: imagesOf(object.spec.template.spec),
    revision: annotationOf(object, 'revision'),
    history: annotationOf(object, 'revision-history'),
  }),
  '/apis/apps/v1/statefulsets': (object: apps.StatefulSet) => ({
    ...workload(object, 'replicas', 'readyReplicas', 'currentReplicas', 'updatedReplicas', 'availableReplicas'),
    rolledOut: object.status.currentRevision === object.status.updateRevision,
  }),
  '/apis/apps/v1/daemonsets': (object: apps.DaemonSet) =>
    workload(
      object,
      'desiredNumberScheduled',
      'currentNumberScheduled',
      'updatedNumberScheduled',
      'numberReady',
      'numberAvailable',
      'numberUnavailable',
    ),
  '/apis/apps/v1/controllerrevisions': ({ revision }: apps.ControllerRevision) => ({ revision }),
  '/apis/batch/v1/jobs': (object: batch.Job) => ({
    ...pick(object.status, 'active', 'ready', 'succeeded', 'failed', 'completedIndexes'),
    conditions: conditionsOf(object),
  }),
  '/api/v1/pods': ({ metadata, spec, status }: core.Pod) => ({
    images: imagesOf(spec),
    labels: Object.keys(metadata.labels ?? {})
      .sort()
      .join(),
    bound: !!spec.nodeName,
    phase: status.phase,
    ready: status.conditions?.find(({ type }) => type === 'Ready')?.status === 'True',
  }),
  '/api/v1/persistentvolumeclaims': () => ({}),
  '/api/v1/endpoints': ({ subsets = [] }: core.Endpoints) => ({
    subsets: subsets.map(({ addresses, notReadyAddresses, ports }) => ({
      ready: addresses?.length,
      unready: notReadyAddresses?.length,
      ports,
    })),
  }),
  '/apis/discovery.k8s.io/v1/endpointslices': ({ endpoints, ports }: discovery.EndpointSlice) => ({
    ready: (endpoints ?? []).map(({ conditions }) => conditions.ready).sort((a, b) => Number(a) - Number(b)),
    ports: ports ?? [],
  }),
  '/apis/policy/v1/poddisruptionbudgets': (object: policy.PodDisruptionBudget) => ({
    ...pick(object.status, 'currentHealthy', 'desiredHealthy', 'disruptionsAllowed', 'expectedPods'),
    conditions: conditionsOf(object),
  }),
  '/api/v1/resourcequotas': ({ status }: core.ResourceQuota) => status,
};

function identityOf({ metadata }: Item, resource: string) {
  const { name = '', generateName, ownerReferences, finalizers, deletionTimestamp, labels } = metadata;
  const isHashed = resource === 'controllerrevisions' || (resource === 'replicasets' && labels?.['pod-template-hash']);
  const isRandom = generateName && !labels?.['statefulset.kubernetes.io/pod-name'];
  return {
    name: isHashed || isRandom ? `${name.split('-')[0]}-*` : name,
    owners: ownerReferences?.map(({ kind, controller }) => kind + (controller ? '!' : '')).join(),
    finalizers: finalizers?.toSorted().join(),
    deleting: deletionTimestamp && true,
  };
}

/** As text, with each kind's objects in the order of theirs. */
async function digestOf(target: Target, namespace: string): Promise<string> {
  const lists = Object.entries(DIGESTS).map(async ([path, digest]) => {
    const resource = path.slice(path.lastIndexOf('/') + 1);
    const reply = await target.send({ method: 'GET', path: path.replace(/\w+$/, `namespaces/${namespace}/$&`) });
    const { items } = JSON.parse(reply.body) as { items: never[] };
    const rows = items.map((item) => JSON.stringify({ ...identityOf(item, resource), ...digest(item) })).sort();
    return rows.length > 0 ? [`"${resource}":[${rows.join()}]`] : [];
  });
  return `{${(await Promise.all(lists)).flat().join()}}`;
}

/** It counts time by the target's pauses, so it takes none against a server whose clock those move. */
export async function settled(target: Target, namespace: string): Promise<Json> {
  let last = await digestOf(target, namespace);
  for (let waited = 0, quiet = 0; quiet < QUIET_MS && waited < LONGEST_MS; waited += POLL_MS) {
    await target.pause(POLL_MS);
    const digest = await digestOf(target, namespace);
    quiet = digest === last ? quiet + POLL_MS : 0;
    last = digest;
  }
  return JSON.parse(last);
}
