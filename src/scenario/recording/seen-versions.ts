// Who was told which version and uid, and until when each could still be read.
import { type ClusterState, findKind, keyOf, type KubeObject, type ObjectRef, pathOf } from '../../apiserver/index.ts';
import { isDryRun, isSuccess, isWrite, jsonOf, objectsIn } from '../../client/http.ts';
import { isObject } from '../../json/json.ts';
import type { PlacedObject } from '../../trace/recording.ts';
import { isUnknown, type TracedRequest, UNKNOWN_VERSION } from '../../trace/trace.ts';
import type { PortableRequest, Source } from './portable-request.ts';

/** An object, and the index of the request that replaced it. */
interface Sighting extends PlacedObject {
  readonly until?: number;
}

const versionKey = (ref: ObjectRef, version: string | undefined) => `${keyOf(ref)} at ${version}`;

export class SeenVersions {
  /** The reads that have to come before each recorded request, by its index. */
  readonly standIns = new Map<number, PortableRequest[]>();
  readonly #catalog: ClusterState;
  readonly #told = new Map<string, Source>();
  readonly #sightings = new Map<string, Sighting>();
  readonly #startingUids: ReadonlySet<string | undefined>;

  constructor(catalog: ClusterState, objects: readonly PlacedObject[]) {
    this.#catalog = catalog;
    this.#startingUids = new Set(objects.map(({ object }) => object.metadata.uid));
    for (const held of objects) this.#sightings.set(versionKey(held.ref, held.object.metadata.resourceVersion), held);
  }

  isKnownUid = (uid: string) => this.#startingUids.has(uid) || this.#sightings.has(uid);

  /** Only an object that the recording creates has another uid each time. */
  ofUid = (request: TracedRequest, uid: string) =>
    this.#sightings.has(uid) ? this.#find(request, uid, this.#sightings.get(uid)) : undefined;

  ofPage = ({ client }: TracedRequest, token: string) => this.#told.get(`${client} ${token}`);

  /** The answer that the trace takes the request's body to be a copy of. */
  ofBasis = ({ basis, object }: TracedRequest) => this.#told.get(`${object} in ${basis}`);

  ofVersion(request: TracedRequest, { route, status }: Pick<PortableRequest, 'route' | 'status'>, version: string) {
    if (!route) return undefined;
    const { ref, resource } = route;
    const key = versionKey(ref, version);
    const unloggedRead = this.#told.get(`${request.client} ${versionKey(ref, UNKNOWN_VERSION)}`);
    if (unloggedRead && !this.#told.has(`${request.client} ${key}`)) return unloggedRead;
    // A version that the server accepted was the current one, even if the recording never shows it.
    const unseen = { ref, object: { apiVersion: resource.apiVersion, kind: resource.info.kind, metadata: {} } };
    const wasCurrent = request.current && status !== 409 && !Array.isArray(jsonOf(request.request));
    return this.#find(request, key, this.#sightings.get(key) ?? (isSuccess(status) || wasCurrent ? unseen : undefined));
  }

  #find({ client, index }: TracedRequest, fact: string, sighting: Sighting | undefined): Source | undefined {
    const told = this.#told.get(`${client} ${fact}`);
    if (told || !sighting) return told;
    const { ref, object, until = index } = sighting;
    const resource = findKind(this.#catalog, object.apiVersion, object.kind);
    if (!resource) return undefined;
    const path = pathOf(resource, ref.namespace, ref.name);
    const call: PortableRequest = {
      client,
      verb: 'get',
      path,
      route: { resource, ref, subresource: '' },
      query: {},
      status: 200,
    };
    this.standIns.set(until, [...(this.standIns.get(until) ?? []), call]);
    const source = { call, object: object.metadata.name && !isUnknown(object) ? object : undefined };
    for (const each of [fact, object.metadata.uid]) this.#told.set(`${client} ${each}`, source);
    return source;
  }

  learn(request: TracedRequest, call: PortableRequest): void {
    const { client, ref, index, verb, response, changes, sentVersion } = request;
    const answer = request.fault ? undefined : jsonOf(response);
    if (!ref || isDryRun(request.request)) return;
    // A log that leaves out an answer still shows that the client got one, with the version of that moment.
    if (request.isPartial && request.object && verb !== 'delete' && isSuccess(call.status))
      this.#told.set(`${client} ${request.object} at ${UNKNOWN_VERSION}`, { call });
    const page = isObject(answer) && isObject(answer.metadata) && answer.metadata.continue;
    if (typeof page === 'string') this.#told.set(`${client} ${page}`, { call });
    for (const object of objectsIn(answer)) {
      const { name = '', namespace, uid, resourceVersion } = object.metadata;
      const at = { ...ref, name, namespace: namespace ?? '' };
      const source = { call, object, item: object === answer ? undefined : { name, namespace } };
      this.#told.set(`${keyOf(at)} in ${index}`, source);
      for (const fact of [versionKey(at, resourceVersion), uid]) this.#told.set(`${client} ${fact}`, source);
    }
    for (const change of changes) {
      const { uid = '', resourceVersion } = change.object.metadata;
      const replaced: KubeObject = change.previous ?? { ...change.object, metadata: {} };
      const version =
        replaced.metadata.resourceVersion === UNKNOWN_VERSION ? undefined : replaced.metadata.resourceVersion;
      const ending = { ref: change.ref, object: replaced, until: index };
      this.#sightings.set(versionKey(change.ref, version ?? (isWrite(verb) ? sentVersion : undefined)), ending);
      if (change.type !== 'DELETED') this.#sightings.set(versionKey(change.ref, resourceVersion), change);
      if (uid && !this.#startingUids.has(uid)) this.#sightings.set(uid, change.type === 'DELETED' ? ending : change);
    }
  }
}
