// Requests that really were sent, to a fake cluster or a real one, with what was stored before them.
import {
  bootstrap,
  type ClusterState,
  type Concurrency,
  definitionRef,
  findKind,
  keyOf,
  type KubeObject,
  refOf,
  type Stored,
} from '../apiserver/index.ts';
import { putObject } from '../apiserver/store/cluster.ts';
import { labelOfObject } from '../client/target.ts';
import { traceExchanges } from './exchanges.ts';
import { type Exchange, isUnknown, type Trace } from './trace.ts';

export type PlacedObject = Pick<Stored, 'ref' | 'object'>;

export interface Recording {
  readonly concurrency: Concurrency;
  readonly objects: readonly PlacedObject[];
  /** In the order in which they took effect. */
  readonly exchanges: readonly Exchange[];
}

export const isDefinition = ({ kind }: KubeObject) => kind === 'CustomResourceDefinition';

let builtIn: ClusterState | undefined;

/** A cluster that can name every resource that these objects define. */
function defining(objects: readonly KubeObject[]): ClusterState {
  return objects
    .filter((object) => isDefinition(object) && !isUnknown(object) && !object.metadata.deletionTimestamp)
    .reduce(
      (cluster, object) => putObject(cluster, { ref: definitionRef(object.metadata.name), object, claims: [] }),
      (builtIn ??= bootstrap()),
    );
}

export function catalogOf({ objects, exchanges }: Pick<Recording, 'objects' | 'exchanges'>): ClusterState {
  const changes = exchanges.flatMap((exchange) => exchange.changes ?? []);
  return defining([...objects, ...changes].map(({ object }) => object));
}

/** Finds where each object is kept. */
export function placed(objects: readonly KubeObject[]): PlacedObject[] {
  const catalog = defining(objects);
  return objects.flatMap((object) => {
    const resource = findKind(catalog, object.apiVersion, object.kind);
    const { namespace = '', name = '' } = object.metadata;
    return resource ? { ref: refOf(resource, namespace, name), object } : [];
  });
}

/** The exchanges from `start` up to `end`, with the objects as the earlier ones left them. */
export function stretchOf<T extends Recording>(recording: T, start: number, end?: number): T {
  const objects = new Map(recording.objects.map((held) => [keyOf(held.ref), held]));
  for (const { changes = [] } of recording.exchanges.slice(0, start)) {
    for (const { type, ref, object } of changes) {
      if (type === 'DELETED') objects.delete(keyOf(ref));
      else objects.set(keyOf(ref), { ref, object });
    }
  }
  return { ...recording, objects: [...objects.values()], exchanges: recording.exchanges.slice(start, end) };
}

/** Request and move `n` are both exchange `n`. Only the objects that a request names or changes get a row. */
export function traceRecording(recording: Recording): Trace {
  const cluster = catalogOf(recording);
  const starting = recording.objects.map(({ ref, object }) => ({
    key: keyOf(ref),
    ref,
    label: labelOfObject(object, ref),
    initial: object,
  }));
  const after = { ...traceExchanges([], { cluster }), objects: starting };
  const trace = traceExchanges(recording.exchanges, { cluster, after });
  const byKey = new Map(trace.objects.map((object) => [object.key, object]));
  const touched = trace.requests.flatMap(({ object = '', changes }) => [
    object,
    ...changes.map(({ ref }) => keyOf(ref)),
  ]);
  const requests = trace.requests.map((request, index) =>
    recording.exchanges[index]?.isPartial ? { ...request, isPartial: true } : request,
  );
  return { ...trace, requests, objects: [...new Set(touched)].flatMap((key) => byKey.get(key) ?? []) };
}
