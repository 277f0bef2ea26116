import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

export const BUILT_SITE = process.env.KUBERACE_SITE ?? 'dist/site';

const SUB_PATH = '/some/sub-path/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface Site {
  readonly url: string;
  /** Set it to deploy another build. */
  directory: string;
  /** The path of every request that reached the network. */
  readonly requests: string[];
  readonly close: () => void;
}

/** Serves files and nothing else, under a sub-path and on a free port, as a static host would. */
export async function serveSite(directory = BUILT_SITE) {
  if (!existsSync(join(directory, 'index.html')))
    throw new Error(`No site in ${directory}: run "npm run build" first.`);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, site.url);
    site.requests.push(pathname);
    const file = pathname.slice(SUB_PATH.length) || 'index.html';
    if (!pathname.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    readFile(join(site.directory, file)).then(
      (bytes) =>
        response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    directory,
    requests: [],
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}
