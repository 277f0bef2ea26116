// What a replay sends to a server on this machine, for each way in which a kubeconfig names a user.
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cleanUp } from '../../src/replay/clean-up.ts';
import { connect } from '../../src/replay/connection.ts';
import { readKubeconfig } from '../../src/replay/kubeconfig.ts';
import { scratch } from '../support/cli.ts';

function kubeconfigIn(files, server, user) {
  const config = {
    'current-context': 'c',
    clusters: [{ name: 'c', cluster: { server } }],
    users: [{ name: 'u', user }],
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
  };
  const folder = scratch({ ...files, config: JSON.stringify(config) });
  for (const name of Object.keys(files)) chmodSync(join(folder, name), 0o700);
  return join(folder, 'config');
}

/** `answer` gives a status and a body. By default the body is the request's headers. */
async function connected({ user = {}, files = {}, answer = (request) => [200, request.headersDistinct] }) {
  const server = createServer((request, response) => {
    const [status, body] = answer(request);
    response.writeHead(status, { 'retry-after': '0', connection: 'close' }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  await once(server, 'listening');
  return connect(kubeconfigIn(files, `http://127.0.0.1:${server.address().port}`, user));
}

test('plain HTTP, a token file beside the kubeconfig, and impersonated groups', async () => {
  const user = { tokenFile: 'token', as: 'alice', 'as-groups': ['a', 'b'], 'as-user-extra': { 'x.io/y': ['z'] } };
  const connection = await connected({ user, files: { token: 'abc\n' } });
  expect((await connection.call('GET', '/api')).body).toMatchObject({
    authorization: ['Bearer abc'],
    'impersonate-user': ['alice'],
    'impersonate-group': ['a', 'b'],
    'impersonate-extra-x.io%2fy': ['z'],
  });
});

test('no credential is set up for plain HTTP to another machine', async () => {
  const { options } = await readKubeconfig(kubeconfigIn({}, 'http://cluster.example', { token: 'abc' }));
  expect(options.headers).toEqual({});
});

test('a relative command is found beside the kubeconfig, and is told what is asked of it', async () => {
  const login = `#!/bin/sh\nprintf '{"status": {"token": "%s"}}' "$(printf %s "$KUBERNETES_EXEC_INFO" | base64 | tr -d '\\n')"`;
  const exec = {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: './login',
    interactiveMode: 'Never',
    provideClusterInfo: true,
  };
  const connection = await connected({ user: { exec }, files: { login } });
  const [authorization] = (await connection.call('GET', '/api')).body.authorization;
  expect(JSON.parse(atob(authorization.slice('Bearer '.length)))).toEqual({
    kind: 'ExecCredential',
    apiVersion: exec.apiVersion,
    spec: { interactive: false, cluster: { server: connection.server } },
  });
  await expect(connected({ user: { exec } })).rejects.toThrow('its command ./login cannot be run');
});

test("a 429 is waited out, unless it is a budget's refusal or never ends", async () => {
  const statuses = [429, 429, 200];
  const budget = { message: "Cannot evict pod as it would violate the pod's disruption budget." };
  const answers = {
    '/slow': () => [statuses.shift(), {}],
    '/eviction': () => [429, budget],
    '/stuck': () => [429, {}],
  };
  const connection = await connected({ answer: ({ url }) => answers[url]() });
  expect((await connection.call('GET', '/slow')).status).toBe(200);
  expect((await connection.call('POST', '/eviction', {})).status).toBe(429);
  await expect(connection.call('GET', '/stuck')).rejects.toThrow('too busy');
});

test('a namespace whose contents may not be listed is waited for, and never finalized', async () => {
  const path = '/api/v1/namespaces/scratch';
  const methods = new Set();
  let reads = 0;
  function answer({ url, method }) {
    methods.add(method);
    if (url === '/apis') return [200, { groups: [] }];
    if (url === '/api/v1')
      return [200, { resources: [{ name: 'secrets', namespaced: true, verbs: ['list', 'delete'] }] }];
    if (url !== path) return [403, { message: 'forbidden' }];
    return ++reads > 5 ? [404, {}] : [200, { metadata: { uid: 'u', deletionTimestamp: 'now' } }];
  }
  const left = await cleanUp(
    { connection: await connected({ answer }), isOwnFinalizer: () => false },
    new Map([[path, 'u']]),
  );
  expect([left, [...methods]]).toEqual([[], ['GET']]);
});
