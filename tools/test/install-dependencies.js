// Lets a script be the first command in a fresh clone. Plain JavaScript, because nothing can run TypeScript yet.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm writes this file last, so an interrupted install does not count.
if (!existsSync('node_modules/.package-lock.json')) execSync('npm ci --include=dev', { stdio: 'inherit' });
