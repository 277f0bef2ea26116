// The starting objects that a recording's calls need.
import { bootstrap, keyOf, type KubeObject, mergePatch, SeedError, seedObjects } from '../../apiserver/index.ts';
import { jsonOf, objectsIn } from '../../client/http.ts';
import { type Held, isDefinition, isUnknown, type Recording } from '../../trace/recording.ts';
import type { PortableRequest } from './portable-request.ts';

/** Requests depend on these without naming them. */
const BACKGROUND = ['PriorityClass', 'RuntimeClass'];

function isNeeded({ ref, object }: Held, calls: readonly PortableRequest[]): boolean {
  return calls.some(({ route, verb, recorded }) => {
    if (!route) return false;
    const { group, resource, namespace, name } = route.ref;
    if (object.kind === 'Namespace' && ref.name === namespace) return true;
    if (isDefinition(object) && ref.name === `${resource}.${group}`) return true;
    if (BACKGROUND.includes(object.kind) && resource === 'pods') return true;
    if (ref.group !== group || ref.resource !== resource || (namespace && namespace !== ref.namespace)) return false;
    return verb === 'create' && !name ? recorded?.object === keyOf(ref) : !name || name === ref.name;
  });
}

/** The nearest thing to an object that the recording does not show at its start: the first copy that it does show. */
function firstCopy({ ref, object }: Held, calls: readonly PortableRequest[]): KubeObject {
  const copies = calls.flatMap(({ recorded }) =>
    recorded?.object === keyOf(ref) && recorded.subresource !== 'scale'
      ? [recorded.response, ...(recorded.verb === 'put' ? [recorded.request] : [])]
      : [],
  );
  return copies.flatMap((message) => objectsIn(jsonOf(message)))[0] ?? object;
}

const isBuiltIn = ({ metadata: { managedFields = [] } }: KubeObject) =>
  managedFields.length > 0 && managedFields.every(({ manager }) => manager === 'kube-apiserver');

/** `refused` are those that the fake does not accept, such as an object of which only the name is known. */
export function givenFor({ objects }: Recording, calls: readonly PortableRequest[]) {
  // Ownership is long to read, and decides nothing unless someone applies.
  const owners = calls.some(({ verb }) => verb === 'apply') ? undefined : null;
  const isFirst = (object: KubeObject) =>
    Number(isDefinition(object) || [...BACKGROUND, 'Namespace'].includes(object.kind));
  const wanted = objects
    .filter((held) => !isBuiltIn(held.object) && isNeeded(held, calls))
    .map((held) => (isUnknown(held.object) ? firstCopy(held, calls) : held.object))
    .sort((a, b) => isFirst(b) - isFirst(a));

  const [given, refused]: [KubeObject[], KubeObject[]] = [[], []];
  let cluster = bootstrap();
  for (const object of wanted) {
    const metadata = {
      resourceVersion: null,
      creationTimestamp: null,
      ...(owners === null && { managedFields: null }),
    };
    const manifest = mergePatch(object, { metadata }) as KubeObject;
    try {
      cluster = seedObjects(cluster, [manifest]);
      given.push(manifest);
    } catch (error) {
      if (!(error instanceof SeedError)) throw error;
      refused.push(object);
    }
  }
  return { given, refused };
}
