// Who is asking: the holder of a token, whoever the host says, or the administrator; and then whom they impersonate.
import { Handling } from '../call.ts';
import type { ApiRequest } from '../http.ts';
import { internalError, Refusal, unauthorized } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';
import { accessTo, ADMINISTRATOR, type ResourceAccess, serviceAccountOf, type User, userNamed } from '../user.ts';
import { requireAccess } from './authorize.ts';
import { checkToken, isOwnToken } from './tokens.ts';

const AUTHENTICATION = 'authentication.k8s.io';
const EXTRA = 'impersonate-extra-';

type Headers = NonNullable<ApiRequest['headers']>;

/** The headers that `kubectl --as` and `--as-group` send. */
export const impersonationHeaders = (username: string, groups: readonly string[] = []): Headers => ({
  'impersonate-user': username,
  ...(groups.length > 0 && { 'impersonate-group': groups.join(', ') }),
});

/** A token that the server did not issue is passed over, because tests send made-up ones. */
function senderOf(cluster: ClusterState, { headers, user }: ApiRequest): User {
  const [, token] = /^bearer +(\S+)/i.exec(headers?.authorization ?? '') ?? [];
  if (!token || !isOwnToken(token)) return user ?? ADMINISTRATOR;
  const checked = checkToken(cluster, token);
  if ('error' in checked) throw unauthorized();
  return checked.user;
}

/** Repeated headers reach the server joined, as `fetch` and Node join them. */
const valuesOf = (header: string | undefined) => (header ? header.split(', ') : []);

function unescapeKey(key: string): string {
  try {
    return decodeURIComponent(key);
  } catch {
    return key;
  }
}

const extrasIn = (headers: Headers) =>
  Object.keys(headers)
    .filter((name) => name.startsWith(EXTRA))
    .map((name) => [unescapeKey(name.slice(EXTRA.length)), valuesOf(headers[name])] as const);

/** Whom a request asks to be, and each right that this takes. */
function impersonationIn(headers: Headers): { user: User; rights: ResourceAccess[] } | undefined {
  const { 'impersonate-user': username, 'impersonate-uid': uid } = headers;
  const groups = valuesOf(headers['impersonate-group']);
  const extras = extrasIn(headers);
  const right = (group: string, resource: string, rest: Partial<ResourceAccess>) =>
    accessTo('impersonate', group, resource, rest);
  const others = [
    ...groups.map((name) => right('', 'groups', { name })),
    ...extras.flatMap(([subresource, values]) =>
      values.map((name) => right(AUTHENTICATION, 'userextras', { subresource, name })),
    ),
    ...(uid ? [right(AUTHENTICATION, 'uids', { name: uid })] : []),
  ];
  if (!username && others.length === 0) return undefined;
  if (!username)
    throw internalError(`requested [${others.map(({ name }) => name).join(' ')}] without impersonating a user`);
  const account = serviceAccountOf(username);
  return {
    user: {
      ...userNamed(username, groups),
      uid: uid || undefined,
      extra: extras.length > 0 ? Object.fromEntries(extras) : undefined,
    },
    rights: [account ? right('', 'serviceaccounts', account) : right('', 'users', { name: username }), ...others],
  };
}

/** Sets the user that a request is handled for. Throws a 401 or a 403. */
export function authenticate(cluster: ClusterState, handling: Handling): void {
  const { request } = handling.call;
  handling.user = senderOf(cluster, request);
  const impersonation = request.headers && impersonationIn(request.headers);
  if (!impersonation) return;
  for (const right of impersonation.rights) requireAccess(cluster, handling, right);
  handling.user = impersonation.user;
}

/** Who a request is from, or would be if it were allowed to impersonate. A token that is no longer good gives nobody. */
export function userOf(cluster: ClusterState, request: ApiRequest): User | undefined {
  try {
    return impersonationIn(request.headers ?? {})?.user ?? senderOf(cluster, request);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
