// From `cm a b`, `deploy/web svc/web`, `pods -l app=web` or `-f -` to the objects that they mean.
import type { KubeObject } from '../../../apiserver/index.ts';
import { Failure } from './failure.ts';
import { manifestsOf } from './manifests.ts';
import { resultOf, type Work } from './needs.ts';
import { accepted, type Session } from './session.ts';
import { type Found, listed, lookUp, pathTo, type Subject, subjectIn } from './subject.ts';

export interface Selecting {
  /** By default the command's operands. */
  readonly words?: readonly string[];
  /** A bare type means all of its objects, without `--all`. */
  readonly takesAll?: boolean;
  readonly ignoresSelector?: boolean;
  readonly limit?: string;
  readonly subresource?: string;
}

/** A category such as `all` stands for each of its resources. */
function typesIn({ resources }: Session, word: string): string[] {
  const members = resources.filter(({ info }) => info.categories?.includes(word));
  if (members.length === 0) return [word];
  return [...new Set(members.map(({ info, group }) => `${info.name}.${group}`))];
}

function checked(subject: Subject): Subject {
  const { name } = subject;
  if (name === '.' || name === '..') throw new Failure(`invalid resource name "${name}": [may not be '${name}']`);
  return subject;
}

function subjectOfPair(session: Session, word: string): Subject {
  const [type, name, more] = word.split('/');
  if (more !== undefined) throw new Failure('arguments in resource/name form may not have more than one slash');
  if (!type || !name || type.includes(','))
    throw new Failure('arguments in resource/name form must have a single resource and name');
  return checked(subjectIn(session, type, name));
}

/** The objects that a command names, and the collections that it selects from. */
export function* subjectsOf(session: Session, selecting: Selecting = {}): Work<Subject[]> {
  const { flags } = session;
  const { words = flags.operands, takesAll, ignoresSelector } = selecting;
  const [types, ...names] = words;
  if (flags.has('filename')) {
    if (types === undefined) return yield* manifestsOf(session);
    throw new Failure(
      'when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well',
    );
  }
  if (types === undefined) throw new Failure('You must provide one or more resources by argument or filename.');
  const hasSelector = !ignoresSelector && !!(flags.text('selector') ?? flags.text('field-selector'));
  const isNamed = names.length > 0 || types.includes('/');
  if (isNamed && (hasSelector || flags.isOn('all')))
    throw new Failure('name cannot be provided when a selector is specified');
  if (isNamed && flags.isOn('all-namespaces'))
    throw new Failure('a resource cannot be retrieved by name across all namespaces');
  if (words.every((word) => word.includes('/'))) return words.map((word) => subjectOfPair(session, word));
  if (words.some((word) => word.includes('/'))) {
    throw new Failure(
      "there is no need to specify a resource type as a separate argument when passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'",
    );
  }
  const namespace = flags.isOn('all-namespaces') ? '' : session.namespace;
  const subjects = [...new Set(types.split(','))]
    .flatMap((word) => typesIn(session, word))
    .flatMap((type) => (isNamed ? names : ['']).map((name) => checked(subjectIn(session, type, name, namespace))));
  if (isNamed || takesAll || hasSelector || flags.isOn('all')) return subjects;
  throw new Failure('resource(s) were provided, but no name was specified');
}

export const selectorsOf = ({ flags }: Session) => ({
  labelSelector: flags.text('selector'),
  fieldSelector: flags.text('field-selector'),
});

export const foundAs = ({ resource }: Subject, object: KubeObject): Found => ({
  resource,
  object,
  name: object.metadata.name ?? '',
  namespace: object.metadata.namespace ?? '',
});

/** Reads one object, or lists a collection. */
export function* find(session: Session, subject: Subject, { limit, subresource }: Selecting = {}): Work<Found[]> {
  if (subject.name)
    return [{ ...subject, object: accepted(yield* lookUp(session, subject, { path: pathTo(subject, subresource) })) }];
  const objects = yield* listed(session, subject, { ...selectorsOf(session), limit });
  return objects.map((object) => foundAs(subject, object));
}

/** Reads each selected object and acts on it, before it reads the next. */
export function* visit(session: Session, selecting: Selecting, act: (found: Found) => Work | void): Work {
  for (const subject of yield* subjectsOf(session, selecting)) {
    for (const found of (yield* session.attempt(() => find(session, subject, selecting))) ?? []) {
      yield* session.attempt(() => resultOf(act(found)));
    }
  }
}

/** Reads all of the selected objects first. */
export function* findAll(session: Session, selecting: Selecting = {}): Work<Found[]> {
  const all: Found[] = [];
  yield* visit(session, selecting, (found) => void all.push(found));
  return all;
}

/** Parts `TYPE NAME a=1 b-` into what selects objects and what changes them. */
export function splitChanges(words: readonly string[], what: string): { words: string[]; changes: string[] } {
  const isChange = (word: string) => (word.includes('=') && !word.startsWith('=')) || /.-$/s.test(word);
  const first = words.some(isChange) ? words.findIndex(isChange) : words.length;
  const stray = words.slice(first).find((word) => !isChange(word));
  if (stray !== undefined) throw new Failure(`all resources must be specified before ${what} changes: ${stray}`);
  return { words: words.slice(0, first), changes: words.slice(first) };
}

/** `a=b=c` is the key `a` and the value `b=c`. */
export function splitPair(pair: string): [key: string, value: string | undefined] {
  const [key = '', value] = pair.split(/=(.*)/s);
  return [key, value];
}
