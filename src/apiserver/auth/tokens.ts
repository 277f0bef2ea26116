// Service account tokens. They have the form and the claims of real ones, but a checksum in place of a signature: whoever
// sends no token is the administrator, so there is nothing to keep anyone out of.
import { base64urlnopad } from '@scure/base';
import { quote, quoteAll } from '../../go/print.ts';
import { printJson, readJson } from '../../json/text.ts';
import { randomSequence } from '../random.ts';
import { type ClusterState, getObject } from '../store/cluster.ts';
import { serviceAccountUsername, type User, userNamed } from '../user.ts';

/** Also the audience of a token that names none. */
export const ISSUER = 'https://kubernetes.default.svc';

type Named = { name: string; uid?: string };

export type TokenClaims = {
  aud: string[];
  /** In seconds since 1970. */
  exp: number;
  iat: number;
  iss: string;
  jti: string;
  'kubernetes.io': { namespace: string; node?: Named; pod?: Named; secret?: Named; serviceaccount: Named };
  nbf: number;
  sub: string;
};

const encode = (value: object) => base64urlnopad.encode(new TextEncoder().encode(printJson(value)));

/** Its key id tells the server's own tokens from whatever else a client sends. */
const HEADER = encode({ alg: 'RS256', kid: 'kuberace' });

function checksumOf(payload: string): string {
  const random = randomSequence(0, 0, payload);
  return base64urlnopad.encode(Uint8Array.from({ length: 12 }, () => random(256)));
}

export function signToken(claims: TokenClaims): string {
  const payload = encode(claims);
  return [HEADER, payload, checksumOf(payload)].join('.');
}

export const isOwnToken = (token: string) => token.startsWith(`${HEADER}.`);

function claimsOf(token: string): TokenClaims | undefined {
  const [, payload = ''] = token.split('.');
  if (token !== [HEADER, payload, checksumOf(payload)].join('.')) return undefined;
  return readJson(new TextDecoder().decode(base64urlnopad.decode(payload))) as TokenClaims;
}

/** Tokens are good for this long past their expiry, and past the deletion of what they are bound to. */
const LEEWAY_MS = 60_000;

/** Why a token that is bound to this object is no longer good, if it is not. */
function lapseOf(cluster: ClusterState, resource: string, namespace: string, { name, uid }: Named): string | undefined {
  const object = getObject(cluster, { group: '', resource, namespace, name });
  const isAccount = resource === 'serviceaccounts';
  const noun = isAccount ? 'service account' : resource.slice(0, -1);
  const invalidated = 'service account token has been invalidated';
  if (!object) return isAccount ? `serviceaccounts ${quote(name)} not found` : invalidated;
  const { uid: storedUid, deletionTimestamp } = object.metadata;
  if (storedUid !== uid) {
    const claim = isAccount ? 'claim' : `service account ${noun} ref claim`;
    return `${noun} UID (${storedUid}) does not match ${claim} (${uid})`;
  }
  if (!deletionTimestamp || Date.parse(deletionTimestamp) >= cluster.now - LEEWAY_MS) return undefined;
  return isAccount ? `service account ${namespace}/${name} has been deleted` : invalidated;
}

function holderOf({ jti, 'kubernetes.io': { namespace, serviceaccount, pod, node } }: TokenClaims): User {
  const facts = {
    'credential-id': `JTI=${jti}`,
    'node-name': node?.name,
    'node-uid': node?.uid,
    'pod-name': pod?.name,
    'pod-uid': pod?.uid,
  };
  const extra = Object.entries(facts).flatMap(([key, fact]) =>
    fact ? [[`authentication.kubernetes.io/${key}`, [fact]]] : [],
  );
  const { username, groups } = userNamed(serviceAccountUsername(namespace, serviceaccount.name));
  return { username, uid: serviceaccount.uid, groups, extra: Object.fromEntries(extra) };
}

export type TokenCheck = { user: User; audiences: string[] } | { error: string };

/** Whose token this is, and which of the audiences it is meant for. */
export function checkToken(cluster: ClusterState, token: string, wanted: readonly string[] = [ISSUER]): TokenCheck {
  if (!isOwnToken(token)) return { error: 'invalid bearer token' };
  const refuse = (why: string) => ({ error: `[invalid bearer token, ${why}]` });
  const claims = claimsOf(token);
  if (!claims) return refuse('go-jose/go-jose: error in cryptographic primitive');
  const audiences = claims.aud.filter((audience) => wanted.includes(audience));
  if (audiences.length === 0)
    return refuse(`token audiences ${quoteAll(claims.aud)} is invalid for the target audiences ${quoteAll(wanted)}`);
  if (cluster.now > claims.exp * 1000 + LEEWAY_MS) return refuse('service account token has expired');
  const { namespace, serviceaccount, pod, secret, node } = claims['kubernetes.io'];
  const lapse =
    lapseOf(cluster, 'serviceaccounts', namespace, serviceaccount) ??
    (secret && lapseOf(cluster, 'secrets', namespace, secret)) ??
    // A pod's token only mentions its node.
    (pod ? lapseOf(cluster, 'pods', namespace, pod) : node && lapseOf(cluster, 'nodes', '', node));
  return lapse ? refuse(lapse) : { user: holderOf(claims), audiences };
}
