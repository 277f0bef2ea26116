import https from 'node:https';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { hostOf } from '../../src/hosts/cluster/controls.ts';
import { scenarioOf } from '../../src/hosts/cluster/link.ts';
import { createCluster } from '../../src/hosts/index.ts';
import { mayCall } from '../../src/hosts/node/call-webhook.ts';
import { certificateFor } from '../../src/hosts/node/certificate.ts';
import { startServer } from '../../src/hosts/node/index.ts';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { answers } from '../scenario/support.ts';

const configMap = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
const NAME = 'check.example.com';

const configuration = (clientConfig, more = {}) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  metadata: { name: 'check' },
  webhooks: [
    {
      name: NAME,
      clientConfig,
      rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps'] }],
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
      ...more,
    },
  ],
});
const SERVICE = { service: { namespace: 'default', name: 'check' } };

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe("a test's function", () => {
  test('changes objects until it is removed', async () => {
    const cluster = createCluster();
    const patch = [{ op: 'add', path: '/data', value: { from: 'webhook' } }];
    const rule = cluster.webhook(NAME, () => ({ allowed: true, patch }), { for: 'configmaps' });
    expect((await cluster.create(configMap('a'))).data).toEqual({ from: 'webhook' });
    rule.remove();
    expect((await cluster.create(configMap('b'))).data).toBeUndefined();
  });

  test('may use the cluster meanwhile, and answer with a whole review', async () => {
    const cluster = createCluster({ seed: configuration(SERVICE) });
    cluster.webhook(NAME, async ({ request, ...review }) => {
      await cluster.create({ apiVersion: 'v1', kind: 'Secret', metadata: { name: request.name } });
      return { ...review, response: { uid: request.uid, allowed: false, status: { message: 'no', code: 403 } } };
    });
    await expect(cluster.create(configMap('a'))).rejects.toMatchObject({
      code: 403,
      message: `admission webhook "${NAME}" denied the request: no`,
    });
    expect(await cluster.list('secrets')).toHaveLength(1);
  });

  test('is in a link by its refusals, and by a note of what it changed', async () => {
    const cluster = createCluster();
    const patch = [{ op: 'add', path: '/data', value: { from: 'webhook' } }];
    cluster.webhook(NAME, ({ request }) => ({ allowed: request.name === 'a', patch }), { for: 'configmaps' });
    for (const name of ['a', 'b']) await cluster.create(configMap(name)).catch(() => undefined);
    const scenario = parseScenario(scenarioOf(hostOf(cluster)));
    expect(answers(runScenario(scenario).trace)).toEqual(['test create 201', 'test create 400']);
    expect(scenario.description).toContain(`what ${NAME} changed`);
  });

  test.each([
    ['is missing', undefined, `cluster.webhook('${NAME}', …)`],
    ['throws', () => Promise.reject(new Error('boom')), 'its function threw Error: boom'],
    ['forgets to return', () => undefined, 'its function returned no response'],
    ['never answers', () => new Promise(() => undefined), '?timeout=10s": context deadline exceeded'],
  ])('that %s fails the call', async (_, handler, reason) => {
    vi.useFakeTimers();
    const cluster = createCluster({ seed: configuration(SERVICE) });
    if (handler) cluster.webhook(NAME, handler as never);
    const refusal = cluster.create(configMap('a')).catch((error) => error);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(await refusal).toMatchObject({ code: 500, message: expect.stringContaining(reason) });
  });

  test.each([
    [{ for: 'pdos' }, 'pdos'],
    [{ for: 'pods/nothing' }, 'is not a resource'],
    [{ for: 'pods', operations: ['GET'] }, 'operations takes'],
    [{ type: 'mutating' }, 'for takes'],
  ])('with the options %j is refused', (options, reason) => {
    expect(() => createCluster().webhook(NAME, () => ({ allowed: true }), options as never)).toThrow(reason);
  });
});

describe('on a port', () => {
  /** Refuses every write, from loopback, under a certificate for `name`. */
  async function refusingServer(name) {
    const certificate = await certificateFor([name]);
    const server = https.createServer(certificate, (_, response) =>
      response.end(JSON.stringify({ response: { allowed: false, status: { message: 'reached' } } })),
    );
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    return { port: (server.address() as { port: number }).port, caBundle: btoa(certificate.cert) };
  }

  async function answerWith(clientConfig, options = {}, ...others) {
    const seed = [configuration(clientConfig, { admissionReviewVersions: ['v1beta1'] }), ...others];
    const { cluster, stop } = await startServer({ seed, ...options });
    onTestFinished(stop);
    return cluster.create(configMap('a')).catch(({ message }) => message);
  }

  /** Whatever host is asked for, only loopback is connected to. */
  function divertedRequests() {
    const { request } = https;
    const diverted = (options, answer) => request({ ...options, host: '127.0.0.1' }, answer);
    return vi.spyOn(https, 'request').mockImplementation(diverted as never);
  }

  test('a Service of type ExternalName can lead to localhost', async () => {
    const { port, caBundle } = await refusingServer('check.default.svc');
    const service = {
      ...configMap('check'),
      kind: 'Service',
      spec: { type: 'ExternalName', externalName: 'localhost' },
    };
    expect(await answerWith({ service: { ...SERVICE.service, port }, caBundle }, {}, service)).toContain('reached');
    expect(await answerWith({ ...SERVICE, caBundle })).toContain('service "check" not found');
  });

  test('a certificate must be trusted, and for the host', async () => {
    const { port, caBundle } = await refusingServer('localhost');
    expect(await answerWith({ url: `https://localhost:${port}`, caBundle })).toContain('reached');
    expect(await answerWith({ url: `https://localhost:${port}` })).toContain('self-signed certificate');
    expect(await answerWith({ url: `https://127.0.0.1:${port}`, caBundle })).toContain('does not match');
  });

  test('another host is called only once it is allowed', async () => {
    const requests = divertedRequests();
    const { port, caBundle } = await refusingServer('hook.invalid');
    const clientConfig = { url: `https://hook.invalid:${port}`, caBundle };
    expect(await answerWith(clientConfig)).toContain('Allow hook.invalid with the option allowWebhookHosts');
    expect(requests).not.toHaveBeenCalled();
    expect(await answerWith(clientConfig, { allowWebhookHosts: ['hook.invalid'] })).toContain('reached');
  });

  test('only loopback itself counts as loopback', () => {
    const hosts = [
      '127.8.0.1',
      '::1',
      'localhost',
      '0.0.0.0',
      '127.0.0.1.invalid',
      'localhost.invalid',
      '192.0.2.1',
      '',
    ];
    expect(hosts.filter((host) => mayCall(host, []))).toEqual(hosts.slice(0, 3));
  });
});
