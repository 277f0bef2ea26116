// ServiceAccount admission: a new pod runs as an account that exists, and is given a volume with that account's token.
// A cluster without workload controllers has no default accounts, so it goes without, as envtest does.
import { quote } from '../../../go/print.ts';
import { clone } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { MIRROR } from '../../kinds/pod-spec/annotations.ts';
import { lastingContainers } from '../../kinds/pod-spec/scope.ts';
import { generatedName, randomSequence } from '../../random.ts';
import { type Admission, kindPlugin, refuse } from '../plugin.ts';

const MOUNT_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';
const VOLUME_PREFIX = 'kube-api-access-';

const tokenProjection = (): core.ProjectedVolumeSource => ({
  defaultMode: 0o644,
  sources: [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    {
      downwardAPI: { items: [{ path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } }] },
    },
  ],
});

function mountToken({ metadata, spec }: core.Pod): void {
  const existing = spec.volumes?.find(({ name }) => name.startsWith(VOLUME_PREFIX));
  // The suffix follows from the pod's name, so that the order of writes does not show in it.
  const name =
    existing?.name ?? generatedName(VOLUME_PREFIX, randomSequence(0, 0, metadata.name ?? metadata.generateName ?? ''));
  const lacking = lastingContainers(spec).filter(
    ({ volumeMounts }) => !volumeMounts?.some(({ mountPath }) => mountPath === MOUNT_PATH),
  );
  for (const container of lacking)
    container.volumeMounts = [...(container.volumeMounts ?? []), { name, readOnly: true, mountPath: MOUNT_PATH }];
  if (!existing && lacking.length > 0) spec.volumes = [...(spec.volumes ?? []), { name, projected: tokenProjection() }];
}

function accountOf(pod: core.Pod, admission: Admission): core.ServiceAccount {
  const { namespace, context } = admission;
  const { serviceAccountName: name = '' } = pod.spec;
  const account = context.get<core.ServiceAccount>({ group: '', resource: 'serviceaccounts', namespace, name });
  if (account) return account;
  throw refuse(
    admission,
    pod,
    `error looking up service account ${namespace}/${name}: serviceaccount ${quote(name)} not found`,
  );
}

/** A kubelet's copy of a static pod runs as nobody. */
const isAdmitted = ({ metadata }: core.Pod, { old, cluster }: Admission) =>
  cluster.settings.workloads && !old && metadata.annotations?.[MIRROR] === undefined;

export const serviceAccount = kindPlugin<core.Pod>({
  name: 'ServiceAccount',
  skipsSeeds: true,
  resources: ['pods'],
  mutate(draft, _, admission) {
    if (!isAdmitted(draft, admission)) return;
    const { spec } = draft;
    spec.serviceAccount = spec.serviceAccountName ??= 'default';
    const account = accountOf(draft, admission);
    if (spec.automountServiceAccountToken ?? account.automountServiceAccountToken ?? true) mountToken(draft);
    spec.imagePullSecrets ??= clone(account.imagePullSecrets);
  },
  validate(pod, _, admission) {
    if (isAdmitted(pod, admission)) accountOf(pod, admission);
  },
});
