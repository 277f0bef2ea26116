// What each request in an audit log changed. All that a log shows of that is the request, and perhaps its answer.
import {
  type Change,
  type ClusterState,
  keyOf,
  type KubeObject,
  mergePatch,
  type ObjectRef,
} from '../../apiserver/index.ts';
import { isDryRun, isSuccess, objectsIn, versionIn } from '../../client/http.ts';
import { type Target, targetOfPath } from '../../client/target.ts';
import { objectIn } from '../../json/loose.ts';
import type { PlacedObject } from '../recording.ts';
import { isUnknown, UNKNOWN_VERSION } from '../trace.ts';
import { type AuditEvent, METHODS } from './events.ts';

/** A write to one of these goes to a running container, or makes something that is not stored. */
const STORES_NOTHING = ['exec', 'attach', 'portforward', 'proxy', 'token'];

type Placed = Required<Pick<Target, 'resource' | 'ref'>>;

/** Stands for an object that exists, but that the log does not show. */
function unseen({ resource, ref }: Placed, resourceVersion = UNKNOWN_VERSION): KubeObject {
  const metadata = { name: ref.name, ...(ref.namespace && { namespace: ref.namespace }), resourceVersion };
  return { apiVersion: resource.apiVersion, kind: resource.info.kind, metadata };
}

/** Follows each object through the log, one event at a time. */
export class ObjectHistory {
  /** What each object was before the first request that touches it. */
  readonly starting: PlacedObject[] = [];
  /** Nothing, once an object is known not to exist. */
  readonly #known = new Map<string, KubeObject | undefined>();
  readonly #catalog: ClusterState;

  constructor(catalog: ClusterState) {
    this.#catalog = catalog;
  }

  #meet(ref: ObjectRef, object: KubeObject | undefined): void {
    if (this.#known.has(keyOf(ref))) return;
    this.#known.set(keyOf(ref), object);
    if (object) this.starting.push({ ref, object });
  }

  /** Takes in the next event, and gives what it changed. */
  follow(event: AuditEvent): Change[] {
    const { verb, code, uri, target } = event;
    const { resource, ref: named } = targetOfPath(this.#catalog, uri);
    if (!resource || !named || verb === 'watch' || resource.info.kind.endsWith('Review')) return [];
    const place = { resource, ref: { ...named, name: target.name } };
    const shown = objectsIn(event.answer)
      .filter(({ kind }) => !kind || kind === resource.info.kind)
      .map((item) => ({
        ref: { ...named, name: item.metadata.name ?? '', namespace: item.metadata.namespace ?? '' },
        object: { ...item, apiVersion: resource.apiVersion, kind: resource.info.kind },
      }));

    if (!METHODS.has(verb)) {
      for (const { ref, object } of shown) {
        this.#meet(ref, object);
        // A read from a cache may be older than a write that the log has shown already.
        const known = this.#known.get(keyOf(ref));
        if (!(Number(versionIn(object)) < Number(versionIn(known)))) this.#known.set(keyOf(ref), object);
      }
    }
    const isNew = code === 404 || (code === 201 && !target.subresource);
    if (target.name && (isNew || isSuccess(code) || code === 409))
      this.#meet(place.ref, isNew ? undefined : unseen(place));
    const stores = METHODS.has(verb) && isSuccess(code) && !STORES_NOTHING.includes(target.subresource);
    if (!stores || isDryRun({ path: uri })) return [];
    const results =
      shown.length === 0 && target.name ? [{ ref: place.ref, object: this.#result(event, place) }] : shown;
    return results.flatMap((result) => this.#change(event, result));
  }

  /** The object after a write whose answer is something else, or is not in the log. */
  #result({ verb, target, answer }: AuditEvent, place: Placed): KubeObject {
    const before = this.#known.get(keyOf(place.ref));
    if (verb === 'delete') return before ?? unseen(place);
    const resourceVersion = target.subresource === 'scale' ? versionIn(answer) : undefined;
    if (!before || isUnknown(before) || !resourceVersion) return unseen(place, resourceVersion);
    // A Scale leaves out a zero. Only a definition knows where a custom resource keeps the number.
    const { replicas = 0 } = objectIn(objectIn(answer).spec);
    if (!('replicas' in objectIn(before.spec))) return unseen(place, resourceVersion);
    return mergePatch(before, { metadata: { resourceVersion }, spec: { replicas } }) as KubeObject;
  }

  #change({ verb, code, target, answer }: AuditEvent, { ref, object }: PlacedObject): Change[] {
    const { resourceVersion, finalizers, deletionGracePeriodSeconds, deletionTimestamp } = object.metadata;
    const isNew = code === 201 && !target.subresource;
    const previous = isNew ? undefined : this.#known.get(keyOf(ref));
    const isHeld =
      !!finalizers?.length || !!deletionGracePeriodSeconds || (object.kind === 'Namespace' && !!deletionTimestamp);
    const isGone =
      objectIn(answer).kind === 'Status'
        ? verb === 'delete'
        : !isHeld && (verb.startsWith('delete') || !!deletionTimestamp);
    const isSame = resourceVersion !== UNKNOWN_VERSION && resourceVersion === versionIn(previous);
    if (isSame && !isGone && answer !== undefined) return [];
    this.#known.set(keyOf(ref), isGone ? undefined : object);
    const type = isGone ? 'DELETED' : isNew ? 'ADDED' : 'MODIFIED';
    return [{ revision: Number(resourceVersion) || 0, type, ref, object, previous }];
  }
}
