// Whatever a client sends, and however it leaves, the server goes on. A crash would fail the file.
import { once } from 'node:events';
import { connect } from 'node:net';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONFIG_MAPS, testServer } from '../support/hosts.ts';
import { allowLeak } from '../support/leaks.ts';

// The handle of a client's socket that was reset never says that it has closed.
allowLeak('socket', /at open /);

const head = (line, ...headers) => [`${line} HTTP/1.1`, 'host: localhost', ...headers, '', ''].join('\r\n');
const SOCKET = ['connection: upgrade', 'upgrade: websocket', 'sec-websocket-version: 13'];
const KEY = `sec-websocket-key: ${btoa('0123456789abcdef')}`;

const SENT = {
  get: head('GET /version'),
  watch: head(`GET ${CONFIG_MAPS}?watch=1`),
  socket: head(`GET ${CONFIG_MAPS}?watch=1`, ...SOCKET, KEY),
  keyless: head(`GET ${CONFIG_MAPS}?watch=1`, ...SOCKET),
  refused: head('GET /api/v1/widgets', ...SOCKET, KEY, 'origin: http://shop.example'),
  http2: head('GET /version', 'connection: upgrade', 'upgrade: h2c'),
  unfinished: `${head(`POST ${CONFIG_MAPS}`, 'content-length: 999')}{`,
  expectation: head(`POST ${CONFIG_MAPS}`, 'expect: nothing'),
  tunnel: head('CONNECT localhost:1'),
  escape: head('GET /api/v1/%zz/%0d%0a'),
  noise: '\x82\xff\x00 nonsense\r\n\r\n',
};

async function open(url) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  await once(socket, 'connect');
  return socket;
}

test.for([
  [
    ['get', 'socket'],
    [200, 101],
  ],
  [
    ['get', 'get', 'refused'],
    [200, 200, 403],
  ],
  [
    ['get', ...Array(15).fill('http2'), 'socket'],
    [...Array(16).fill(200), 101],
  ],
])('%j sent together are answered in order', async ([names, statuses]) => {
  const socket = await open((await testServer()).url);
  let received = '';
  socket.on('data', (chunk) => (received += chunk)).write(names.map((name) => SENT[name]).join(''));
  await expect.poll(() => received.match(/(?<=HTTP\/1.1 )\d+/g)?.map(Number), { timeout: 4000 }).toEqual(statuses);
  socket.destroy();
});

test('no sequence of requests on one connection stops the server', async () => {
  const { url } = await testServer();
  const requests = fc.array(fc.constantFrom(...Object.values(SENT)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(
    requests,
    fc.constantFrom('end', 'destroy', 'resetAndDestroy'),
    async (sent, leave) => {
      const socket = await open(url);
      socket.write(sent.join(''), 'latin1');
      expect(await (await fetch(`${url}/healthz`)).text()).toBe('ok');
      socket.resume()[leave]();
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
}, 30_000);
