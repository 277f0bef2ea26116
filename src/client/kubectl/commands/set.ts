// kubectl set image, set resources and set env.
import type { core } from '../../../apiserver/generated/types.ts';
import { quote } from '../../../go/print.ts';
import { objectIn } from '../../../json/loose.ts';
import { Failure } from '../base/failure.ts';
import { FILE_FLAG, SELECTOR_FLAG, SWITCH, VALUE, WRITE_FLAGS } from '../base/flags.ts';
import type { Work } from '../base/needs.ts';
import { findAll, splitChanges, splitPair } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, pluralName } from '../base/subject.ts';
import { findBuiltIn, patchChange, podSpecOf } from '../base/workloads.ts';
import { printWritten } from '../print/objects.ts';
import { pairsIn } from './generator.ts';

const FLAGS = { ...FILE_FLAG, ...SELECTOR_FLAG, ...WRITE_FLAGS, all: SWITCH };

const containersOf = ({ containers, initContainers }: core.PodSpec) => [
  ...(initContainers ?? []),
  ...(containers ?? []),
];

function* updateEach(
  session: Session,
  all: readonly Found[],
  what: string,
  done: string,
  change: (spec: core.PodSpec, found: Found) => void,
): Work {
  const context = `failed to patch ${what} update to pod template: `;
  for (const found of all) {
    const updated = yield* session.attempt(() =>
      patchChange(session, found, {
        manager: 'kubectl-set',
        context,
        change: (copy) => change(podSpecOf(found, copy), found),
      }),
    );
    if (updated) printWritten(session, updated, done);
  }
}

export const setImage: Subcommand = {
  flags: FLAGS,
  *run(session) {
    const { words, changes } = splitChanges(session.flags.operands, 'image');
    const all = yield* findBuiltIn(session, { words });
    if (session.failures.length > 0) return;
    if (changes.length === 0) throw new Failure('at least one image update is required');
    yield* updateEach(session, all, 'image', 'image updated', (spec) => {
      for (const [name, image] of changes.map(splitPair)) {
        const containers = containersOf(spec).filter((container) => name === '*' || container.name === name);
        if (containers.length === 0)
          session.failures.push(new Failure(`unable to find container named ${quote(name)}`));
        for (const container of containers) container.image = image || undefined;
      }
    });
  },
};

/** A star in the pattern stands for any text. */
function matchesPattern(pattern: string, name: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return name === pattern;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of parts) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity;
  return at + last.length <= name.length && name.endsWith(last);
}

export const setResources: Subcommand = {
  flags: { ...FLAGS, containers: { short: 'c' }, limits: VALUE, requests: VALUE },
  *run(session) {
    const { flags } = session;
    const [limits, requests] = [pairsIn(flags.list('limits')), pairsIn(flags.list('requests'))];
    if (!limits && !requests)
      throw new Failure('you must specify an update to requests or limits (in the form of --requests/--limits)');
    const pattern = flags.text('containers') ?? '*';
    yield* updateEach(session, yield* findBuiltIn(session), 'resources', 'resource requirements updated', (spec) => {
      const containers = containersOf(spec).filter(({ name }) => matchesPattern(pattern, name));
      if (containers.length === 0) throw new Failure(`unable to find container named ${pattern}`);
      for (const { resources } of containers) {
        if (limits) resources.limits = { ...resources.limits, ...limits };
        if (requests) resources.requests = { ...resources.requests, ...requests };
      }
    });
  },
};

/** A variable for each key of the ConfigMap or the Secret that `--from` names. */
function* variablesFrom(session: Session, source: string): Work<core.EnvVar[]> {
  const wanted = session.flags.list('keys');
  return (yield* findAll(session, { words: [source] })).flatMap(({ name, object }) => {
    if (!['ConfigMap', 'Secret'].includes(object.kind)) throw new Failure('unsupported resource specified in --from');
    const keys = Object.keys(objectIn(object.data)).filter((key) => wanted.length === 0 || wanted.includes(key));
    return keys.sort().map((key) => {
      const variable = key.replace(/\W/g, '_').toUpperCase();
      if (variable !== key) session.warn(`key ${key} transferred to ${variable}`);
      return {
        name: variable,
        valueFrom: { [object.kind === 'Secret' ? 'secretKeyRef' : 'configMapKeyRef']: { name, key } },
      };
    });
  });
}

function listing({ name, value = '', valueFrom }: core.EnvVar): string {
  if (!valueFrom) return `${name}=${value}`;
  const { configMapKeyRef, secretKeyRef, fieldRef, resourceFieldRef } = valueFrom;
  const reference = configMapKeyRef ?? secretKeyRef;
  if (reference)
    return `# ${name} from ${secretKeyRef ? 'secret' : 'configmap'} ${reference.name}, key ${reference.key}`;
  return `# ${name} from ${fieldRef ? `field path ${fieldRef.fieldPath}` : `resource field ${resourceFieldRef?.resource}`}`;
}

function updated(
  existing: readonly core.EnvVar[],
  set: readonly core.EnvVar[],
  removed: readonly string[],
): core.EnvVar[] {
  const byName = new Map([...existing, ...set].map((variable) => [variable.name, variable]));
  return [...byName.values()].filter(({ name }) => !removed.includes(name));
}

export const setEnv: Subcommand = {
  flags: {
    ...FLAGS,
    env: { short: 'e' },
    containers: { short: 'c' },
    from: VALUE,
    keys: VALUE,
    prefix: VALUE,
    list: SWITCH,
    overwrite: SWITCH,
  },
  *run(session) {
    const { flags } = session;
    const { words, changes } = splitChanges(flags.operands, 'environment');
    const pairs = [...flags.all('env'), ...changes].map(splitPair);
    const removed = pairs.flatMap(([name, value]) => (value === undefined ? name.slice(0, -1) : []));
    const source = flags.text('from');
    const set = [
      ...pairs.flatMap(([name, value]) => (value === undefined ? [] : { name, value: value || undefined })),
      ...(source ? yield* variablesFrom(session, source) : []),
    ].map((variable): core.EnvVar => ({ ...variable, name: `${flags.text('prefix') ?? ''}${variable.name}` }));
    const all = session.failures.length > 0 ? [] : yield* findBuiltIn(session, { words });
    if (session.failures.length > 0) return;

    const pattern = flags.text('containers') ?? '*';
    yield* updateEach(session, all, 'env', 'env updated', (spec, found) => {
      const { kind } = found.object;
      const containers = containersOf(spec).filter(({ name }) => matchesPattern(pattern, name));
      if (containers.length === 0)
        session.warn(`${kind}/${found.name} does not have any containers matching ${quote(pattern)}`);
      for (const container of containers) {
        const existing = container.env ?? [];
        const taken = existing.find((old) => set.some(({ name, value }) => name === old.name && value !== old.value));
        if (taken && !flags.isOn('overwrite', true))
          throw new Failure(
            `${pluralName(found)} '${taken.name}' already has a value (${taken.value ?? ''}), and --overwrite is false`,
          );
        const variables = updated(existing, set, removed);
        if (!flags.isOn('list')) container.env = variables.length > 0 ? variables : undefined;
        else
          session.say([`# ${kind} ${found.name}, container ${container.name}`, ...variables.map(listing)].join('\n'));
      }
    });
  },
};
