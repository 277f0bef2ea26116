// Who a request is from.
import { dnsLabel, dnsSubdomain } from '../go/names.ts';

export interface User {
  readonly username: string;
  readonly uid?: string;
  readonly groups: readonly string[];
  readonly extra?: Readonly<Record<string, readonly string[]>>;
}

/** Its members may do anything, whatever the roles say. */
export const MASTERS = 'system:masters';
const AUTHENTICATED = 'system:authenticated';
const UNAUTHENTICATED = 'system:unauthenticated';

/** Whoever sends no credentials. */
export const ADMINISTRATOR: User = { username: 'admin', uid: '1', groups: [MASTERS, AUTHENTICATED] };

export const serviceAccountUsername = (namespace: string, name: string) => `system:serviceaccount:${namespace}:${name}`;

/** The service account that a username stands for, if it does. */
export function serviceAccountOf(username: string): { namespace: string; name: string } | undefined {
  const [, namespace, name] = /^system:serviceaccount:([^:]+):([^:]+)$/.exec(username) ?? [];
  if (!namespace || !name) return undefined;
  return dnsLabel(namespace).length + dnsSubdomain(name).length === 0 ? { namespace, name } : undefined;
}

/** A user with the groups that the server adds, as it does for `kubectl --as`. */
export function userNamed(username: string, given: readonly string[] = []): User {
  const account = given.length === 0 && serviceAccountOf(username);
  const groups = account ? ['system:serviceaccounts', `system:serviceaccounts:${account.namespace}`] : given;
  const implied = username === 'system:anonymous' ? UNAUTHENTICATED : AUTHENTICATED;
  const hasImplied = groups.includes(implied) || groups.includes(UNAUTHENTICATED);
  return { username, groups: hasImplied ? groups : [...groups, implied] };
}

/** Something that a user asks to do with a resource. Whatever does not apply is empty. */
export interface ResourceAccess {
  readonly verb: string;
  readonly group: string;
  readonly resource: string;
  readonly subresource: string;
  readonly namespace: string;
  readonly name: string;
}

/** The same for a path outside any resource, such as `/metrics`. Its verb is the method, in lower case. */
export interface PathAccess {
  readonly verb: string;
  readonly path: string;
}

export type Access = ResourceAccess | PathAccess;

export function accessTo(
  verb: string,
  group: string,
  resource: string,
  rest: Partial<ResourceAccess> = {},
): ResourceAccess {
  return { verb, group, resource, subresource: '', namespace: '', name: '', ...rest };
}

/** As a rule names it, such as `pods/log`. */
export const fullResource = ({ resource, subresource }: ResourceAccess) =>
  subresource ? `${resource}/${subresource}` : resource;
