// What a replay made outside any namespace, namespaces included. Nothing else there may be written to.
import { isObject } from '../json/json.ts';
import { objectIn, textIn } from '../json/loose.ts';
import { type Answer, type Connection, demand } from './connection.ts';
import { ReplayError } from './error.ts';

export class CreatedObjects {
  /** The uid of each, by its path, oldest first. It is empty while the answer that would give it is missing. */
  readonly uids = new Map<string, string>();
  private readonly connection: Connection;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  /** Throws if the cluster has an object there that the replay did not make. */
  async requireFree(path: string): Promise<void> {
    const answer = await this.connection.call('get', path);
    if (answer.status === 404) return;
    const { kind, metadata } = demand(answer, `tell whether ${path} exists`);
    const { name, uid } = objectIn(metadata);
    if (uid && uid === this.uids.get(path)) return;
    throw new ReplayError(
      `the cluster already has the ${textIn(kind)} ${textIn(name)}, and a replay changes nothing that it did not make. Give it another name in the scenario.`,
    );
  }

  /** Makes a write to a cluster-scoped object. The name is empty if the server is to choose it. */
  async write(collection: string, name: string, send: () => Promise<Answer>): Promise<Answer> {
    const pathOf = (named: string) => `${collection}/${encodeURIComponent(named)}`;
    const isNew = name !== '' && !this.uids.has(pathOf(name));
    if (name) await this.requireFree(pathOf(name));
    if (isNew) this.uids.set(pathOf(name), '');
    const answer = await send();
    // After a server error, as after no answer, the object may have been stored all the same.
    if (isNew && answer.status < 500) this.uids.delete(pathOf(name));
    const { metadata } = objectIn(answer.body);
    if (answer.status === 201 && isObject(metadata) && metadata.uid)
      this.uids.set(pathOf(textIn(metadata.name)), textIn(metadata.uid));
    return answer;
  }
}
