// A real client does not say which answer it made a body from, so that is worked out from what it was sent.
import type { ApiRequest, KubeObject } from '../apiserver/index.ts';
import { contentOf, queryOf } from '../client/http.ts';
import { equal, type JsonObject } from '../json/json.ts';
import { objectIn } from '../json/loose.ts';
import { fieldsOf } from './fields.ts';
import { areOfOneRun } from './kubectl-runs.ts';

interface Read {
  readonly object: KubeObject;
  readonly request: ApiRequest;
}

/** For each client and object. */
const KEPT_READS = 8;

/** Fields that a copy keeps from its original, and that change with each write. The first that a body has decides. */
const STAMPS = ['managedFields', 'generation', 'resourceVersion'] as const;

/** A body that was written by hand has nothing that only a server gives, and shares little with what is stored. */
export function isCopyOf(object: KubeObject, body: JsonObject): boolean {
  const { uid, creationTimestamp } = objectIn(body.metadata);
  if (uid) return uid === object.metadata.uid;
  if (creationTimestamp) return creationTimestamp === object.metadata.creationTimestamp;
  const sent = fieldsOf(body);
  const content = [...fieldsOf(object)].filter(([label]) => !label.startsWith('metadata.'));
  return content.filter(([label]) => sent.has(label)).length * 2 >= content.length;
}

export class RecentReads {
  readonly #reads = new Map<string, Read[]>();

  add(client: string, key: string, object: KubeObject, request: ApiRequest): void {
    const earlier = this.#reads.get(`${client}\n${key}`) ?? [];
    this.#reads.set(`${client}\n${key}`, [{ object, request }, ...earlier].slice(0, KEPT_READS));
  }

  /** The object that a write's body is a copy of, with changes. */
  copiedBy(client: string, key: string, request: ApiRequest): KubeObject | undefined {
    const reads = this.#reads.get(`${client}\n${key}`);
    if (!reads || (request.method !== 'PUT' && request.method !== 'PATCH')) return undefined;
    const body = objectIn(contentOf(request));
    const metadata = objectIn(body.metadata);
    // A patch may carry a uid as a precondition, but only a whole copy has a creationTimestamp.
    if (request.method === 'PATCH' ? !metadata.creationTimestamp : !body.metadata) return undefined;

    // Given a file without a version, `kubectl replace` fetches the current one. Nobody sees the rest of that answer.
    const isReplace = queryOf(request).get('fieldManager') === 'kubectl-replace';
    const seen = reads.filter((read) => !(isReplace && areOfOneRun(read.request, request)));
    const copies = seen.filter((read) => isCopyOf(read.object, body));
    const stamps = STAMPS.filter(
      (field) => metadata[field] && (field !== 'resourceVersion' || seen.length === reads.length),
    );
    const matching = stamps.map((field) =>
      copies.filter(({ object }) => equal(object.metadata[field], metadata[field])),
    );
    const [best = stamps.includes('resourceVersion') ? [] : copies] = matching.filter((found) => found.length > 0);
    return (best.find(({ object }) => object.metadata.resourceVersion === metadata.resourceVersion) ?? best[0])?.object;
  }
}
