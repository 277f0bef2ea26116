// Changing a field of a built-in object, as `set` and `rollout` do: a strategic patch of the difference.
import type { core } from '../../../apiserver/generated/types.ts';
import { type KubeObject, mergePatch } from '../../../apiserver/index.ts';
import { formatLabelSelector } from '../../../apiserver/selectors/labels.ts';
import { quote } from '../../../go/print.ts';
import { clone, hasKeys, type Json } from '../../../json/json.ts';
import { objectIn } from '../../../json/loose.ts';
import { isSuccess } from '../../http.ts';
import { Failure, messageOf } from './failure.ts';
import type { Work } from './needs.ts';
import { twoWayPatch } from './patches.ts';
import { findAll, type Selecting } from './selection.ts';
import { accepted, type Session } from './session.ts';
import { type Found, listed, pathTo, pluralName, subjectIn } from './subject.ts';

const TEMPLATED = ['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet', 'Job', 'ReplicationController'];

export const goTypeOf = ({ resource }: Found) => `*${resource.version}.${resource.info.kind}`;

/** As `findAll`, for a command that knows only the built-in kinds. */
export function* findBuiltIn(session: Session, selecting?: Selecting): Work<Found[]> {
  const all = yield* findAll(session, selecting);
  for (const { object } of all.filter(({ resource }) => resource.custom)) {
    const message = `no kind ${quote(object.kind)} is registered for version ${quote(object.apiVersion)} in scheme "pkg/scheme/scheme.go:28"`;
    session.failures.push(new Failure(message));
  }
  return all.filter(({ resource }) => !resource.custom);
}

/** The pod spec within a found object, or within a copy of it. */
export function podSpecOf(found: Found, object = found.object): core.PodSpec {
  const within = (value: Json | undefined, key: string) => objectIn(objectIn(value).spec)[key];
  if (object.kind === 'Pod') return object.spec as core.PodSpec;
  const owner = object.kind === 'CronJob' ? within(object, 'jobTemplate') : TEMPLATED.includes(object.kind) && object;
  if (owner) return objectIn(within(owner, 'template')).spec as core.PodSpec;
  throw new Failure(`${pluralName(found)} the object is not a pod or does not have a pod template: ${goTypeOf(found)}`);
}

export interface Changing {
  readonly manager?: string;
  /** What a refusal's message starts with. */
  readonly context: string;
  change(copy: KubeObject): void;
}

/** Gives the changed object, or nothing if there was nothing to change. */
export function* patchChange(session: Session, found: Found, changing: Changing): Work<KubeObject | undefined> {
  const wanted = clone(found.object);
  changing.change(wanted);
  const patch = twoWayPatch(found.resource, found.object, wanted);
  if (!hasKeys(patch.body)) return undefined;
  if (session.dryRun === 'client') return wanted;
  const query = session.writeQuery(changing.manager);
  const answer = yield* session.send({ verb: 'patch', path: pathTo(found), query, ...patch });
  if (!isSuccess(answer.status)) throw new Failure(changing.context + messageOf(answer), answer);
  return accepted(answer);
}

/** The objects of a type that a workload selects and controls. */
export function* controlledBy(
  session: Session,
  workload: KubeObject,
  type: string,
  limit?: string,
): Work<KubeObject[]> {
  const { namespace, uid } = workload.metadata;
  const labelSelector = formatLabelSelector(objectIn(objectIn(workload.spec).selector));
  const selected = yield* listed(session, subjectIn(session, type, '', namespace), { labelSelector, limit });
  return selected.filter(({ metadata }) =>
    metadata.ownerReferences?.some((owner) => owner.controller && owner.uid === uid),
  );
}

/** A ReplicaSet's template as its Deployment has it. */
export const withoutHash = (template: core.PodTemplateSpec) =>
  mergePatch(template, { metadata: { labels: { 'pod-template-hash': null } } }) as core.PodTemplateSpec;
