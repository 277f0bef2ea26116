import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import type { Handler } from './listen.ts';

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
  '.webmanifest': 'application/manifest+json',
  '.woff2': 'font/woff2',
};

/** Serves the files of the built playground under `base`, which ends in a slash. */
export function serveSite(directory: string, base = '/'): Handler {
  const root = join(directory, sep);
  return async ({ url = '' }, response) => {
    // The build's file names need no escapes, so none is decoded.
    const file = join(root, url.slice(base.length).replace(/\?.*/, '') || 'index.html');
    const content = file.startsWith(root) ? await readFile(file).catch(() => undefined) : undefined;
    if (!content) return void response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found\n');
    const type = TYPES[extname(file)] ?? 'text/plain; charset=utf-8';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-cache' }).end(content);
  };
}
