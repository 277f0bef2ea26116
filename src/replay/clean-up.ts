// Removes what a replay made. It does the namespace controller's work itself, because a test server has none.
import { setTimeout as sleep } from 'node:timers/promises';
import type { JsonObject } from '../json/json.ts';
import { itemsIn, objectIn, textIn } from '../json/loose.ts';
import { type Connection, demand } from './connection.ts';
import { ReplayError } from './error.ts';

const PATIENCE_MS = 60_000;
const PAUSE_MS = 200;
/** While only the cluster's own controller can get any further. */
const LONG_PAUSE_MS = 1000;
/** How many times in a row the cluster may refuse or ignore a step before it is given up. */
const FAILURES = 5;

export const NAMESPACES = '/api/v1/namespaces';

interface Cleaning {
  readonly connection: Connection;
  /** Nobody else will take away a finalizer that the run put on. Those of the cluster's controllers are waited for. */
  readonly isOwnFinalizer: (finalizer: string) => boolean;
}

async function remove({ connection, isOwnFinalizer }: Cleaning, path: string, object: JsonObject): Promise<void> {
  const { uid, resourceVersion, finalizers, deletionTimestamp, deletionGracePeriodSeconds } = objectIn(object.metadata);
  const all = Array.isArray(finalizers) ? finalizers.map(textIn) : [];
  if (all.some(isOwnFinalizer)) {
    const metadata = { resourceVersion, finalizers: all.filter((finalizer) => !isOwnFinalizer(finalizer)) };
    await connection.call('patch', path, { metadata });
  }
  if (deletionTimestamp && !deletionGracePeriodSeconds) return;
  const options = { preconditions: { uid }, gracePeriodSeconds: 0, propagationPolicy: 'Background' };
  const answer = await connection.call('delete', path, options);
  if (![404, 409].includes(answer.status)) demand(answer, `delete ${path}`);
}

/** Every collection that the cluster serves in a namespace. */
async function collectionsIn(
  connection: Connection,
  namespace: string,
  refused: (error: unknown) => never[],
): Promise<string[]> {
  const read = (path: string, field: string) =>
    connection
      .call('get', path)
      .then((answer) => itemsIn(demand(answer, `read ${path}`)[field]))
      .catch(refused);
  const groups = (await read('/apis', 'groups')).flatMap(({ versions }) => itemsIn(versions));
  const roots = ['/api/v1', ...groups.map(({ groupVersion }) => `/apis/${textIn(groupVersion)}`)];
  const collections = roots.map(async (root) =>
    (await read(root, 'resources'))
      .filter(
        ({ namespaced, verbs }) =>
          namespaced && Array.isArray(verbs) && verbs.includes('list') && verbs.includes('delete'),
      )
      .map(({ name }) => `${root}/namespaces/${namespace}/${textIn(name)}`),
  );
  return (await Promise.all(collections)).flat();
}

/**
 * Deletes what it can in a terminating namespace, and lets the namespace go if it is known to be empty. Gives the first
 * thing that the cluster refused, which is no failure: its own controller may yet do the work.
 */
async function sweep(cleaning: Cleaning, path: string): Promise<string | undefined> {
  const { connection } = cleaning;
  const refusals: string[] = [];
  const refused = (error: unknown) => {
    if (!(error instanceof ReplayError)) throw error;
    refusals.push(error.message);
    return [];
  };
  const itemsOf = async (collection: string) =>
    itemsIn(demand(await connection.call('get', collection), `list ${collection}`).items);
  let isEmpty = true;
  for (const collection of await collectionsIn(connection, path.slice(NAMESPACES.length + 1), refused)) {
    for (const item of await itemsOf(collection).catch(refused)) {
      isEmpty = false;
      const name = encodeURIComponent(textIn(objectIn(item.metadata).name));
      await remove(cleaning, `${collection}/${name}`, item).catch(refused);
    }
  }
  if (!isEmpty || refusals.length > 0) return refusals[0];
  const { status, body } = await connection.call('get', path);
  if (status === 200) await connection.call('put', `${path}/finalize`, { ...objectIn(body), spec: { finalizers: [] } });
  return undefined;
}

/** Gives the reason if the object is still there in the end. */
async function removeAndWait(cleaning: Cleaning, path: string, uid: string): Promise<string | undefined> {
  const deadline = Date.now() + PATIENCE_MS;
  let refusal: string | undefined;
  for (let round = 0, failures = 0; Date.now() < deadline; round++) {
    try {
      if (round > 2) await sleep(refusal ? LONG_PAUSE_MS : PAUSE_MS);
      const answer = await cleaning.connection.call('get', path);
      if (answer.status === 404) return undefined;
      const object = demand(answer, `read ${path}`);
      if (uid && objectIn(object.metadata).uid !== uid) return undefined;
      await remove(cleaning, path, object);
      if (path.startsWith(`${NAMESPACES}/`)) refusal = await sweep(cleaning, path);
      failures = 0;
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      if (++failures === FAILURES) return error.message;
    }
  }
  return `it was still terminating after ${PATIENCE_MS / 1000} s${refusal ? `, and the replay ${refusal}` : ''}`;
}

/** Takes the uid of each object by its path, oldest first. Gives a line for each that is left. */
export async function cleanUp(cleaning: Cleaning, made: ReadonlyMap<string, string>): Promise<string[]> {
  const left: string[] = [];
  // A definition cannot go while a namespace holds one of its objects with a finalizer.
  const isLater = (path: string) => Number(!path.startsWith(`${NAMESPACES}/`));
  for (const [path, uid] of [...made].reverse().sort(([a], [b]) => isLater(a) - isLater(b))) {
    const reason = await removeAndWait(cleaning, path, uid);
    if (reason) left.push(`${path}: ${reason}`);
  }
  return left;
}
