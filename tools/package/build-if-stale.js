// Builds unless dist/ is newer than every source, so that `npm start` is quick the second time and never out of date.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const OUTPUTS = ['dist/site/index.html', 'dist/lib/cli.js', 'dist/types/hosts/index.d.ts'];
const FOLDERS = ['src', 'public', 'tools'];

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const sources = [
  ...readdirSync('.').filter((name) => /\.(html|json|ts)$/.test(name)),
  ...FOLDERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name))),
];
const built = Math.min(...OUTPUTS.map(modified));

// The build reports on standard error, because scripts read the output of `npm pack` and `npm start`.
if (sources.some((path) => modified(path) > built)) execSync('npm run build', { stdio: ['ignore', 2, 2] });
