// The same server as the worker's, for when the worker cannot serve. It is downloaded only then.
import { type Journal, storedJournal } from '../service-worker/journal.ts';
import { type Report, ROUTE } from '../service-worker/protocol.ts';
import { TabServer } from '../service-worker/tab-server.ts';

interface Options {
  readonly tab: string;
  readonly site: URL;
  readonly onReport: (report: Report) => void;
  readonly onStorageTrouble: () => void;
}

/** The page's memory lasts as long as the page, so it can go on without a journal. */
function optionalJournal({ tab, onStorageTrouble }: Options): Journal {
  const journal = storedJournal(tab);
  let isBroken = false;
  const giveUp = () => {
    isBroken = true;
    onStorageTrouble();
    return [];
  };
  return {
    read: () => journal.read().catch(giveUp),
    async write(position, entries) {
      // A journal with a gap would replay into a cluster that never was.
      if (!isBroken) await journal.write(position, entries).catch(giveUp);
    },
  };
}

/** It reads the worker's journal, so it carries on where the worker left off. */
export function pageServer(options: Options): (request: Request) => Promise<Response> {
  const server = new TabServer(optionalJournal(options), options.site.pathname);
  const commands = new URL(ROUTE.command, options.site).href;
  return (request) => (request.url === commands ? server.command(request) : server.answer(request, options.onReport));
}
