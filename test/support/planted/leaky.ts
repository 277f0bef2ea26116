import { watch } from 'node:fs';
import { connect, createServer } from 'node:net';
import { test } from 'vitest';

test('leaves one of everything running', async () => {
  setInterval(() => {}, 1000);
  watch(import.meta.dirname);
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  connect(server.address().port, '127.0.0.1');
});
