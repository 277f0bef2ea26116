// kubectl rollout restart, pause and resume: each patches one field.
import type { apps } from '../../../apiserver/generated/types.ts';
import { type KubeObject, timestamp } from '../../../apiserver/index.ts';
import { Failure } from '../base/failure.ts';
import { FILE_FLAG, OUTPUT_FLAGS, SELECTOR_FLAG, VALUE } from '../base/flags.ts';
import { obtain, type Work } from '../base/needs.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { quotedName } from '../base/subject.ts';
import { findBuiltIn, patchChange } from '../base/workloads.ts';
import { printObject } from '../print/objects.ts';

const FLAGS = { ...FILE_FLAG, ...SELECTOR_FLAG, ...OUTPUT_FLAGS, 'field-manager': VALUE };

/** `change` changes the spec of a copy, or says why it cannot. */
function* changeEach(
  session: Session,
  done: string,
  change: (spec: apps.DeploymentSpec, kind: string) => string | void,
): Work {
  for (const found of yield* findBuiltIn(session, { takesAll: true })) {
    const changeCopy = (copy: KubeObject) => {
      const obstacle = change((copy.spec ?? {}) as apps.DeploymentSpec, copy.kind);
      if (obstacle) throw new Failure(`${quotedName(found)} ${obstacle}`);
    };
    yield* session.attempt(function* () {
      const changed = yield* patchChange(session, found, {
        manager: 'kubectl-rollout',
        context: 'failed to patch: ',
        change: changeCopy,
      });
      if (changed) return printObject(session, changed, done);
      throw new Failure(
        `failed to create patch for ${found.name}: if restart has already been triggered within the past second, please wait before attempting to trigger another`,
      );
    });
  }
}

export const rolloutRestart: Subcommand = {
  flags: FLAGS,
  *run(session) {
    const now = timestamp(yield* obtain({ kind: 'clock' }));
    yield* changeEach(session, 'restarted', (spec, kind) => {
      if (!['Deployment', 'DaemonSet', 'StatefulSet'].includes(kind)) return 'restarting is not supported';
      if (spec.paused) return "can't restart paused deployment (run rollout resume first)";
      const { metadata } = spec.template;
      metadata.annotations = { ...metadata.annotations, 'kubectl.kubernetes.io/restartedAt': now };
    });
  },
};

export const rolloutPause: Subcommand = {
  flags: FLAGS,
  run: (session) =>
    changeEach(session, 'paused', (spec, kind) => {
      if (kind !== 'Deployment') return 'pausing is not supported';
      if (spec.paused) return 'is already paused';
      spec.paused = true;
    }),
};

export const rolloutResume: Subcommand = {
  flags: FLAGS,
  run: (session) =>
    changeEach(session, 'resumed', (spec, kind) => {
      if (kind !== 'Deployment') return 'resuming is not supported';
      if (!spec.paused) return 'is not paused';
      spec.paused = undefined;
    }),
};
