import { expect, test } from 'vitest';
import { folderCycles, importsOf, upwardImports } from '../../tools/lint/folder-graph.ts';

const edges = (...pairs) => pairs.map(([from, to]) => ({ from: `src/${from}`, to: `src/${to}` }));

test('every way to import is seen', () => {
  const source = `import type { A } from '../a.ts'; import './b.css'; export * from './c/d.ts'; import('./e.yaml?raw'); import 'yaml';`;
  expect(importsOf('src/x/y.ts', source).map(({ to }) => to)).toEqual([
    'src/a.ts',
    'src/x/b.css',
    'src/x/c/d.ts',
    'src/x/e.yaml',
  ]);
});

test('folders are on a cycle although no file is, at any depth', () => {
  const cycles = folderCycles(edges(['x/a/1.ts', 'x/b/1.ts'], ['x/b/deep/2.ts', 'x/a/2.ts']));
  expect([...cycles.keys()]).toEqual(['src/x/a/', 'src/x/b/']);
});

test("a folder may use one of its parent's files and be used by another, but not by the same", () => {
  expect(folderCycles(edges(['x/index.ts', 'x/a/1.ts'], ['x/a/1.ts', 'x/base.ts'])).size).toBe(0);
  expect(folderCycles(edges(['x/index.ts', 'x/a/1.ts'], ['x/a/2.ts', 'x/index.ts'])).size).toBe(1);
});

test('a top-level folder imports only from those before it, and has to be listed', () => {
  const imports = edges(['high/1.ts', 'low/1.ts'], ['low/1.ts', 'high/2.ts'], ['new/1.ts', 'low/1.ts']);
  expect(upwardImports(imports, ['low', 'high'])).toEqual(imports.slice(1));
});
