// May this user do that? The authorizers are asked in order, and the first that has an opinion decides.
import { quote } from '../../go/print.ts';
import { type Denier, Handling } from '../call.ts';
import { forbiddenRequest, Refusal, type RefusalSubject } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';
import { type Access, fullResource, MASTERS, type User } from '../user.ts';
import { aggregate } from '../validation/errors.ts';
import { type Grant, grantsOf, missingRoles } from './roles.ts';
import { allows, ruleFor } from './rules.ts';

export interface Authorization {
  readonly decision: 'allow' | 'deny' | 'no opinion';
  /** As an access review reports it. */
  readonly reason?: string;
}

/** What authorizers go by. */
export interface Asker {
  readonly cluster: ClusterState;
  readonly user: User;
  readonly denies?: Denier;
}

type Authorizer = (asker: Asker, access: Access) => Authorization;

const NO_OPINION: Authorization = { decision: 'no opinion' };

const byDenials: Authorizer = ({ user, denies }, access) =>
  !('path' in access) && denies?.(user, access) ? { decision: 'deny' } : NO_OPINION;

const byPrivilege: Authorizer = ({ user }) => (user.groups.includes(MASTERS) ? { decision: 'allow' } : NO_OPINION);

function describe({ binding: { kind, metadata, roleRef }, subject }: Grant): string {
  const { name = '', namespace } = metadata;
  const binding = namespace ? `${name}/${namespace}` : name;
  const who = subject.kind === 'ServiceAccount' ? `${subject.name}/${subject.namespace ?? namespace}` : subject.name;
  return `${kind} ${quote(binding)} of ${roleRef.kind} ${quote(roleRef.name)} to ${subject.kind} ${quote(who)}`;
}

const byRoles: Authorizer = ({ cluster, user }, access) => {
  const grants = grantsOf(cluster, user, 'path' in access ? '' : access.namespace);
  const grant = grants.find(({ rules }) => rules?.some((rule) => allows(rule, access)));
  if (grant) return { decision: 'allow', reason: `RBAC: allowed by ${describe(grant)}` };
  const missing = missingRoles(grants);
  return missing.length > 0 ? { decision: 'no opinion', reason: `RBAC: ${aggregate(missing)}` } : NO_OPINION;
};

const AUTHORIZERS = [byDenials, byPrivilege, byRoles];

export function authorize(asker: Asker, access: Access): Authorization {
  let authorization = NO_OPINION;
  for (const authorizer of AUTHORIZERS) {
    authorization = authorizer(asker, access);
    if (authorization.decision !== 'no opinion') break;
  }
  return authorization;
}

export const isAllowed = (asker: Asker, access: Access) => authorize(asker, access).decision === 'allow';

export const askerOf = (cluster: ClusterState, { user, call }: Handling): Asker => ({
  cluster,
  user,
  denies: call.denies,
});

const escapeHtml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function refusalOf({ username }: User, access: Access, reason: string | undefined): Refusal {
  const forbid = (subject: RefusalSubject, what: string) => {
    const why = escapeHtml(`User ${quote(username)} cannot ${access.verb} ${what}`);
    return forbiddenRequest(subject, reason ? `${why}: ${reason}` : why);
  };
  if ('path' in access) return forbid({ group: '', resource: '', name: '' }, `path ${quote(access.path)}`);
  const scope = access.namespace ? `in the namespace ${quote(access.namespace)}` : 'at the cluster scope';
  return forbid(access, `resource ${quote(fullResource(access))} in API group ${quote(access.group)} ${scope}`);
}

/** Throws the 403, with a note of the rule that would have allowed it. */
export function requireAccess(cluster: ClusterState, handling: Handling, access: Access): void {
  const { user } = handling;
  const { decision, reason } = authorize(askerOf(cluster, handling), access);
  if (decision === 'allow') return;
  if (decision === 'no opinion') {
    const namespace = 'path' in access ? '' : access.namespace;
    handling.notes.push({ type: 'missing-rules', user, rules: [ruleFor(access)], namespace });
  }
  throw refusalOf(user, access, reason);
}
