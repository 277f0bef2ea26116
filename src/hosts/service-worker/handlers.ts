// msw's own worker runs handlers in the page. These run in ours, next to the clusters.
import './no-local-storage.ts';
import { getResponse, http } from 'msw';
import { type Journal, storedJournal } from './journal.ts';
import { keepOffline } from './offline.ts';
import { declined, HEADER, type Report, ROUTE } from './protocol.ts';
import { type FetchEvent, release, site, worker } from './scope.ts';
import { TabServer } from './tab-server.ts';

const servers = new Map<string, TabServer>();

/** A worker may be stopped at any moment, so without its journal it declines. The page then runs the server itself. */
function requiredJournal(tab: string): Journal {
  const journal = storedJournal(tab);
  const decline = () => Promise.reject(declined('storage'));
  return {
    read: () => journal.read().catch(decline),
    write: (position, entries) => journal.write(position, entries).catch(decline),
  };
}

function serverFor(request: Request): TabServer {
  const tab = request.headers.get(HEADER.tab)!;
  if (!servers.has(tab)) servers.set(tab, new TabServer(requiredJournal(tab), site.pathname));
  return servers.get(tab)!;
}

/** The first that answers wins. msw also takes a thrown response as an answer. */
const handlers = (report: (report: Report) => void) => [
  http.all('*', ({ request }) =>
    request.headers.get(HEADER.release) === release.id ? undefined : declined('other-release'),
  ),
  http.post(`*/${ROUTE.offline}`, async () => Response.json(await keepOffline())),
  http.post(`*/${ROUTE.command}`, ({ request }) => serverFor(request).command(request)),
  http.all('*', ({ request }) => serverFor(request).answer(request, report)),
];

export async function answer({ request, clientId }: FetchEvent): Promise<Response> {
  const page = await worker.clients.get(clientId);
  const response = (await getResponse(
    handlers((report) => page?.postMessage(report)),
    request,
  ))!;
  response.headers.set(HEADER.release, release.id);
  return response;
}
