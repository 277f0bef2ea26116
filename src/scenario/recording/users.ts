// A client that RBAC refused is saved as its user, with that user's roles, so that the scenario refuses it for the same reason.
import type { KubeObject } from '../../apiserver/index.ts';
import { serviceAccountUsername, type User } from '../../apiserver/user.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';
import type { PlacedObject } from '../../trace/recording.ts';
import type { PortableRequest } from './portable-request.ts';

/** The user that lacked a rule, if that is why the request was refused. */
export function userRefusedIn({ recorded, status }: PortableRequest): User | undefined {
  const note = recorded?.response?.notes?.at(-1);
  return status === 403 && note?.type === 'missing-rules' ? note.user : undefined;
}

function binds({ subjects, metadata }: KubeObject, { username, groups }: User): boolean {
  return itemsIn(subjects).some(({ kind, name, namespace = metadata.namespace }) => {
    if (kind === 'Group') return groups.includes(textIn(name));
    return username === (kind === 'User' ? name : serviceAccountUsername(textIn(namespace), textIn(name)));
  });
}

/** The bindings of these users, and the roles that they name. */
export function rolesOf(users: readonly User[], objects: readonly PlacedObject[]): PlacedObject[] {
  const all = objects.filter(({ ref }) => ref.group === 'rbac.authorization.k8s.io');
  const bindings = all.filter(({ object }) => users.some((user) => binds(object, user)));
  const isBound = ({ ref, object }: PlacedObject) =>
    bindings.some((binding) => {
      const { kind, name } = objectIn(binding.object.roleRef);
      return kind === object.kind && name === ref.name && [binding.ref.namespace, ''].includes(ref.namespace);
    });
  return [...all.filter(isBound), ...bindings];
}
