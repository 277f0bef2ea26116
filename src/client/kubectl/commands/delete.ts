// kubectl delete: a DELETE for each object, then a wait until each is gone.
import { quote } from '../../../go/print.ts';
import { objectIn, textIn } from '../../../json/loose.ts';
import { Failure } from '../base/failure.ts';
import { ALL_NAMESPACES_FLAG, DRY_RUN_FLAG, FILE_FLAG, SELECTOR_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import type { Work } from '../base/needs.ts';
import { find, subjectsOf } from '../base/selection.ts';
import { accepted, type Session, type Subcommand } from '../base/session.ts';
import { kindName, pathTo, STDIN, type Subject } from '../base/subject.ts';
import { waitUntilGone } from '../base/watching.ts';
import { dryRunNote } from '../print/objects.ts';

const POLICIES = new Map([
  ['background', 'Background'],
  ['foreground', 'Foreground'],
  ['orphan', 'Orphan'],
]);

export const DELETION_FLAGS = { cascade: { bare: 'background' }, 'grace-period': VALUE, force: SWITCH, timeout: VALUE };

/** Without `--force`, the shortest grace is a second. */
function graceOf({ flags }: Session, isForced: boolean): number | undefined {
  const asked = flags.isOn('now') ? 1 : (flags.integer('grace-period') ?? -1);
  if (asked < 0) return isForced ? 0 : undefined;
  return asked === 0 && !isForced ? 1 : asked;
}

export interface Deleting {
  readonly isForced?: boolean;
  readonly mayBeMissing: boolean;
}

/** Gives the uid of what was deleted. */
export function* deleteOne(session: Session, subject: Subject, deleting: Deleting): Work<string | undefined> {
  const { flags, dryRun } = session;
  const cascade = flags.text('cascade') ?? 'background';
  const propagationPolicy = POLICIES.get(cascade);
  if (!propagationPolicy)
    throw new Failure(`invalid cascade value (${cascade}). Must be "background", "foreground", or "orphan"`);
  const gracePeriodSeconds = graceOf(session, deleting.isForced ?? false);
  const body = { gracePeriodSeconds, propagationPolicy, dryRun: dryRun && ['All'] };
  const answer = dryRun === 'client' ? undefined : yield* session.send({ verb: 'delete', path: pathTo(subject), body });
  if (answer?.status === 404 && deleting.mayBeMissing) return undefined;
  const { metadata, details } = objectIn(
    answer && accepted(answer, subject.manifest && `error when deleting ${STDIN}: `),
  );

  const { resource, name, namespace } = subject;
  const done = `${gracePeriodSeconds === 0 ? 'force ' : ''}deleted${namespace && ` from ${namespace} namespace`}`;
  if (flags.text('output') === 'name') session.say(`${kindName(resource)}/${name}`);
  else session.say(`${kindName(resource)} ${quote(name)} ${done}${dryRunNote(session)}`);
  return textIn(objectIn(metadata).uid ?? objectIn(details).uid) || undefined;
}

export const remove: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...SELECTOR_FLAG,
    ...ALL_NAMESPACES_FLAG,
    ...DRY_RUN_FLAG,
    ...DELETION_FLAGS,
    output: { short: 'o' },
    'field-selector': VALUE,
    all: SWITCH,
    'ignore-not-found': SWITCH,
    now: SWITCH,
    wait: SWITCH,
  },
  formats: ['name'],
  *run(session) {
    const { flags } = session;
    const isForced = flags.isOn('force');
    if (graceOf(session, isForced) === 0) {
      session.warn(
        'Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.',
      );
    }
    const deleted = new Map<Subject, string | undefined>();
    for (const selected of yield* subjectsOf(session)) {
      const mayBeMissing = flags.isOn('ignore-not-found', !selected.name);
      const subjects = selected.name ? [selected] : yield* session.attempt(() => find(session, selected));
      for (const subject of subjects ?? [])
        deleted.set(subject, yield* session.attempt(() => deleteOne(session, subject, { isForced, mayBeMissing })));
    }
    if (session.failures.length > 0) return;
    if (deleted.size === 0) session.say('No resources found');
    if (!flags.isOn('wait', true) || session.dryRun) return;
    for (const [subject, uid] of deleted) {
      try {
        yield* waitUntilGone(session, subject, uid, flags.duration('timeout') || undefined);
      } catch (error) {
        // Someone who may delete but not read is not kept waiting.
        if (!(error instanceof Failure) || error.answer?.status !== 403) throw error;
      }
    }
  },
};
