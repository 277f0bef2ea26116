// `authorizer`, with which an expression asks what a user may do: `authorizer.group('').resource('pods').check('get')`.
import { kubernetesLibrary, libraryOf } from '../../cel/library/index.ts';
import type { Declaration, Estimate } from '../../cel/library/overload.ts';
import { Failure, Opaque } from '../../cel/values.ts';
import { dnsLabel, dnsSubdomain } from '../../go/names.ts';
import { type Access, accessTo, type ResourceAccess, serviceAccountUsername, type User } from '../user.ts';

export type Authorize = (user: User, access: Access) => { readonly decision: string; readonly reason?: string };

/** A question that is built one call at a time. */
interface Question {
  readonly authorize: Authorize;
  readonly user: User;
  readonly access: Access;
}

type Asked = Opaque<Question>;
type Answer = Opaque<ReturnType<Authorize>>;

export const AUTHORIZER = 'kubernetes.authorization.Authorizer';
export const RESOURCE_CHECK = 'kubernetes.authorization.ResourceCheck';
const GROUP_CHECK = 'kubernetes.authorization.GroupCheck';
const PATH_CHECK = 'kubernetes.authorization.PathCheck';
const DECISION = 'kubernetes.authorization.Decision';

const asked = (type: string, question: Question): Asked => new Opaque(type, question, '');

export const authorizerFor = (authorize: Authorize, user: User) =>
  asked(AUTHORIZER, { authorize, user, access: accessTo('', '', '') });

export const resourceCheckFor = (authorize: Authorize, user: User, access: ResourceAccess) =>
  asked(RESOURCE_CHECK, { authorize, user, access });

function narrowing(key: string, type: string) {
  return ({ value }: Asked, text: string) => {
    if ((key === 'path' || key === 'resource') && !text.trim()) throw new Failure(`${key} must not be empty`);
    return asked(type, { ...value, access: { ...value.access, [key]: text } });
  };
}

function asServiceAccount({ value }: Asked, namespace: string, name: string): Asked {
  if (dnsSubdomain(name).length > 0) throw new Failure('Invalid service account name');
  if (dnsLabel(namespace).length > 0) throw new Failure('Invalid service account namespace');
  const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`];
  return asked(AUTHORIZER, { ...value, user: { username: serviceAccountUsername(namespace, name), groups } });
}

const check = ({ value: { authorize, user, access } }: Asked, verb: string): Answer =>
  new Opaque(DECISION, authorize(user, { ...access, verb }), '');

/** So high that an expression can afford two. */
const checking: Estimate = () => ({ cost: 350_000 });

const declarations = (): Declaration[] => [
  [`(${AUTHORIZER}) path(string): ${PATH_CHECK}`, narrowing('path', PATH_CHECK)],
  [`(${AUTHORIZER}) group(string): ${GROUP_CHECK}`, narrowing('group', GROUP_CHECK)],
  [`(${AUTHORIZER}) serviceAccount(string, string): ${AUTHORIZER}`, asServiceAccount],
  [`(${GROUP_CHECK}) resource(string): ${RESOURCE_CHECK}`, narrowing('resource', RESOURCE_CHECK)],
  ...['subresource', 'namespace', 'name'].map((key): Declaration => [
    `(${RESOURCE_CHECK}) ${key}(string): ${RESOURCE_CHECK}`,
    narrowing(key, RESOURCE_CHECK),
  ]),
  // Roles take no notice of selectors.
  ...['fieldSelector', 'labelSelector'].map((key): Declaration => [
    `(${RESOURCE_CHECK}) ${key}(string): ${RESOURCE_CHECK}`,
    (same: Asked) => same,
  ]),
  [`(${PATH_CHECK}) check(string): ${DECISION}`, check, checking],
  [`(${RESOURCE_CHECK}) check(string): ${DECISION}`, check, checking],
  [`(${DECISION}) allowed(): bool`, ({ value }: Answer) => value.decision === 'allow'],
  [`(${DECISION}) reason(): string`, ({ value }: Answer) => value.reason ?? ''],
  [`(${DECISION}) errored(): bool`, () => false],
  [`(${DECISION}) error(): string`, () => ''],
];

export const admissionLibrary = libraryOf(declarations, kubernetesLibrary);
