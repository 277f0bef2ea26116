// kubectl apply. On the client's side it reads the object, then creates it or sends a three-way patch.
import { type KubeObject, mergePatch } from '../../../apiserver/index.ts';
import { hasKeys, type JsonObject } from '../../../json/json.ts';
import { objectIn } from '../../../json/loose.ts';
import { readJson } from '../../../json/text.ts';
import { isSuccess } from '../../http.ts';
import { Failure, Refused } from '../base/failure.ts';
import { FILE_FLAG, SELECTOR_FLAG, SWITCH, VALIDATE_FLAG, WRITE_FLAGS } from '../base/flags.ts';
import { LAST_APPLIED, type Manifest, manifestsOf, withLastApplied } from '../base/manifests.ts';
import { marshalSorted } from '../base/marshal.ts';
import { type Answer, obtain, PROBE, type Work } from '../base/needs.ts';
import { type Patch, threeWayPatch } from '../base/patches.ts';
import { accepted, type Session, type Subcommand } from '../base/session.ts';
import { collectionOf, described, getting, lookUp, pathTo, pluralName, STDIN } from '../base/subject.ts';
import { showsGone } from '../base/watching.ts';
import { formatOf, printList, printObject, printWritten } from '../print/objects.ts';
import { applyOnServer } from './server-side-apply.ts';

const MANAGER = 'kubectl-client-side-apply';

/** After a conflict it reads and patches again: at once the first time, then after a second. */
const RETRIES = 5;

interface Applied {
  readonly object: KubeObject;
  readonly done: string;
}

function lastAppliedOf({ metadata }: KubeObject): JsonObject {
  try {
    return objectIn(readJson(metadata.annotations?.[LAST_APPLIED] || '{}'));
  } catch {
    throw new Failure(`the annotation ${LAST_APPLIED} of ${metadata.name} is not valid JSON`);
  }
}

const creating = (session: Session, subject: Manifest) =>
  ({
    verb: 'create',
    path: collectionOf(subject),
    query: session.validatingQuery(MANAGER),
    // Merged into nothing, it loses its nulls.
    body: mergePatch(undefined, withLastApplied(subject.manifest)),
  }) as const;

const patchingContext = (subject: Manifest, patch: string) =>
  `error when applying patch:\n${patch}\nto:\n${described(subject)}\nfor: ${STDIN}: error when patching ${STDIN}: `;

function patchFor(session: Session, subject: Manifest, live: KubeObject): Patch {
  const [last, wanted] = [lastAppliedOf(live), withLastApplied(subject.manifest)];
  try {
    return threeWayPatch(subject.resource, last, wanted, live);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    for (const spec of ['v3 spec', 'spec'])
      session.complain(`warning: error calculating patch from openapi ${spec}: ${error.message}`);
    const original = live.metadata.annotations?.[LAST_APPLIED] ?? '';
    const inputs = `original:\n${original}\nmodified:\n${marshalSorted(wanted)}\n\ncurrent:\n${marshalSorted(live)}\n`;
    throw new Failure(`${patchingContext(subject, '')}creating patch with:\n${inputs}\nfor: ${error.message}`);
  }
}

/** An empty patch is not sent, and has no answer. */
function* patchOnce(
  session: Session,
  subject: Manifest,
  live: KubeObject,
): Work<{ body: JsonObject; answer?: Answer }> {
  const patch = patchFor(session, subject, live);
  if (!hasKeys(patch.body)) return patch;
  const query = session.validatingQuery(MANAGER);
  return { ...patch, answer: yield* session.send({ verb: 'patch', path: pathTo(subject), query, ...patch }) };
}

function* recreate(session: Session, subject: Manifest): Work<Answer> {
  const body = { propagationPolicy: 'Background', dryRun: session.dryRun && ['All'] };
  const deletion = yield* session.send({ verb: 'delete', path: pathTo(subject), body });
  if (!isSuccess(deletion.status)) return deletion;
  while (!session.dryRun && !showsGone(yield* session.send(getting(subject), PROBE)))
    yield* session.poll(getting(subject), showsGone);
  return yield* session.send(creating(session, subject));
}

function* update(session: Session, subject: Manifest, live: KubeObject): Work<Applied> {
  let [current, { body, answer }] = [live, yield* patchOnce(session, subject, live)];
  for (let retry = 1; retry <= RETRIES && answer?.status === 409; retry++) {
    if (retry > 1) yield* obtain({ kind: 'pause', duration: 1000 });
    current = yield* session.call(getting(subject));
    ({ body, answer } = yield* patchOnce(session, subject, current));
  }
  if (!answer) return { object: current, done: 'unchanged' };
  if ([409, 422].includes(answer.status) && session.flags.isOn('force')) answer = yield* recreate(session, subject);
  const context = patchingContext(subject, marshalSorted(body));
  return { object: accepted(answer, context), done: 'configured' };
}

function* applyOnClient(session: Session, subject: Manifest): Work<Applied> {
  const context = `error when retrieving current configuration of:\n${described(subject)}\nfrom server for: ${STDIN}: `;
  if (!subject.name) throw new Failure(`${context}resource name may not be empty`);
  const answer = yield* lookUp(session, subject, {}, PROBE);
  const isLocal = session.dryRun === 'client';
  if (answer.status === 404) {
    if (isLocal) return { object: withLastApplied(subject.manifest), done: 'created' };
    return {
      object: yield* session.call(creating(session, subject), `error when creating ${STDIN}: `),
      done: 'created',
    };
  }
  if (!isSuccess(answer.status)) throw new Refused(answer, context);
  const live = accepted(answer);
  if (isLocal) return { object: live, done: 'configured' };
  if (live.metadata.annotations?.[LAST_APPLIED] === undefined) {
    session.warn(
      `resource ${pluralName(subject)} is missing the ${LAST_APPLIED} annotation which is required by kubectl apply. kubectl apply should only be used on resources created declaratively by either kubectl create --save-config or kubectl apply. The missing annotation will be patched automatically.`,
    );
  }
  return yield* update(session, subject, live);
}

function checkFlags({ flags, dryRun }: Session): void {
  if (!flags.has('filename')) throw new Failure('must specify one of -f and -k');
  if (!flags.isOn('server-side')) {
    if (flags.isOn('force-conflicts')) throw new Failure('--force-conflicts only works with --server-side');
  } else if (dryRun === 'client')
    throw new Failure("--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)");
  else if (flags.isOn('force')) throw new Failure('--force cannot be used with --server-side');
}

function* applyOne(session: Session, subject: Manifest): Work<Applied> {
  const { generateName } = subject.manifest.metadata;
  if (!subject.name && generateName) throw new Failure(`from ${generateName}: cannot use generate name with apply`);
  const applied = session.flags.isOn('server-side')
    ? { object: yield* applyOnServer(session, subject), done: 'serverside-applied' }
    : yield* applyOnClient(session, subject);
  if (applied.object.metadata.deletionTimestamp && session.dryRun !== 'client')
    session.warn(`Detected changes to resource ${subject.name} which is currently being deleted.`);
  return applied;
}

export const apply: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...SELECTOR_FLAG,
    ...WRITE_FLAGS,
    ...VALIDATE_FLAG,
    'server-side': SWITCH,
    'force-conflicts': SWITCH,
    force: SWITCH,
  },
  *run(session) {
    checkFlags(session);
    const subjects = yield* manifestsOf(session);
    if (subjects.length + session.failures.length === 0) throw new Failure('no objects passed to apply');
    const printsAtOnce = ['', 'name'].includes(formatOf(session)[0]);
    const objects: KubeObject[] = [];
    for (const subject of subjects) {
      const applied = yield* session.attempt(() => applyOne(session, subject));
      if (applied && printsAtOnce) printWritten(session, applied.object, applied.done);
      else if (applied) objects.push(applied.object);
    }
    if (session.failures.length > 0) return;
    if (objects.length > 1) printList(session, objects, {});
    else if (objects[0]) printObject(session, objects[0], '');
  },
};
