// kubectl label and kubectl annotate: a GET, a check for values that are in the way, and a merge patch.
import { createMergePatch, type KubeObject } from '../../../apiserver/index.ts';
import { labelValue } from '../../../go/names.ts';
import { quote } from '../../../go/print.ts';
import { hasKeys, own } from '../../../json/json.ts';
import { printJson } from '../../../json/text.ts';
import { Failure, joined } from '../base/failure.ts';
import { ALL_NAMESPACES_FLAG, FILE_FLAG, SELECTOR_FLAG, SWITCH, VALUE, WRITE_FLAGS } from '../base/flags.ts';
import { withMetadata } from '../base/manifests.ts';
import type { Work } from '../base/needs.ts';
import { splitChanges, splitPair, visit } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, pathTo } from '../base/subject.ts';
import { pairsOf } from '../describe/lines.ts';
import { printWritten } from '../print/objects.ts';

type Section = 'labels' | 'annotations';

interface Changes {
  readonly words: readonly string[];
  readonly set: readonly (readonly [key: string, value: string])[];
  readonly removed: readonly string[];
}

const FLAGS = {
  ...FILE_FLAG,
  ...SELECTOR_FLAG,
  ...ALL_NAMESPACES_FLAG,
  ...WRITE_FLAGS,
  all: SWITCH,
  overwrite: SWITCH,
  'field-selector': VALUE,
  'resource-version': VALUE,
};

function changesOf({ flags }: Session, what: 'label' | 'annotation'): Changes {
  const { words, changes } = splitChanges(flags.operands, what);
  if (words.length === 0 && !flags.has('filename'))
    throw new Failure('one or more resources must be specified as <resource> <name> or <resource>/<name>');
  if (changes.length === 0) throw new Failure(`at least one ${what} update is required`);
  const pairs = changes.map(splitPair);
  const set = pairs.flatMap(([key, value]) => (value === undefined ? [] : [[key, value] as const]));
  const removed = pairs.flatMap(([key, value]) => (value === undefined ? key.slice(0, -1) : []));
  if (set.some(([key]) => removed.includes(key)))
    throw new Failure(`can not both modify and remove ${what === 'label' ? 'a' : 'an'} ${what} in the same command`);
  return { words, set, removed };
}

/** What `--overwrite` is needed for. */
function inTheWay({ flags }: Session, values: Record<string, string> | undefined, { set }: Changes): string[] {
  return set
    .filter(([key, value]) => !flags.isOn('overwrite') && (own(values, key) ?? value) !== value)
    .map(([key]) => `'${key}' already has a value (${own(values, key)})`);
}

function changed({ flags }: Session, object: KubeObject, section: Section, { set, removed }: Changes): KubeObject {
  const kept = Object.entries(object.metadata[section] ?? {}).filter(([key]) => !removed.includes(key));
  const resourceVersion = flags.text('resource-version') ?? object.metadata.resourceVersion;
  return withMetadata(object, { [section]: Object.fromEntries([...kept, ...set]), resourceVersion });
}

function* send(session: Session, found: Found, wanted: KubeObject, manager: string): Work<KubeObject> {
  if (session.dryRun === 'client') return wanted;
  // A version that was asked for is sent even when it is the one that was read.
  const read = session.flags.text('resource-version')
    ? withMetadata(found.object, { resourceVersion: '' })
    : found.object;
  const body = createMergePatch(read, wanted);
  return yield* session.call({ verb: 'patch', path: pathTo(found), query: session.writeQuery(manager), body });
}

export const label: Subcommand = {
  flags: { ...FLAGS, list: SWITCH },
  *run(session) {
    if (session.flags.isOn('list'))
      return yield* visit(session, {}, ({ object }) =>
        pairsOf(object.metadata.labels).forEach((pair) => session.say(pair)),
      );
    const changes = changesOf(session, 'label');
    for (const [key, value] of changes.set) {
      const problems = labelValue(value);
      if (problems.length > 0)
        throw new Failure(`invalid label value: ${quote(`${key}=${value}`)}: ${problems.join(';')}`);
    }
    yield* visit(session, changes, function* (found) {
      const { labels } = found.object.metadata;
      const absent = changes.removed.filter((key) => own(labels, key) === undefined);
      if (session.dryRun !== 'client') for (const key of absent) session.say(`label ${quote(key)} not found.`);
      const conflicts = inTheWay(session, labels, changes).map(
        (text) => new Failure(`${text}, and --overwrite is false`),
      );
      if (conflicts.length > 0) throw new Failure(joined(conflicts));
      const wanted = changed(session, found.object, 'labels', changes);
      const isChange = session.flags.has('resource-version') || hasKeys(createMergePatch(found.object, wanted));
      const isShorter = printJson(wanted).length < printJson(found.object).length;
      const done = !isChange ? 'not labeled' : isShorter && !session.flags.isOn('overwrite') ? 'unlabeled' : 'labeled';
      printWritten(session, yield* send(session, found, wanted, 'kubectl-label'), done);
    });
  },
};

export const annotate: Subcommand = {
  flags: FLAGS,
  *run(session) {
    const changes = changesOf(session, 'annotation');
    // The cause of a change may always be replaced.
    const guarded = { ...changes, set: changes.set.filter(([key]) => key !== 'kubernetes.io/change-cause') };
    yield* visit(session, changes, function* (found) {
      const conflicts = inTheWay(session, found.object.metadata.annotations, guarded);
      if (conflicts.length > 0)
        throw new Failure(
          `--overwrite is false but found the following declared annotation(s): ${conflicts.join('; ')}`,
        );
      const wanted = changed(session, found.object, 'annotations', changes);
      printWritten(session, yield* send(session, found, wanted, 'kubectl-annotate'), 'annotated');
    });
  },
};
