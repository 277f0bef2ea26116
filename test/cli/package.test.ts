// The package as users get it: only the files that npm packs, in an empty project. Its peers are linked, not fetched.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';

const USES = `
import { createCluster, StatusError, type KubeObject } from 'kuberace';
import { explore } from 'kuberace/explore';
import { createHandlers } from 'kuberace/msw';
import { startServer } from 'kuberace/node';
import { test } from 'kuberace/playwright';

const server = await startServer({ concurrency: 'optimistic', port: 0 });
const namespace: KubeObject = await server.cluster.get('ns/default');
const refusal = await server.cluster.get('cm/missing').catch((error) => error instanceof StatusError && error.code);
console.log(namespace.status.phase, refusal, createHandlers(createCluster()).length, typeof test);
await server.stop();
console.log((await explore({}, ({ start }) => start('a', ({ client }) => client.list('pods')))).complete);
// @ts-expect-error: the types are not \`any\`
export const wrong = () => server.cluster.hold({ verb: 'put' });
`;

test('every entry point runs and has its types, and none brings React or Monaco', () => {
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', types: ['node'] };
  const project = scratch({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  const run = (command, args, cwd = project) =>
    spawnSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).stdout;
  const installed = join(project, 'node_modules/kuberace');
  const [{ files }] = JSON.parse(run('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], '.'));
  for (const { path } of files) cpSync(path, join(installed, path));
  for (const name of ['ws', '@kubernetes/client-node', 'msw', '@playwright/test', '@types/node']) {
    mkdirSync(dirname(join(project, 'node_modules', name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(project, 'node_modules', name));
  }

  writeFileSync(join(project, 'uses.ts'), USES);
  cpSync('examples/config-editor/editor.spec.ts', join(project, 'editor.spec.ts'));
  cpSync('examples/config-editor/race.spec.ts', join(project, 'race.spec.ts'));
  expect(run(resolve('node_modules/.bin/tsc'), [])).toBe('');
  expect(run(process.execPath, ['uses.js'])).toBe('Active 404 2 function\ntrue\n');
  expect(run(process.execPath, [join(installed, 'dist/lib/cli.js'), '--version'])).toMatch(/^\d+\.\d+\.\d+/);

  const bundled = readFileSync(join(installed, 'dist/lib/licenses.md'), 'utf8').match(/^## \S+/gm);
  expect(bundled).toContain('## yaml');
  expect(bundled.join()).not.toMatch(/react|monaco/);
});

test('kuberace and kuberace/msw bundle for a browser', async () => {
  const options = {
    entryPoints: ['dist/lib/index.js', 'dist/lib/msw.js'],
    external: ['msw'],
    outdir: 'unused',
    write: false,
  };
  expect((await build({ ...options, bundle: true, platform: 'browser', format: 'esm' })).errors).toEqual([]);
});
