// Gathers moves into a trace.
import {
  type Change,
  type ClusterState,
  getObject,
  keyOf,
  type KubeObject,
  listStored,
  type ObjectRef,
} from '../apiserver/index.ts';
import { jsonOf, objectsIn, versionIn } from '../client/http.ts';
import { labelOf, labelOfObject } from '../client/target.ts';
import type { MoveEffect } from './move-effect.ts';
import type { Move, Trace, TracedObject, TracedRequest } from './trace.ts';

type MoveContext = Pick<Move, 'lane' | 'entry' | 'now' | 'lag'> &
  Partial<Pick<TracedRequest, 'step' | 'attempt'>> & {
    /** The lane that holds the write lock. */
    readonly lock?: string;
  };

const NONE: readonly never[] = [];
const MOST_MEMBERS = 20;

export class Recorder {
  readonly moves: Move[];
  readonly requests: TracedRequest[];
  private readonly objects: Map<string, TracedObject>;
  private readonly start: ClusterState | undefined;
  /** By lane: its request in flight. */
  private readonly open = new Map<string, number>();
  private waiting: readonly number[] = NONE;
  /** Which request's answer each object came in. */
  private readonly origins = new WeakMap<KubeObject, number>();

  constructor(start: ClusterState | undefined, earlier?: Trace) {
    this.start = start;
    this.moves = [...(earlier?.moves ?? [])];
    this.requests = [...(earlier?.requests ?? [])];
    this.objects = new Map(earlier?.objects.map((object) => [object.key, object]));
  }

  get tracedObjects(): TracedObject[] {
    return [...this.objects.values()];
  }

  private noteObject(ref: ObjectRef, label: string, before: KubeObject | undefined): string {
    const key = keyOf(ref);
    if (!this.objects.has(key))
      this.objects.set(key, { key, ref, label, initial: this.start ? getObject(this.start, ref) : before });
    return key;
  }

  /** What a deletion of a collection leaves behind matters as much as what it takes. */
  private noteCollection({ group, resource, namespace }: ObjectRef): void {
    const stored = this.start ? listStored(this.start, group, resource) : [];
    const members = stored.filter(({ ref }) => !namespace || ref.namespace === namespace);
    for (const { ref, object } of members.slice(0, MOST_MEMBERS))
      this.noteObject(ref, labelOfObject(object, ref), object);
  }

  private noteRequest(effect: MoveEffect, { lane, step, attempt = 1 }: MoveContext): number | undefined {
    const { sent, response, fault, seen, current, lostUpdate } = effect;
    if (!sent) return undefined;
    // The Events that a controller records belong to its move, but not to its request.
    const isRecorded = ({ ref }: Change) =>
      sent.controller && ref.resource === 'events' && sent.ref?.resource !== 'events';
    const changes = effect.changes?.filter((change) => !isRecorded(change)) ?? NONE;
    const { bases, singular, ...about } = sent;
    const index = this.open.get(lane) ?? this.requests.length;
    const earlier = this.requests[index];
    const body = jsonOf(response);
    const named =
      sent.verb === 'create' && !sent.subresource
        ? (changes.find(({ type }) => type === 'ADDED')?.ref.name ?? objectsIn(jsonOf(sent.request))[0]?.metadata.name)
        : undefined;
    const ref = sent.ref && { ...sent.ref, name: sent.ref.name || (typeof named === 'string' ? named : '') };
    if (ref && !ref.name && sent.verb === 'delete' && !earlier) this.noteCollection(ref);
    const read = lostUpdate?.read ?? bases[0]?.read;
    this.requests[index] = {
      ...about,
      index,
      client: lane,
      object: ref?.name ? this.noteObject(ref, labelOf(singular, ref), current) : undefined,
      step,
      attempt,
      response,
      sentVersion: versionIn(jsonOf(sent.request)),
      version: versionIn(body),
      basis: read && this.origins.get(read),
      cached: effect.kind === 'cache' || undefined,
      fault,
      moves: [...(earlier?.moves ?? NONE), this.moves.length],
      seen,
      current,
      changes: earlier?.changes.length ? [...earlier.changes, ...changes] : changes,
      lostUpdate,
    };
    for (const object of objectsIn(body)) this.origins.set(object, index);
    if (response) this.open.delete(lane);
    else this.open.set(lane, index);
    return index;
  }

  /** Gives the index of the request that the move belongs to. */
  record(effect: MoveEffect, context: MoveContext): number | undefined {
    const { kind, text, changes = NONE, fault, event } = effect;
    const { lane, entry, now, lag, lock } = context;
    const request = this.noteRequest(effect, context);
    for (const { ref, object, previous } of changes) this.noteObject(ref, labelOfObject(object, ref), previous);
    if (request !== undefined && kind === 'wait') this.waiting = [...this.waiting, request];
    else if (request !== undefined && this.waiting.includes(request))
      this.waiting = this.waiting.filter((other) => other !== request);
    const holder = lock === undefined ? undefined : this.open.get(lock);
    this.moves.push({
      lane,
      kind,
      entry,
      text,
      request,
      changes,
      now,
      lock: holder,
      waiting: this.waiting,
      fault,
      event,
      lag,
    });
    return request;
  }
}
