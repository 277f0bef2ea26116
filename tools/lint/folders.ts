// Part of `npm run lint`: the folders of `src` depend one way.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { folderCycles, importsOf, upwardImports } from './folder-graph.ts';

/** Each imports only from those before it. docs/architecture.md says what they hold. */
const LAYERS = [
  'text',
  'json',
  'go',
  'cel',
  'apiserver',
  'client',
  'controllers',
  'trace',
  'scenario',
  'hosts',
  'explore',
  'replay',
  'lessons',
  'cli',
  'ui',
];

const imports = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => posix.join('src', ...name.split(sep)))
  .flatMap((file) => importsOf(file, readFileSync(file, 'utf8')))
  .filter(({ to }) => to.startsWith('src/'));

const problems = [
  ...upwardImports(imports, LAYERS).map(({ from, to }) => `${from} may not import ${to}: see LAYERS in tools/lint.`),
  ...[...folderCycles(imports)].map(([folder, cycle]) =>
    [`${folder} is on a cycle:`, ...cycle.map(({ from, to }) => `  ${from} imports ${to}`)].join('\n'),
  ),
];
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
