import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Plugin } from 'vite';

export const WORKER_FILE = 'service-worker.js';

/**
 * Names a built site by its content, and tells the page and the service worker that name. The worker also gets the
 * list of files to keep for offline use. Any change to the site thus changes the worker, which makes browsers update it.
 */
function stampRelease(directory: string): void {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(join(directory, file)));
  const release = { id: hash.digest('hex').slice(0, 16), files: files.filter((file) => file !== WORKER_FILE) };

  const edit = (file: string, change: (text: string) => string) =>
    writeFileSync(join(directory, file), change(readFileSync(join(directory, file), 'utf8')));
  edit('index.html', (html) => html.replace('<html', `<html data-release="${release.id}"`));
  // The worker is built as a module but registered as a classic script, which is not strict unless it says so.
  if (files.includes(WORKER_FILE)) {
    edit(WORKER_FILE, (code) => `'use strict';self.RELEASE=${JSON.stringify(release)};\n${code}`);
  }
}

export const release = (): Plugin => ({
  name: 'kuberace:release',
  apply: 'build',
  writeBundle: ({ dir }) => stampRelease(dir!),
});
