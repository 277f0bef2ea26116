// kubectl rollout history and undo. A Deployment's revisions are its ReplicaSets; other kinds have ControllerRevisions.
import type { apps, core } from '../../../apiserver/generated/types.ts';
import type { KubeObject } from '../../../apiserver/index.ts';
import { quote } from '../../../go/print.ts';
import { equal, type JsonObject } from '../../../json/json.ts';
import { objectIn } from '../../../json/loose.ts';
import { isSuccess } from '../../http.ts';
import { Failure, messageOf } from '../base/failure.ts';
import { DRY_RUN_FLAG, FILE_FLAG, OUTPUT_FLAGS, SELECTOR_FLAG, VALUE } from '../base/flags.ts';
import { LAST_APPLIED } from '../base/manifests.ts';
import type { Work } from '../base/needs.ts';
import { visit } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, getting, groupKind, pathTo } from '../base/subject.ts';
import { controlledBy, withoutHash } from '../base/workloads.ts';
import { templateLines } from '../describe/pod-spec.ts';
import { aligned } from '../print/columns.ts';
import { nameOf, printWritten } from '../print/objects.ts';
import { REVISION } from './rollout-status.ts';

const CHANGE_CAUSE = 'kubernetes.io/change-cause';

/** An undo keeps these as the Deployment has them, and takes its other annotations from the ReplicaSet. */
const OWN_ANNOTATIONS = [
  LAST_APPLIED,
  REVISION,
  ...['revision-history', 'desired-replicas', 'max-replicas'].map((name) => `deployment.kubernetes.io/${name}`),
  'deprecated.deployment.rollback.to',
];

interface Revision {
  readonly number: number;
  readonly annotations: Record<string, string>;
  readonly template: core.PodTemplateSpec;
}

function revisionOf(object: KubeObject): Revision {
  const { annotations = {} } = object.metadata;
  const isReplicaSet = object.kind === 'ReplicaSet';
  const { template } = objectIn(isReplicaSet ? object.spec : objectIn(object.data).spec);
  return {
    number: Number(isReplicaSet ? annotations[REVISION] : object.revision),
    annotations,
    template: template as core.PodTemplateSpec,
  };
}

/** Reads the workload again, and its revisions, oldest first. */
function* historyOf(session: Session, found: Found): Work<{ workload: apps.Deployment; revisions: Revision[] }> {
  const workload = yield* session.call(getting(found));
  const owned = yield* controlledBy(
    session,
    workload,
    workload.kind === 'Deployment' ? 'replicasets' : 'controllerrevisions',
  );
  const revisions = owned.map(revisionOf).filter(({ number }) => number >= 0);
  return { workload: workload as apps.Deployment, revisions: revisions.sort((a, b) => a.number - b.number) };
}

const hasHistory = ({ resource }: Found) =>
  resource.group === 'apps' && resource.info.name !== 'replicasets' && resource.info.name !== 'controllerrevisions';

function historyText({ object }: Found, revisions: readonly Revision[], wanted: number | undefined): string {
  if (revisions.length === 0) return 'No rollout history found.';
  if (!wanted) {
    const rows = revisions.map(({ number, annotations }) => `${number}\t${annotations[CHANGE_CAUSE] || '<none>'}\n`);
    return aligned(`REVISION\tCHANGE-CAUSE\n${rows.join('')}`, 2);
  }
  const revision = revisions.find(({ number }) => number === wanted);
  if (!revision) throw new Failure('unable to find the specified revision');
  const { template, annotations } = revision;
  const cause = object.kind === 'Deployment' ? annotations[CHANGE_CAUSE] : undefined;
  const metadata = {
    ...template.metadata,
    ...(cause && { annotations: { ...template.metadata.annotations, [CHANGE_CAUSE]: cause } }),
  };
  return `Pod Template:\n${templateLines({ ...template, metadata }).join('\n')}\n`;
}

export const rolloutHistory: Subcommand = {
  flags: { ...FILE_FLAG, ...SELECTOR_FLAG, revision: VALUE },
  run: (session) =>
    visit(session, { takesAll: true }, function* (found) {
      const { kind } = found.object;
      if (/^(Pod|Job|CronJob|ReplicaSet|ReplicationController)$/.test(kind))
        throw new Failure(`no history viewer has been implemented for ${quote(groupKind(found.resource))}`);
      if (!hasHistory(found))
        throw new Failure(
          `error retrieving history for ${quote(kind)}, no visitor method exists for {${found.resource.group} ${kind}}`,
        );
      const wanted = session.flags.integer('revision');
      const text = historyText(found, (yield* historyOf(session, found)).revisions, wanted);
      session.say(`${nameOf(found.object)} ${wanted ? `with revision #${wanted}` : ''}\n${text}`);
    }),
};

function revisionToRestore({ object, name }: Found, revisions: readonly Revision[], wanted: number): Revision {
  const revision = wanted ? revisions.find(({ number }) => number === wanted) : revisions.at(-2);
  if (revision) return revision;
  if (wanted) throw new Failure(`unable to find specified revision ${wanted} in history`);
  throw new Failure(
    object.kind === 'Deployment'
      ? `no rollout history found for deployment ${quote(name)}`
      : 'no last revision to roll back to',
  );
}

function restoringPatch({ kind, metadata }: apps.Deployment, { template, annotations }: Revision) {
  if (kind !== 'Deployment') return { type: 'strategic', body: { spec: { template } } } as const;
  const isOwn = ([key]: [string, string]) => OWN_ANNOTATIONS.includes(key);
  const merged = [
    ...Object.entries(metadata.annotations ?? {}).filter(isOwn),
    ...Object.entries(annotations).filter((entry) => !isOwn(entry)),
  ];
  const body: JsonObject[] = [
    { op: 'replace', path: '/spec/template', value: withoutHash(template) },
    { op: 'replace', path: '/metadata/annotations', value: Object.fromEntries(merged) },
  ];
  return { type: 'json', body } as const;
}

function* undo(session: Session, found: Found): Work<string> {
  if (!hasHistory(found))
    throw new Failure(`no rollbacker has been implemented for ${quote(groupKind(found.resource))}`);
  const wanted = session.flags.integer('to-revision') ?? 0;
  const { workload, revisions } = yield* historyOf(session, found);
  const revision = revisionToRestore(found, revisions, wanted);
  if (session.dryRun === 'client') return `Pod Template:\n${templateLines(revision.template).join('\n')}\n`;
  if (workload.spec.paused)
    throw new Failure(
      "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again",
    );
  if (equal({ ...withoutHash(revision.template), $patch: undefined }, withoutHash(workload.spec.template)))
    return `skipped rollback (current template already matches revision ${wanted})`;
  const patch = restoringPatch(workload, revision);
  const answer = yield* session.send({ verb: 'patch', path: pathTo(found), query: session.writeQuery(), ...patch });
  if (!isSuccess(answer.status)) throw new Failure(`failed restoring revision ${wanted}: ${messageOf(answer)}`, answer);
  return 'rolled back';
}

export const rolloutUndo: Subcommand = {
  flags: { ...FILE_FLAG, ...SELECTOR_FLAG, ...OUTPUT_FLAGS, ...DRY_RUN_FLAG, 'to-revision': VALUE },
  run: (session) =>
    visit(session, { takesAll: true }, function* (found) {
      printWritten(session, found.object, yield* undo(session, found));
    }),
};
