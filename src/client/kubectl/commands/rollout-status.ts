// kubectl rollout status: a line for each version of the object that it sees, until the rollout is done.
import type { apps } from '../../../apiserver/generated/types.ts';
import type { KubeObject } from '../../../apiserver/index.ts';
import { quote } from '../../../go/print.ts';
import { own } from '../../../json/json.ts';
import { Failure } from '../base/failure.ts';
import { FILE_FLAG, SELECTOR_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import type { Subcommand } from '../base/session.ts';
import { groupKind } from '../base/subject.ts';
import { TIMED_OUT, watchUntil } from '../base/watching.ts';
import { findBuiltIn } from '../base/workloads.ts';
import { sayNoneFound } from '../print/objects.ts';

export const REVISION = 'deployment.kubernetes.io/revision';

/** Each line but the last starts with this. */
const WAITING = /^waiting/i;

const NOT_ROLLING = 'rollout status is only available for RollingUpdate strategy type';

const isObserved = ({ metadata, status }: apps.Deployment | apps.DaemonSet | apps.StatefulSet) =>
  (metadata.generation ?? 0) <= (status.observedGeneration ?? 0);

function ofDeployment(object: KubeObject): string {
  const deployment = object as apps.Deployment;
  if (!isObserved(deployment)) return 'Waiting for deployment spec update to be observed...';
  const name = `deployment ${quote(object.metadata.name ?? '')}`;
  const {
    conditions,
    replicas = 0,
    updatedReplicas: updated = 0,
    availableReplicas: available = 0,
  } = deployment.status;
  if (conditions?.some(({ type, reason }) => type === 'Progressing' && reason === 'ProgressDeadlineExceeded'))
    throw new Failure(`${name} exceeded its progress deadline`);
  const [waiting, wanted] = [`Waiting for ${name} rollout to finish:`, deployment.spec.replicas ?? 0];
  if (updated < wanted) return `${waiting} ${updated} out of ${wanted} new replicas have been updated...`;
  if (replicas > updated) return `${waiting} ${replicas - updated} old replicas are pending termination...`;
  if (available < updated) return `${waiting} ${available} of ${updated} updated replicas are available...`;
  return `${name} successfully rolled out`;
}

function ofDaemonSet(object: KubeObject): string {
  const set = object as apps.DaemonSet;
  if (set.spec.updateStrategy.type !== 'RollingUpdate') throw new Failure(NOT_ROLLING);
  if (!isObserved(set)) return 'Waiting for daemon set spec update to be observed...';
  const name = `daemon set ${quote(object.metadata.name ?? '')}`;
  const { desiredNumberScheduled: wanted, updatedNumberScheduled: updated = 0, numberAvailable = 0 } = set.status;
  const waiting = `Waiting for ${name} rollout to finish:`;
  if (updated < wanted) return `${waiting} ${updated} out of ${wanted} new pods have been updated...`;
  if (numberAvailable < wanted) return `${waiting} ${numberAvailable} of ${wanted} updated pods are available...`;
  return `${name} successfully rolled out`;
}

function ofStatefulSet(object: KubeObject): string {
  const set = object as apps.StatefulSet;
  const { replicas = 0, updateStrategy } = set.spec;
  if (updateStrategy.type !== 'RollingUpdate') throw new Failure(NOT_ROLLING);
  if (!isObserved(set)) return 'Waiting for statefulset spec update to be observed...';
  const {
    readyReplicas = 0,
    updatedReplicas: updated = 0,
    currentReplicas = 0,
    currentRevision,
    updateRevision,
  } = set.status;
  if (readyReplicas < replicas) return `Waiting for ${replicas - readyReplicas} pods to be ready...`;
  if (updateStrategy.rollingUpdate) {
    const wanted = replicas - (updateStrategy.rollingUpdate.partition ?? 0);
    return updated < wanted
      ? `Waiting for partitioned roll out to finish: ${updated} out of ${wanted} new pods have been updated...`
      : `partitioned roll out complete: ${updated} new pods have been updated...`;
  }
  return updateRevision === currentRevision
    ? `statefulset rolling update complete ${currentReplicas} pods at revision ${currentRevision}...`
    : `waiting for statefulset rolling update to complete ${updated} pods at revision ${updateRevision}...`;
}

const VIEWERS = { Deployment: ofDeployment, DaemonSet: ofDaemonSet, StatefulSet: ofStatefulSet };

export const rolloutStatus: Subcommand = {
  flags: { ...FILE_FLAG, ...SELECTOR_FLAG, watch: { ...SWITCH, short: 'w' }, timeout: VALUE, revision: VALUE },
  *run(session) {
    const { flags } = session;
    const all = yield* findBuiltIn(session, { takesAll: true });
    if (all.length + session.failures.length === 0) sayNoneFound(session, true);
    const revision = flags.integer('revision');
    for (const found of all) {
      const view = own(VIEWERS, found.object.kind);
      if (!view) throw new Failure(`no status viewer has been implemented for ${groupKind(found.resource)}`);
      const isOver = (object: KubeObject | undefined) => {
        if (!object) throw new Failure('object has been deleted');
        const running = Number(object.metadata.annotations?.[REVISION] ?? 0);
        if (revision && view === ofDeployment && revision !== running)
          throw new Failure(`desired revision (${revision}) is different from the running revision (${running})`);
        const line = view(object);
        session.say(line);
        return !WAITING.test(line) || !flags.isOn('watch', true);
      };
      if (!(yield* watchUntil(session, found, isOver, flags.duration('timeout') || undefined)))
        throw new Failure(TIMED_OUT);
    }
  },
};
