// The descriptions of the kinds that have a pod template.
import { humanDuration } from '../../../apiserver/duration.ts';
import type { apps, batch } from '../../../apiserver/generated/types.ts';
import type { KubeObject } from '../../../apiserver/index.ts';
import { formatLabelSelector } from '../../../apiserver/selectors/labels.ts';
import { print } from '../../../go/print.ts';
import { equal } from '../../../json/json.ts';
import { objectIn } from '../../../json/loose.ts';
import type { Work } from '../base/needs.ts';
import type { Session } from '../base/session.ts';
import { PAGE_SIZE } from '../base/subject.ts';
import { controlledBy, withoutHash } from '../base/workloads.ts';
import { controller, dateText, field, identity, indented, marks, NONE, optional, pairsOf, section } from './lines.ts';
import { templateLines } from './pod-spec.ts';

function conditionLines(
  conditions: readonly { type: string; status: string; reason?: string }[] | undefined,
): string[] {
  const rows = conditions?.map(({ type, status, reason = '' }) => `${type}\t${status}\t${reason}`);
  return rows ? section('Conditions', ['Type\tStatus\tReason', '----\t------\t------', ...rows]) : [];
}

function* podsLine(session: Session, workload: KubeObject): Work<string> {
  const phases = (yield* controlledBy(session, workload, 'pods', PAGE_SIZE)).map(
    ({ status }) => objectIn(status).phase,
  );
  const count = (phase: string) => phases.filter((each) => each === phase).length;
  return field(
    'Pods Status',
    `${count('Running')} Running / ${count('Pending')} Waiting / ${count('Succeeded')} Succeeded / ${count('Failed')} Failed`,
  );
}

export function* deployment(object: KubeObject, session: Session): Work<string[]> {
  const { metadata, spec, status } = object as apps.Deployment;
  const sets = (yield* controlledBy(session, object, 'replicasets', PAGE_SIZE)) as apps.ReplicaSet[];
  const current = sets.find((set) => equal(withoutHash(set.spec.template), withoutHash(spec.template)));
  const setsText = (all: apps.ReplicaSet[]) =>
    all
      .map((set) => `${set.metadata.name} (${set.status.replicas}/${set.spec.replicas} replicas created)`)
      .join(', ') || NONE;
  const { updatedReplicas = 0, replicas = 0, availableReplicas = 0, unavailableReplicas = 0 } = status;
  const rolling = spec.strategy.rollingUpdate;
  return [
    ...identity(metadata),
    field('CreationTimestamp', dateText(metadata.creationTimestamp)),
    ...marks(metadata),
    field('Selector', formatLabelSelector(spec.selector)),
    field(
      'Replicas',
      `${spec.replicas} desired | ${updatedReplicas} updated | ${replicas} total | ${availableReplicas} available | ${unavailableReplicas} unavailable`,
    ),
    field('StrategyType', spec.strategy.type),
    field('MinReadySeconds', spec.minReadySeconds ?? 0),
    ...optional(
      'RollingUpdateStrategy',
      rolling && `${rolling.maxUnavailable} max unavailable, ${rolling.maxSurge} max surge`,
    ),
    'Pod Template:',
    ...templateLines(spec.template),
    ...conditionLines(status.conditions),
    ...(sets.length > 0
      ? [
          field('OldReplicaSets', setsText(sets.filter((set) => set !== current))),
          field('NewReplicaSet', setsText(current ? [current] : [])),
        ]
      : []),
  ];
}

export function* replicaSet(object: KubeObject, session: Session): Work<string[]> {
  const { metadata, spec, status } = object as apps.ReplicaSet;
  return [
    ...identity(metadata),
    field('Selector', formatLabelSelector(spec.selector)),
    ...marks(metadata),
    ...controller(metadata),
    field('Replicas', `${status.replicas} current / ${spec.replicas} desired`),
    yield* podsLine(session, object),
    'Pod Template:',
    ...templateLines(spec.template),
    ...conditionLines(status.conditions),
  ];
}

export function* statefulSet(object: KubeObject, session: Session): Work<string[]> {
  const { metadata, spec, status } = object as apps.StatefulSet;
  const { type, rollingUpdate } = spec.updateStrategy;
  const claims = (spec.volumeClaimTemplates ?? []).flatMap((claim) => [
    field('Name', claim.metadata.name),
    field('StorageClass', claim.spec.storageClassName),
    ...marks(claim.metadata),
    field('Capacity', claim.spec.resources.requests?.storage),
    field('Access Modes', print(claim.spec.accessModes)),
  ]);
  return [
    ...identity(metadata),
    field('CreationTimestamp', dateText(metadata.creationTimestamp)),
    field('Selector', formatLabelSelector(spec.selector)),
    ...marks(metadata),
    field('Replicas', `${spec.replicas} desired | ${status.replicas} total`),
    field('Update Strategy', type),
    ...indented(rollingUpdate ? [field('Partition', rollingUpdate.partition)] : []),
    yield* podsLine(session, object),
    'Pod Template:',
    ...templateLines(spec.template),
    ...section('Volume Claims', claims),
  ];
}

export function* daemonSet(object: KubeObject, session: Session): Work<string[]> {
  const { metadata, spec, status } = object as apps.DaemonSet;
  return [
    ...identity(metadata),
    field('Selector', formatLabelSelector(spec.selector)),
    field('Node-Selector', pairsOf(spec.template.spec.nodeSelector).join() || NONE),
    ...marks(metadata),
    `Desired Number of Nodes Scheduled: ${status.desiredNumberScheduled}`,
    `Current Number of Nodes Scheduled: ${status.currentNumberScheduled}`,
    `Number of Nodes Scheduled with Up-to-date Pods: ${status.updatedNumberScheduled ?? 0}`,
    `Number of Nodes Scheduled with Available Pods: ${status.numberAvailable ?? 0}`,
    `Number of Nodes Misscheduled: ${status.numberMisscheduled}`,
    yield* podsLine(session, object),
    'Pod Template:',
    ...templateLines(spec.template),
  ];
}

export function job(object: KubeObject): string[] {
  const { metadata, spec, status } = object as batch.Job;
  const { startTime: start, completionTime: end, active = 0, ready = 0, succeeded = 0, failed = 0 } = status;
  return [
    ...identity(metadata),
    field('Selector', formatLabelSelector(spec.selector)),
    ...marks(metadata),
    ...controller(metadata),
    field('Parallelism', spec.parallelism),
    field('Completions', spec.completions ?? '<unset>'),
    field('Completion Mode', spec.completionMode),
    field('Suspend', spec.suspend),
    field('Backoff Limit', spec.backoffLimit),
    ...optional('Start Time', start && dateText(start)),
    ...optional('Completed At', end && dateText(end)),
    ...optional('Duration', start && end && humanDuration((Date.parse(end) - Date.parse(start)) / 1000)),
    field('Pods Statuses', `${active} Active (${ready} Ready) / ${succeeded} Succeeded / ${failed} Failed`),
    'Pod Template:',
    ...templateLines(spec.template),
  ];
}
