// kubectl auth can-i and whoami: each creates a review.
import type { authentication, authorization } from '../../../apiserver/generated/types.ts';
import { print } from '../../../go/print.ts';
import type { JsonObject } from '../../../json/json.ts';
import { findNamed } from '../../target.ts';
import { Failure } from '../base/failure.ts';
import { ALL_NAMESPACES_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { collectionOf, subjectIn } from '../base/subject.ts';
import { tableText } from '../print/columns.ts';

const VERBS =
  'get list watch create update patch delete deletecollection use bind impersonate approve sign escalate attest *'.split(
    ' ',
  );
const UNLISTED_RESOURCES = ['*', 'users', 'groups'];

function questionOf(session: Session, verb: string, target: string): JsonObject {
  if (target.startsWith('/')) return { nonResourceAttributes: { path: target, verb } };
  const { flags } = session;
  const [type = '', name] = target.split(/\/(.*)/s);
  const resource = findNamed(session.resources, type);
  const namespace = flags.isOn('all-namespaces') ? undefined : session.namespace;
  const inGroup = (group = '') => group && ` in group '${group}'`;
  const [plural, group] = type.split(/\.(.*)/s);
  if (!resource && !UNLISTED_RESOURCES.includes(type))
    session.warn(`the server doesn't have a resource type '${plural}'${inGroup(group)}\n`);
  if (resource && namespace && !resource.info.namespaced)
    session.warn(`resource '${resource.info.name}' is not namespace scoped${inGroup(resource.group)}\n`);
  if (!VERBS.includes(verb)) session.warn(`verb '${verb}' is not a known verb\n`);
  const subresource = flags.text('subresource');
  const what = { group: resource?.group || undefined, resource: resource?.info.name ?? type, subresource, name };
  return { resourceAttributes: { namespace, verb, ...what } };
}

export const canI: Subcommand = {
  flags: { ...ALL_NAMESPACES_FLAG, quiet: { ...SWITCH, short: 'q' }, subresource: VALUE },
  *run(session) {
    const [verb, target, extra] = session.flags.operands;
    if (!verb || !target || extra !== undefined) {
      throw new Failure(
        "you must specify two arguments: verb resource or verb resource/resourceName.\nSee 'kubectl auth can-i -h' for help and examples.",
      );
    }
    const reviews = subjectIn(session, 'selfsubjectaccessreviews');
    const { apiVersion, info } = reviews.resource;
    const body = { apiVersion, kind: info.kind, metadata: {}, spec: questionOf(session, verb, target) };
    const request = { verb: 'create', path: collectionOf(reviews), body } as const;
    const { status } = yield* session.call<authorization.SelfSubjectAccessReview>(request);
    const answer = status?.allowed ? ['yes'] : ['no', status?.reason, status?.evaluationError];
    if (!session.flags.isOn('quiet')) session.say(answer.filter(Boolean).join(' - '));
    session.exitCode = status?.allowed ? 0 : 1;
  },
};

export const whoAmI: Subcommand = {
  flags: {},
  *run(session) {
    const reviews = subjectIn(session, 'selfsubjectreviews');
    const { apiVersion, info } = reviews.resource;
    const request = { verb: 'create', path: collectionOf(reviews), body: { apiVersion, kind: info.kind } } as const;
    const {
      username,
      uid,
      groups,
      extra = {},
    } = (yield* session.call<authentication.SelfSubjectReview>(request)).status.userInfo;
    const attributes = { Username: username, UID: uid, Groups: groups };
    const extras = Object.entries(extra).map(([key, values]) => [`Extra: ${key}`, values] as const);
    const rows = [...Object.entries(attributes), ...extras].flatMap(([name, value]) =>
      value ? [[name, print(value)]] : [],
    );
    session.write(tableText([['ATTRIBUTE', 'VALUE'], ...rows]));
  },
};
