// The starting objects of a saved recording: only those that its requests returned or touched, and what they rest on.
import {
  bootstrap,
  getObject,
  keyOf,
  type KubeObject,
  mergePatch,
  SeedError,
  seedObjects,
} from '../../apiserver/index.ts';
import { isSuccess, jsonOf, objectsIn, saidIn, versionIn } from '../../client/http.ts';
import { leavesOf } from '../../json/diff.ts';
import { withField } from '../../json/field-path.ts';
import type { Json } from '../../json/json.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';
import { type PlacedObject, isDefinition, type Recording } from '../../trace/recording.ts';
import { isUnknown, type TracedRequest } from '../../trace/trace.ts';
import type { PortableRequest } from './portable-request.ts';

/** Pods depend on these without a request that names them. */
const POD_CLASSES = ['PriorityClass', 'RuntimeClass'];

/** kubectl asks for a Table, whose rows hold each object's metadata, or else only its name. */
function metadataReturnedBy({ response }: TracedRequest) {
  const answer = jsonOf(response);
  const rows = itemsIn(objectIn(answer).rows).map(({ object, cells }) =>
    objectIn(objectIn(object).metadata ?? { name: Array.isArray(cells) ? cells[0] : undefined }),
  );
  return [...objectsIn(answer).map(({ metadata }) => metadata), ...rows];
}

function keysUsedBy({ route, recorded, status }: PortableRequest): string[] {
  if (!route) return [];
  const { ref } = route;
  const returned = (recorded && !ref.name ? metadataReturnedBy(recorded) : []).map(({ name, namespace }) =>
    keyOf({ ...ref, name: textIn(name), namespace: textIn(namespace) || ref.namespace }),
  );
  const changed = recorded?.changes.map((change) => keyOf(change.ref)) ?? [];
  // A client that was not let in learnt nothing of the object.
  const named = status === 401 || status === 403 ? [] : [recorded?.object ?? keyOf(ref)];
  return [...named, ...returned, ...changed];
}

function neededAmong(objects: readonly PlacedObject[], calls: readonly PortableRequest[]): PlacedObject[] {
  const used = new Set(calls.flatMap(keysUsedBy));
  const refs = calls.flatMap(({ route }) => route?.ref ?? []);
  const namespaces = new Set(refs.map(({ namespace }) => namespace));
  const resources = new Set(refs.map(({ resource, group }) => `${resource}.${group}`));
  return objects.filter(
    ({ ref, object }) =>
      used.has(keyOf(ref)) ||
      (object.kind === 'Namespace' && namespaces.has(ref.name)) ||
      (isDefinition(object) && resources.has(ref.name)) ||
      (POD_CLASSES.includes(object.kind) && resources.has('pods.')),
  );
}

/** A log shows a namespace only if someone asked for it. One in which something was created existed, unless the log says otherwise. */
function impliedNamespaces({ objects }: Recording, calls: readonly PortableRequest[]): KubeObject[] {
  const settled = new Set(objects.filter(({ object }) => object.kind === 'Namespace').map(({ ref }) => ref.name));
  const implied: KubeObject[] = [];
  for (const { route, recorded } of calls) {
    for (const { ref } of recorded?.changes ?? []) if (ref.resource === 'namespaces') settled.add(ref.name);
    const name = route?.ref.namespace;
    if (!name || settled.has(name)) continue;
    if (saidIn(recorded?.response, 'message').startsWith('namespaces "')) settled.add(name);
    else if (recorded?.verb === 'create' || recorded?.changes.some(({ type }) => type === 'ADDED')) {
      settled.add(name);
      implied.push({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
    }
  }
  const empty = bootstrap();
  return implied.filter(
    ({ metadata: { name = '' } }) => !getObject(empty, { group: '', resource: 'namespaces', namespace: '', name }),
  );
}

/** What a patch was applied to, at a guess: its result, without the fields that it set. */
function beforePatch(result: KubeObject, patch: Json | undefined): KubeObject {
  const set = [...leavesOf(patch).values()].filter(
    ({ path }) =>
      path.length > 1 && path.every((key) => typeof key === 'string') && (path[0] !== 'metadata' || path.length > 2),
  );
  return set.reduce((object, { path }) => withField(object, path, undefined) as KubeObject, result);
}

/** Stand-ins for an object that the recording does not show at its start, the best first. */
function guessesAt({ ref, object }: PlacedObject, calls: readonly PortableRequest[]): KubeObject[] {
  const requests = calls.flatMap(({ recorded }) =>
    recorded?.object === keyOf(ref) && recorded.subresource !== 'scale' ? recorded : [],
  );
  const copiesIn = (message: Parameters<typeof jsonOf>[0]) =>
    objectsIn(jsonOf(message))
      .filter(({ kind }) => !kind || kind === object.kind)
      .map((copy) => ({ ...object, ...copy }));
  const sent = requests.flatMap(({ verb, request }) => (verb === 'put' ? copiesIn(request) : []));
  const first = requests.find(
    ({ response }) => response && isSuccess(response.status) && copiesIn(response).length > 0,
  );
  const [shown] = copiesIn(first?.response);
  if (!first || !shown) return [...sent, object];
  // The first write has to change something, or those who lost to it would not lose in the scenario.
  const undone = first.changes.length > 0 && first.verb !== 'put' ? [beforePatch(shown, jsonOf(first.request))] : [];
  const older = sent.filter((copy) => Number(versionIn(copy)) < Number(first.version));
  return [...undone, ...older, shown, ...sent];
}

/** Every cluster starts with it. The default roles are at the first version until someone changes them. */
const isBuiltIn = ({ metadata: { managedFields = [], resourceVersion } }: KubeObject) =>
  resourceVersion === '1' ||
  (managedFields.length > 0 && managedFields.every(({ manager }) => manager === 'kube-apiserver'));

const isNeededFirst = (object: KubeObject) =>
  isDefinition(object) || [...POD_CLASSES, 'Namespace'].includes(object.kind);

/** `refused` are those that the fake does not accept, such as an object of which only the name is known. */
export function givenFor(recording: Recording, calls: readonly PortableRequest[], roles: readonly PlacedObject[] = []) {
  // Ownership is long to read, and decides nothing unless someone applies.
  const keepsOwners = calls.some(({ verb }) => verb === 'apply');
  const metadata = { resourceVersion: null, creationTimestamp: null, ...(!keepsOwners && { managedFields: null }) };
  const wanted = [...new Set([...neededAmong(recording.objects, calls), ...roles])]
    .filter(({ object }) => !isBuiltIn(object))
    .sort((a, b) => Number(isNeededFirst(b.object)) - Number(isNeededFirst(a.object)));

  const given = impliedNamespaces(recording, calls);
  const refused: KubeObject[] = [];
  let cluster = bootstrap();
  function add(object: KubeObject): boolean {
    const manifest = mergePatch(object, { metadata }) as KubeObject;
    try {
      cluster = seedObjects(cluster, [manifest]);
    } catch (error) {
      if (error instanceof SeedError) return false;
      throw error;
    }
    given.push(manifest);
    return true;
  }
  for (const held of wanted) {
    const candidates = isUnknown(held.object) ? guessesAt(held, calls) : [held.object];
    if (!candidates.some(add)) refused.push(held.object);
  }
  return { given, refused };
}
