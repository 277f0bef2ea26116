// What each tab has asked of its server since its last run began. The server is deterministic, so this is its state.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { ApiRequest } from '../../apiserver/index.ts';
import type { Command } from './protocol.ts';

export interface Arrival {
  readonly kind: 'request';
  readonly id: string;
  readonly request: ApiRequest;
  /** The real time, from which a watch's timeout is counted. */
  readonly at: number;
}

export type Entry = Command | Arrival;

export interface Journal {
  read(): Promise<Entry[]>;
  /** All or nothing. Writing at position 0 starts the journal afresh. */
  write(position: number, entries: readonly Entry[]): Promise<void>;
}

interface Stores extends DBSchema {
  entries: { key: [tab: string, position: number]; value: Entry };
  /** When each tab last wrote. */
  tabs: { key: string; value: number };
}

/** Releases run side by side, so one that changes `Entry` must take a new name. */
const DATABASE = 'kuberace-journal-1';

/** Nothing tells a closed tab from one that will be restored, so journals go by age. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

const entriesOf = (tab: string) => IDBKeyRange.bound([tab, 0], [tab, Infinity]);

let connection: Promise<IDBPDatabase<Stores>> | undefined;

function database() {
  const forget = () => (connection = undefined);
  connection ??= openDB<Stores>(DATABASE, 1, {
    upgrade(created) {
      created.createObjectStore('entries');
      created.createObjectStore('tabs');
    },
    // The browser closes the connection when the site's data is cleared.
    terminated: forget,
  }).catch((error: unknown) => {
    forget();
    throw error;
  });
  return connection;
}

async function dropOldJournals(db: IDBPDatabase<Stores>) {
  const transaction = db.transaction(['entries', 'tabs'], 'readwrite');
  const drop = async () => {
    for await (const tab of transaction.objectStore('tabs')) {
      if (Date.now() - tab.value < KEPT_MS) continue;
      await Promise.all([transaction.objectStore('entries').delete(entriesOf(tab.key)), tab.delete()]);
    }
  };
  await Promise.all([drop(), transaction.done]);
}

export const storedJournal = (tab: string): Journal => ({
  async read() {
    const db = await database();
    await dropOldJournals(db);
    return db.getAll('entries', entriesOf(tab));
  },
  async write(position, entries) {
    const transaction = (await database()).transaction(['entries', 'tabs'], 'readwrite', { durability: 'relaxed' });
    const store = transaction.objectStore('entries');
    await Promise.all([
      position === 0 && store.delete(entriesOf(tab)),
      ...entries.map((entry, offset) => store.put(entry, [tab, position + offset])),
      transaction.objectStore('tabs').put(Date.now(), tab),
      transaction.done,
    ]);
  },
});
