// What a test can do with a cluster whose workloads run.
import { expect, test } from 'vitest';
import { deployment, grant, testCluster } from '../support/hosts.ts';

const METRICS = '/apis/metrics.k8s.io/v1beta1';

async function running(replicas = 3, options = {}) {
  const cluster = testCluster({ workloads: true, seed: deployment('web', replicas), ...options });
  await cluster.settled();
  return cluster;
}

const setImage = (cluster, image) =>
  cluster.patch('deploy/web', { spec: { template: { spec: { containers: [{ name: 'web', image }] } } } });
const imagesIn = async (cluster) => (await cluster.list('pods')).map(({ spec }) => spec.containers[0].image).sort();
const statusOf = async (cluster) => (await cluster.get('deploy/web')).status;

test.for(['locked', 'unlocked', 'optimistic'])(
  'under %s, settled means that the pods are ready',
  async (concurrency) => {
    expect((await statusOf(await running(3, { concurrency }))).readyReplicas).toBe(3);
  },
);

test('paused controllers leave a rollout half done, one write at a time', async () => {
  const cluster = await running();
  cluster.controllers.pause();
  await setImage(cluster, 'web:2');
  await expect(cluster.settled()).rejects.toThrow('paused with work left');
  expect(await cluster.controllers.step()).toMatchObject({
    controller: 'deployment-controller',
    verb: 'create',
    resource: 'replicasets',
  });
  await cluster.controllers.stepUntil(async () => (await imagesIn(cluster)).includes('web:2'));
  expect(await imagesIn(cluster)).toEqual(['web:1', 'web:1', 'web:1', 'web:2']);

  cluster.controllers.resume();
  await expect.poll(() => imagesIn(cluster), { timeout: 4000 }).toEqual(['web:2', 'web:2', 'web:2']);
  await cluster.settled();
  expect(await cluster.controllers.step()).toBeUndefined();
  await expect(cluster.controllers.stepUntil(() => false)).rejects.toThrow('The condition never held');
});

test('a fate stalls a rollout until the clock passes its deadline, and removing it lets the rollout end', async () => {
  const cluster = await running();
  const progress = async () => (await statusOf(cluster)).conditions.find(({ type }) => type === 'Progressing').reason;
  const fate = cluster.setPodFate({ image: 'web:2' }, 'crash');
  await setImage(cluster, 'web:2');
  await cluster.advanceClock(500_000);
  expect(await progress()).toBe('ReplicaSetUpdated');
  await cluster.advanceClock(200_000);
  expect(await progress()).toBe('ProgressDeadlineExceeded');
  const restarts = (await cluster.list('pods')).map(({ status }) => status.containerStatuses[0].restartCount);
  expect(Math.max(...restarts)).toBeGreaterThan(3);

  fate.remove();
  await cluster.advanceClock(300_000);
  expect(await imagesIn(cluster)).toEqual(['web:2', 'web:2', 'web:2']);
});

test('fates can be given from the start, and need a kubelet', async () => {
  const cluster = await running(1, { podFates: [{ labels: { app: 'web' }, fate: 'unready' }] });
  expect(await statusOf(cluster)).toMatchObject({ replicas: 1, unavailableReplicas: 1 });
  expect(() => cluster.setPodFate({}, 'crashes')).toThrow('fate takes running, unready');
  expect(() => testCluster().setPodFate({}, 'crash')).toThrow('only with workloads');
});

test('the clock shows in what is stored', async () => {
  const cluster = testCluster();
  await cluster.advanceClock(86_400_000);
  const { metadata } = await cluster.create(deployment('web', 1));
  expect(Date.parse(metadata.creationTimestamp)).toBeGreaterThan(Date.now() + 86_000_000);
});

test('usage is served for pods and nodes', async () => {
  const cluster = await running(2);
  await cluster.setUsage('deploy/web', { cpu: '250m', memory: '64Mi' });
  const pods = await cluster.list(`${METRICS}/pods`, { labelSelector: 'app=web' });
  expect(pods.map(({ containers }) => containers)).toEqual(
    Array(2).fill([{ name: 'web', usage: { cpu: '250m', memory: '64Mi' } }]),
  );
  expect(await cluster.list(`${METRICS}/pods`, { labelSelector: 'app=db' })).toEqual([]);
  expect((await cluster.get(`${METRICS}/nodes/node-1`)).usage).toEqual({ cpu: '500m', memory: '128Mi' });
  await expect(cluster.setUsage('deploy/web', { cpu: 'lots' })).rejects.toThrow('quantities such as 200m');
  expect((await testCluster().fetch(METRICS)).status).toBe(404);
});

test('a usage that cannot be read gets a warning', async () => {
  const cluster = await running(1);
  const body = JSON.stringify({ spec: { template: { metadata: { annotations: { 'kuberace/usage': 'cpu: 1' } } } } });
  const headers = { 'content-type': 'application/merge-patch+json' };
  const response = await cluster.fetch('/apis/apps/v1/namespaces/default/deployments/web', {
    method: 'PATCH',
    headers,
    body,
  });
  expect(response.headers.get('warning')).toContain('annotations[kuberace/usage]');
});

test('whoever may view pods may see their usage', async () => {
  const cluster = await running(1);
  cluster.seed(grant('view', 'ann'));
  expect(await cluster.as({ user: 'ann' }).list(`${METRICS}/namespaces/default/pods`)).toHaveLength(1);
});

test('usage drives an autoscaler', async () => {
  const cluster = await running(1, { seed: deployment('web', 1, { resources: { requests: { cpu: '100m' } } }) });
  const spec = {
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    maxReplicas: 10,
    targetCPUUtilizationPercentage: 50,
  };
  await cluster.create({
    apiVersion: 'autoscaling/v1',
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'web' },
    spec,
  });
  await cluster.setUsage('deploy/web', { cpu: '200m' });
  await cluster.advanceClock(60_000);
  expect((await statusOf(cluster)).readyReplicas).toBe(4);
});

test('advancing the clock runs each Job that falls due on the way', async () => {
  const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'report', image: 'report' }] } };
  const spec = { schedule: '0 * * * *', successfulJobsHistoryLimit: 9, jobTemplate: { spec: { template } } };
  const cluster = await running(0, {
    seed: { apiVersion: 'batch/v1', kind: 'CronJob', metadata: { name: 'report' }, spec },
  });
  await cluster.advanceClock(5 * 3_600_000);
  // The real clock may pass an hour too.
  expect((await cluster.list('jobs')).length).toBeOneOf([5, 6]);
});
