// Each host behind the same two things, so that one suite runs against all of them.
import { getResponse } from 'msw';
import { onTestFinished } from 'vitest';
import { createCluster } from '../../src/hosts/index.ts';
import { createHandlers } from '../../src/hosts/msw/index.ts';
import { startServer } from '../../src/hosts/node/index.ts';

export const CONFIG_MAPS = '/api/v1/namespaces/default/configmaps';

export const configMap = (name, data = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });

/** A cluster that stops with the test. */
export function testCluster(options?) {
  const cluster = createCluster(options);
  onTestFinished(cluster.stop);
  return cluster;
}

/** A server that stops with the test. */
export async function testServer(options?) {
  const server = await startServer(options);
  onTestFinished(server.stop);
  return server;
}

export const HOSTS = {
  async 'in process'(options?) {
    const cluster = testCluster(options);
    return { cluster, fetch: cluster.fetch, stop: cluster.stop };
  },
  async node(options?) {
    const { cluster, url, stop } = await testServer(options);
    return { cluster, fetch: (path, init?) => fetch(url + path, init), stop };
  },
  async msw(options?) {
    const cluster = testCluster(options);
    const handlers = createHandlers(cluster, { apiPrefix: '/k8s' });
    const fetch = (path, init?) => getResponse(handlers, new Request(`http://app.test/k8s${path}`, init));
    return { cluster, fetch, stop: cluster.stop };
  },
};

/** Sends JSON and reads JSON. */
export const caller = (fetch) => async (method, path, body?) => {
  const headers = { 'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json' };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
};

export async function* linesOf(response) {
  let rest = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop();
    yield* lines.filter(Boolean);
  }
}

/** The next event of a watch, or `undefined` at its end. */
export function eventsOf(response) {
  const lines = linesOf(response);
  return async () => {
    const { value } = await lines.next();
    return value && JSON.parse(value);
  };
}

export const deployment = (name, replicas, container = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name, image: `${name}:1`, ...container }] },
    },
  },
});

/** Gives one of the default roles, such as `view`, in the namespace `default`. */
export const grant = (role, name, kind = 'User') => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'RoleBinding',
  metadata: { name: `${name}-${role}` },
  roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: role },
  subjects: [{ kind, name }],
});
