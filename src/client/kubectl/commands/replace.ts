// kubectl replace: a PUT. A manifest without a version gets the one that is stored just before, so it overwrites.
import type { KubeObject } from '../../../apiserver/index.ts';
import { isSuccess } from '../../http.ts';
import { Failure } from '../base/failure.ts';
import { FILE_FLAG, SWITCH, VALIDATE_FLAG, VALUE, WRITE_FLAGS } from '../base/flags.ts';
import { LAST_APPLIED, type Manifest, manifestsOf, withLastApplied, withMetadata } from '../base/manifests.ts';
import { PROBE, type Work } from '../base/needs.ts';
import { accepted, type Session, type Subcommand } from '../base/session.ts';
import { collectionOf, getting, lookUp, pathTo, STDIN } from '../base/subject.ts';
import { showsGone, TIMED_OUT } from '../base/watching.ts';
import { printWritten } from '../print/objects.ts';
import { deleteOne, DELETION_FLAGS } from './delete.ts';

const MANAGER = 'kubectl-replace';
const DELETION_TIMEOUT = 5 * 60_000;

/** An annotation that is already there is brought up to date, with or without `--save-config`. */
export function asSaved(session: Session, manifest: KubeObject): KubeObject {
  const saves = session.flags.isOn('save-config') || !!manifest.metadata.annotations?.[LAST_APPLIED];
  return saves ? withLastApplied(manifest) : manifest;
}

function* put(session: Session, subject: Manifest): Work {
  let body = asSaved(session, subject.manifest);
  if (session.dryRun === 'client') return printWritten(session, body, 'replaced');
  const context = `error when replacing ${STDIN}: `;
  if (!subject.name) throw new Failure(`${context}resource name may not be empty`);
  const path = pathTo(subject, session.flags.text('subresource'));
  if (!body.metadata.resourceVersion) {
    const answer = yield* session.send({ verb: 'get', path });
    if (isSuccess(answer.status))
      body = withMetadata(body, { resourceVersion: accepted(answer).metadata.resourceVersion });
  }
  const query = session.validatingQuery(MANAGER);
  printWritten(session, yield* session.call({ verb: 'put', path, query, body }, context), 'replaced');
}

function* deleteAndCreate(session: Session, subjects: readonly Manifest[]): Work {
  if (session.dryRun) throw new Failure('--dry-run can not be used when --force is set');
  const timeout = session.flags.duration('timeout') || DELETION_TIMEOUT;
  for (const subject of subjects) yield* deleteOne(session, subject, { mayBeMissing: true });
  for (const subject of subjects) {
    while (!showsGone(yield* lookUp(session, subject, {}, PROBE)))
      if (!(yield* session.poll(getting(subject), showsGone, timeout))) throw new Failure(TIMED_OUT);
  }
  for (const subject of subjects) {
    const body = withMetadata(asSaved(session, subject.manifest), { resourceVersion: undefined });
    const query = session.validatingQuery(MANAGER);
    printWritten(
      session,
      yield* session.call({ verb: 'create', path: collectionOf(subject), query, body }),
      'replaced',
    );
  }
}

export const replace: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...WRITE_FLAGS,
    ...VALIDATE_FLAG,
    ...DELETION_FLAGS,
    'save-config': SWITCH,
    subresource: VALUE,
  },
  *run(session) {
    if (!session.flags.has('filename')) throw new Failure('must specify one of -f and -k');
    const subjects = yield* manifestsOf(session);
    if (session.flags.isOn('force')) return yield* deleteAndCreate(session, subjects);
    for (const subject of subjects) yield* session.attempt(() => put(session, subject));
  },
};
