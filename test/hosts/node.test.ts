import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { MAX_BODY_BYTES } from '../../src/apiserver/index.ts';
import { CONFIG_MAPS, configMap, testServer } from '../support/hosts.ts';

/** Unlike `fetch`, it sends any header. */
async function send(url, headers, method = 'GET', body?) {
  const [response] = await once(request(url, { method, headers, agent: false }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await json(response).catch(() => undefined) };
}

describe('foreign requests', () => {
  test.for([
    [{ host: 'localhost:1' }, 200],
    [{ host: 'shop.example' }, 403],
    [{ host: 'localhost.shop.example' }, 403],
    [{ host: 'localhost:1', origin: 'http://localhost:1' }, 200],
    [{ origin: 'http://localhost:5173' }, 403],
    [{ origin: 'null' }, 403],
  ])('%j gets %i by default', async ([headers, status]) => {
    const { url } = await testServer();
    expect((await send(`${url}/version`, headers)).status).toBe(status);
  });

  test('an allowed host is answered, and an allowed origin gets CORS headers', async () => {
    const origin = 'http://localhost:5173';
    const { url } = await testServer({ allowHosts: ['Shop.example'], allowOrigins: [`${origin}/`] });
    expect((await send(`${url}/version`, { host: 'shop.example:80' })).status).toBe(200);
    const preflight = await send(
      url + CONFIG_MAPS,
      { origin, 'access-control-request-headers': 'content-type' },
      'OPTIONS',
    );
    expect(preflight.status).toBe(204);
    expect(preflight.headers).toMatchObject({
      'access-control-allow-origin': origin,
      'access-control-allow-headers': 'content-type',
    });
  });
});

describe('WebSocket', () => {
  const open = (url, path, options?) => new WebSocket(url.replace('http', 'ws') + path, options);

  test('each event is one message, and a dropped watch closes normally', async () => {
    const { url, cluster } = await testServer();
    const socket = open(url, `${CONFIG_MAPS}?watch=1`);
    await once(socket, 'open');
    const message = once(socket, 'message');
    await cluster.create(configMap('a'));
    expect(JSON.parse((await message)[0])).toMatchObject({ type: 'ADDED', object: { metadata: { name: 'a' } } });
    cluster.dropWatches();
    expect((await once(socket, 'close'))[0]).toBe(1000);
  });

  test('the handshake never echoes a token', async () => {
    const { url } = await testServer();
    const socket = open(url, `${CONFIG_MAPS}?watch=1`, [
      'base64url.bearer.authorization.k8s.io.eA',
      'base64.binary.k8s.io',
    ]);
    await once(socket, 'open');
    expect(socket.protocol).toBe('base64.binary.k8s.io');
    socket.close();
  });

  test('a refusal or a foreign origin fails the handshake', async () => {
    const { url } = await testServer();
    await expect(once(open(url, '/api/v1/widgets?watch=1'), 'open')).rejects.toThrow('404');
    const foreign = open(url, `${CONFIG_MAPS}?watch=1`, { origin: 'https://shop.example' });
    await expect(once(foreign, 'open')).rejects.toThrow('403');
  });
});

test('a body of 3 MiB is read, and a byte more gets 413', async () => {
  const { url } = await testServer();
  const post = (size) =>
    fetch(url + CONFIG_MAPS, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(configMap('a')).padEnd(size),
    });
  for (const size of [MAX_BODY_BYTES + 1, MAX_BODY_BYTES * 4]) {
    expect(await (await post(size)).json()).toMatchObject({
      code: 413,
      message: 'Request entity too large: limit is 3145728',
    });
  }
  expect((await post(MAX_BODY_BYTES)).status).toBe(201);
});

test('a body that arrives in pieces, long after its headers, is read whole', async () => {
  const { url } = await testServer();
  const sending = request(url + CONFIG_MAPS, { method: 'POST', headers: { expect: '100-continue' }, agent: false });
  await once(sending, 'continue');
  const body = JSON.stringify(configMap('a', { text: 'late' }));
  sending.write(body.slice(0, 10));
  await fetch(`${url}/version`);
  const [response] = await once(sending.end(body.slice(10)), 'response');
  expect((await json(response)).data).toEqual({ text: 'late' });
});

test('an offer to upgrade to HTTP/2 is ignored, and the body still arrives', async () => {
  const { url } = await testServer();
  const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'application/json' };
  const { body } = await send(url + CONFIG_MAPS, headers, 'POST', JSON.stringify(configMap('a', { text: 'é' })));
  expect(body.data).toEqual({ text: 'é' });
});

test.for(['plain', 'größe 色'])('a warning that quotes any text arrives as UTF-8, beside the data %s', async (text) => {
  const { url } = await testServer();
  const sent = JSON.stringify({ ...configMap('a', { text }), 色: 1 });
  const { headers, body } = await send(url + CONFIG_MAPS, { 'content-type': 'application/json' }, 'POST', sent);
  expect(Buffer.from(headers.warning, 'latin1').toString()).toBe('299 - "unknown field \\"色\\""');
  expect(body.data).toEqual({ text });
});
