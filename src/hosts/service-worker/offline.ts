// Keeps the site's files: for visits without a network, and for open tabs whose release is no longer deployed.
import type { OfflineReply } from './protocol.ts';
import { release, site, worker } from './scope.ts';

/** Other sites may share the origin, as they do on GitHub Pages. */
const CACHE_PREFIX = `kuberace ${site.pathname} `;
const CACHE = CACHE_PREFIX + release.id;

const PAGE = 'index.html';

/** Downloads this release's files. The page asks once it is drawn, so that they do not hold up a first visit. */
export async function keepOffline(): Promise<OfflineReply> {
  try {
    const cache = await caches.open(CACHE);
    // `addAll` stores all or nothing.
    if (!(await cache.match(PAGE))) {
      await cache.addAll(
        release.files.map((file) => new Request(file, { cache: isHashed(file) ? 'default' : 'no-cache' })),
      );
    }
    await dropOtherReleases();
    return { result: 'ready' };
  } catch (error) {
    return { result: error instanceof TypeError ? 'no-network' : 'no-storage' };
  }
}

async function dropOtherReleases() {
  // Any tab but the one that is asking may still need the files of its own release.
  if ((await worker.clients.matchAll({ includeUncontrolled: true })).length > 1) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

const isHashed = (file: string) => file.startsWith('assets/');

async function kept(file: string): Promise<Response | undefined> {
  try {
    return (
      (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ??
      (await caches.match(file, { ignoreVary: true }))
    );
  } catch {
    return undefined;
  }
}

async function networkFirst(request: Request, file: string): Promise<Response> {
  try {
    return await fetch(request);
  } catch {
    return (await kept(file)) ?? Response.error();
  }
}

/** Undefined for anything but the site's own files, which leaves the request to the browser. */
export function serveFile(request: Request): Promise<Response> | undefined {
  if (request.method !== 'GET' || !request.url.startsWith(site.href)) return undefined;
  const file = new URL(request.url).pathname.slice(site.pathname.length) || PAGE;
  if (isHashed(file)) return kept(file).then((response) => response ?? fetch(request));
  return release.files.includes(file) ? networkFirst(request, file) : undefined;
}
