import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { expect, test } from 'vitest';

test('a planted leak fails its file, and an exemption covers only the file that makes it', () => {
  const args = ['run', '--config', 'test/support/planted/vitest.config.ts', '--reporter', 'json'];
  const { stdout } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], { encoding: 'utf8' });
  const files = Object.fromEntries(JSON.parse(stdout).testResults.map((file) => [basename(file.name), file]));

  expect(files['exempt.ts'].status).toBe('passed');
  expect(files['leaky.ts'].status).toBe('failed');
  for (const kind of ['timer', 'watcher', 'socket']) {
    expect(files['leaky.ts'].message).toMatch(new RegExp(`A ${kind} is still running.\\n.*leaky.ts:\\d+`));
  }
  expect(files['leaky.ts'].message).toContain('A server is still running.');
});
