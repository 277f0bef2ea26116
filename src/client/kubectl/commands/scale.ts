// kubectl scale: a patch of the scale subresource or, with a precondition, a GET and a PUT that are retried.
import type { autoscaling } from '../../../apiserver/generated/types.ts';
import { Failure, joined } from '../base/failure.ts';
import { DRY_RUN_FLAG, FILE_FLAG, OUTPUT_FLAGS, SELECTOR_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import { obtain, type Work } from '../base/needs.ts';
import { findAll } from '../base/selection.ts';
import { accepted, type Session, type Subcommand } from '../base/session.ts';
import { pathTo } from '../base/subject.ts';
import { printWritten } from '../print/objects.ts';

/** It tries each second for five minutes. */
const ATTEMPTS = 300;

function* scaleIfAsExpected(session: Session, path: string, replicas: number): Work {
  const [size = -1, version] = [session.flags.integer('current-replicas'), session.flags.text('resource-version')];
  for (let attempt = 1; ; attempt++) {
    const read = yield* session.call<autoscaling.Scale>({ verb: 'get', path });
    const [current, stored] = [read.spec?.replicas ?? 0, read.metadata.resourceVersion];
    if (size !== -1 && size !== current) throw new Failure(`Expected replicas to be ${size}, was ${current}`);
    if (version && version !== stored) throw new Failure(`Expected resource version to be ${version}, was ${stored}`);
    const body = { ...read, spec: { replicas: replicas || undefined } };
    const answer = yield* session.send({ verb: 'put', path, query: session.writeQuery(), body });
    if (answer.status !== 409 || version || attempt === ATTEMPTS) return void accepted(answer);
    yield* obtain({ kind: 'pause', duration: 1000 });
  }
}

export const scale: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...SELECTOR_FLAG,
    ...OUTPUT_FLAGS,
    ...DRY_RUN_FLAG,
    all: SWITCH,
    replicas: VALUE,
    'current-replicas': VALUE,
    'resource-version': VALUE,
  },
  *run(session) {
    const { flags, failures } = session;
    flags.require('replicas');
    const replicas = flags.integer('replicas') ?? 0;
    if (replicas < 0)
      throw new Failure('The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0');
    const all = yield* findAll(session);
    if (all.length === 0) {
      const [causes, answer] = [failures.length > 0 ? ` ${joined(failures)}` : '', failures.splice(0)[0]?.answer];
      throw new Failure(`no objects passed to scale${causes}`, answer);
    }
    const hasPrecondition = (flags.integer('current-replicas') ?? -1) !== -1 || flags.text('resource-version');
    for (const found of all) {
      const [path, query] = [pathTo(found, 'scale'), session.writeQuery()];
      if (session.dryRun !== 'client') {
        if (hasPrecondition) yield* scaleIfAsExpected(session, path, replicas);
        else yield* session.call({ verb: 'patch', path, query, body: { spec: { replicas } } });
      }
      printWritten(session, found.object, 'scaled');
    }
  },
};
