// Stands in for a kubelet beside the real control plane: `tools/real-apiserver --workloads` runs it. It registers node-1
// and reports what each pod's `kuberace/pod` annotation says. It writes only what controllers read, and shares no code
// with the fake's kubelet, so that a fault there shows as a disagreement.
import { KubeConfig, Watch } from '@kubernetes/client-node';
import type { core } from '../../src/apiserver/generated/types.ts';
import { urlTarget } from './targets.ts';

const PHASES: Record<string, string> = { succeed: 'Succeeded', fail: 'Failed', 'pull-error': 'Pending' };

const server = urlTarget(process.env.APISERVER_URL ?? '', process.env.APISERVER_TOKEN);
const addresses = new Map<string | undefined, string>();

function send(method: string, path: string, body?: object) {
  const type = method === 'PATCH' ? 'application/strategic-merge-patch+json' : 'application/json';
  const headers = { 'user-agent': 'kubelet', 'content-type': type };
  return server.send({ method, path, headers, body: body && JSON.stringify(body) });
}

async function register(): Promise<void> {
  const room = { cpu: '1000', memory: '1000Gi', pods: '5000' };
  await send('POST', '/api/v1/nodes', {
    metadata: { name: 'node-1', labels: { 'kubernetes.io/hostname': 'node-1', 'kubernetes.io/os': 'linux' } },
    status: { capacity: room, allocatable: room, conditions: [{ type: 'Ready', status: 'True' }] },
  });
  await send('PATCH', '/api/v1/nodes/node-1', { spec: { taints: null } });
}

async function tend({ metadata, spec, status }: core.Pod): Promise<void> {
  const { namespace, name, uid, annotations, deletionTimestamp, deletionGracePeriodSeconds } = metadata;
  const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
  if (deletionGracePeriodSeconds) await send('DELETE', path, { gracePeriodSeconds: 0, preconditions: { uid } });
  if (deletionTimestamp) return;

  const fate = annotations?.['kuberace/pod'] ?? (spec.restartPolicy === 'Always' ? 'running' : 'succeed');
  const [phase, ready] = [PHASES[fate] ?? 'Running', fate === 'running' ? 'True' : 'False'];
  if (status.phase === phase && status.conditions?.find(({ type }) => type === 'Ready')?.status === ready) return;
  const podIP = addresses.get(uid) ?? `10.244.${(addresses.size >> 7) & 255}.${2 + (addresses.size & 127)}`;
  addresses.set(uid, podIP);
  const conditions = [{ type: 'Ready', status: ready, lastTransitionTime: new Date().toISOString() }];
  await send('PATCH', `${path}/status`, { metadata: { uid }, status: { phase, podIP, conditions } });
}

/** Each watch starts with all of the node's pods, so nothing is missed when the server ends one. */
function watchPods(): Promise<unknown> {
  const config = new KubeConfig();
  config.loadFromFile(process.env.KUBECONFIG ?? '');
  const onEvent = (type: string, pod: core.Pod) => void ((type === 'ADDED' || type === 'MODIFIED') && tend(pod));
  return new Promise((resolve) => {
    void new Watch(config).watch('/api/v1/pods', { fieldSelector: 'spec.nodeName=node-1' }, onEvent, resolve);
  });
}

await register();
for (;;) await watchPods();
