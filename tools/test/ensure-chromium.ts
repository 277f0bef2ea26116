// Installs Chromium unless the machine has one. It reports on stderr, which keeps the benchmark's table whole.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from './browsers.ts';

const run = (command: string) =>
  execSync(command, {
    stdio: ['inherit', process.stderr, 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });

// Ubuntu has apt too, but its Chromium is a snap, which does not start in a container.
const isDebian = () => existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!findChromium() && !existsSync(chromium.executablePath())) {
  const isRoot = process.getuid?.() === 0;
  console.error('Chromium is neither in KUBERACE_CHROMIUM nor on PATH: installing it.');
  if (isRoot && isDebian())
    run('apt-get update && apt-get install --yes --no-install-recommends chromium fonts-dejavu-core');
  else run(`npx playwright install ${isRoot ? '--with-deps ' : ''}chromium`);
}
