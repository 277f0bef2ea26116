// A service account's `token` subresource.
import { quote } from '../../../go/print.ts';
import { own } from '../../../json/json.ts';
import { ISSUER, signToken, type TokenClaims } from '../../auth/tokens.ts';
import type { authentication, core } from '../../generated/types.ts';
import { type ObjectMeta, splitApiVersion, timestamp } from '../../object.ts';
import { uidFrom } from '../../random.ts';
import { badRequest, conflict, invalidObject, objectNotFound } from '../../status.ts';
import type { Action, Context } from '../../strategy.ts';
import { serviceAccountUsername } from '../../user.ts';
import { invalid, invalidIf } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';

type Request = authentication.TokenRequest;
type Bindings = Pick<TokenClaims['kubernetes.io'], 'node' | 'pod' | 'secret'>;

const GROUP = 'authentication.k8s.io';
const BINDABLE: Record<string, string> = { Pod: 'pods', Secret: 'secrets', Node: 'nodes' };

function checkRequest({ metadata, spec }: Request, { name = '', uid }: ObjectMeta): void {
  if (metadata.name && metadata.name !== name) {
    const error = invalid('metadata.name', metadata.name, 'must match the service account name if specified');
    throw invalidObject(GROUP, 'TokenRequest', name, [error]);
  }
  if (metadata.uid && metadata.uid !== uid) {
    const why = `the UID in the token request (${metadata.uid}) does not match the UID of the service account (${uid})`;
    throw conflict({ group: GROUP, resource: 'TokenRequest', name }, why);
  }
  const seconds = spec.expirationSeconds ?? 0;
  const errors = invalidIf('spec.expirationSeconds', seconds, [
    ...when(seconds < 600, 'may not specify a duration less than 10 minutes'),
    ...when(seconds > 2 ** 32, 'may not specify a duration larger than 2^32 seconds'),
  ]);
  if (errors.length > 0) throw invalidObject(GROUP, 'TokenRequest', '', errors);
}

/** The claims that tie a token to an object, so that it lapses when that is deleted. */
function bindingsTo(bound: authentication.BoundObjectReference, account: ObjectMeta, context: Context): Bindings {
  const { apiVersion = '', kind = '', name = '' } = bound;
  const { group, version } = splitApiVersion(apiVersion);
  const resource = !group && own(BINDABLE, kind);
  if (!resource) throw badRequest(`cannot bind token to object of type ${group}/${version}, Kind=${kind}`);
  const ref = { group, resource, namespace: kind === 'Node' ? '' : (account.namespace ?? ''), name };
  const object = context.get(ref);
  if (!object) throw objectNotFound(ref);
  const pod = kind === 'Pod' ? (object as core.Pod) : undefined;
  if (pod && pod.spec.serviceAccountName !== account.name)
    throw badRequest(
      `cannot bind token for serviceaccount ${quote(account.name ?? '')} to pod running with different serviceaccount name.`,
    );
  const { uid } = object.metadata;
  if (bound.uid && bound.uid !== uid) {
    const why = `the UID in the bound object reference (${bound.uid}) does not match the UID in record. The object might have been deleted and then recreated`;
    throw conflict({ group, resource: kind, name }, why);
  }
  if (!pod) return { [kind.toLowerCase()]: { name, uid } };
  const { nodeName } = pod.spec;
  if (!nodeName) return { pod: { name, uid } };
  const node = context.get({ group: '', resource: 'nodes', namespace: '', name: nodeName });
  return { node: { name: nodeName, uid: node?.metadata.uid }, pod: { name, uid } };
}

export const issueToken: Action<core.ServiceAccount> = {
  setDefaults(body) {
    (body as Request).spec.expirationSeconds ??= 3600;
  },
  run(body, { metadata: account }, context) {
    const { spec } = body as Request;
    checkRequest(body as Request, account);
    const { name = '', namespace = '', uid } = account;
    const audiences = spec.audiences?.length ? spec.audiences : [ISSUER];
    const now = Date.parse(context.now) / 1000;
    const expiry = now + Number(spec.expirationSeconds);
    const bindings = spec.boundObjectRef && bindingsTo(spec.boundObjectRef, account, context);
    const token = signToken({
      aud: audiences,
      exp: expiry,
      iat: now,
      iss: ISSUER,
      jti: uidFrom((limit) => context.random(limit)),
      'kubernetes.io': { namespace, ...bindings, serviceaccount: { name, uid } },
      nbf: now,
      sub: serviceAccountUsername(namespace, name),
    });
    const metadata = { name, namespace, uid, creationTimestamp: context.now, ...body.metadata };
    const status = { token, expirationTimestamp: timestamp(expiry * 1000) };
    return { answer: { ...body, metadata, spec: { ...spec, audiences }, status } };
  },
};
