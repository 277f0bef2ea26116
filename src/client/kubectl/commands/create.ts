// kubectl create: from standard input, and the generators of configuration and policy.
import { base64 } from '@scure/base';
import { configKey } from '../../../go/names.ts';
import { compareStrings, quote } from '../../../go/print.ts';
import { Failure } from '../base/failure.ts';
import { FILE_FLAG, SELECTOR_FLAG, SWITCH, VALIDATE_FLAG, VALUE } from '../base/flags.ts';
import { manifestsOf } from '../base/manifests.ts';
import { splitPair } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { collectionOf, STDIN } from '../base/subject.ts';
import { printWritten } from '../print/objects.ts';
import { generator, GENERATOR_FLAGS, numberOrName, pairsIn } from './generator.ts';
import { asSaved } from './replace.ts';

export const create: Subcommand = {
  flags: { ...FILE_FLAG, ...SELECTOR_FLAG, ...GENERATOR_FLAGS, ...VALIDATE_FLAG },
  *run(session) {
    if (!session.flags.has('filename')) throw new Failure('must specify one of -f and -k');
    const subjects = yield* manifestsOf(session);
    if (subjects.length + session.failures.length === 0) throw new Failure('no objects passed to create');
    const query = session.validatingQuery('kubectl-create');
    for (const subject of subjects) {
      const object = asSaved(session, subject.manifest);
      const body = { ...object, metadata: { ...object.metadata, resourceVersion: undefined } };
      const request = { verb: 'create', path: collectionOf(subject), query, body } as const;
      const context = `error when creating ${STDIN}: `;
      const created =
        session.dryRun === 'client' ? object : yield* session.attempt(() => session.call(request, context));
      if (created) printWritten(session, created, 'created');
    }
  },
};

function literalsOf({ flags }: Session, taken: (key: string) => string, encode = (value: string) => value) {
  const data = new Map<string, string>();
  for (const literal of flags.all('from-literal')) {
    const [key, value] = splitPair(literal);
    if (!key || value === undefined) throw new Failure(`invalid literal source ${literal}, expected key=value`);
    const problems = configKey(key);
    if (problems.length > 0) throw new Failure(`${quote(key)} is not a valid key name: ${problems.join(',')}`);
    if (data.has(key)) throw new Failure(taken(key));
    data.set(key, encode(value));
  }
  return data.size > 0 ? Object.fromEntries([...data].sort(([a], [b]) => compareStrings(a, b))) : undefined;
}

export const createConfigMap = generator({
  command: 'configmap',
  type: 'configmaps',
  context: 'failed to create configmap: ',
  flags: { 'from-literal': VALUE },
  fields: (session, name) => ({
    data: literalsOf(
      session,
      (key) =>
        `cannot add key ${quote(key)}, another key by that name already exists in Data for ConfigMap ${quote(name)}`,
    ),
  }),
});

export const createSecret = generator({
  command: 'secret generic',
  type: 'secrets',
  context: 'failed to create secret ',
  flags: { 'from-literal': VALUE, type: VALUE },
  fields: (session) => ({
    data: literalsOf(
      session,
      (key) => `cannot add key ${key}, another key by that name already exists`,
      (value) => base64.encode(new TextEncoder().encode(value)),
    ),
    type: session.flags.text('type'),
  }),
});

export const createNamespace = generator({
  command: 'namespace',
  type: 'namespaces',
  fields: () => ({ spec: {}, status: {} }),
});

export const createQuota = generator({
  command: 'quota',
  type: 'resourcequotas',
  context: 'failed to create quota: ',
  flags: { hard: VALUE },
  fields: ({ flags }) => ({ spec: { hard: pairsIn(flags.list('hard')) }, status: {} }),
});

export const createBudget = generator({
  command: 'poddisruptionbudget',
  type: 'poddisruptionbudgets',
  context: 'failed to create poddisruptionbudgets: ',
  flags: { selector: VALUE, 'min-available': VALUE, 'max-unavailable': VALUE },
  fields({ flags }) {
    const [least, most] = [flags.text('min-available'), flags.text('max-unavailable')].map(numberOrName);
    const matchLabels = pairsIn(flags.list('selector'));
    if (!matchLabels) throw new Failure('a selector must be specified');
    if (least === undefined && most === undefined)
      throw new Failure('one of min-available or max-unavailable must be specified');
    if (least !== undefined && most !== undefined)
      throw new Failure('min-available and max-unavailable cannot be both specified');
    return {
      spec: { minAvailable: least, selector: { matchLabels }, maxUnavailable: most },
      status: { disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0 },
    };
  },
});

export const createPriorityClass = generator({
  command: 'priorityclass',
  type: 'priorityclasses',
  context: 'failed to create priorityclass: ',
  flags: { value: VALUE, description: VALUE, 'global-default': SWITCH, 'preemption-policy': VALUE },
  fields: ({ flags }) => ({
    value: flags.integer('value') ?? 0,
    globalDefault: flags.isOn('global-default') || undefined,
    description: flags.text('description'),
    preemptionPolicy: flags.text('preemption-policy') ?? 'PreemptLowerPriority',
  }),
});
