// kubectl wait.
import type { KubeObject } from '../../../apiserver/index.ts';
import { print, quote } from '../../../go/print.ts';
import { itemsIn, objectIn, textIn } from '../../../json/loose.ts';
import { Failure } from '../base/failure.ts';
import { ALL_NAMESPACES_FLAG, FILE_FLAG, OUTPUT_FLAGS, SELECTOR_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import type { Answer, Work } from '../base/needs.ts';
import { find, selectorsOf, splitPair, subjectsOf, visit } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, getting, pathTo, pluralName, type Subject } from '../base/subject.ts';
import { TIMED_OUT, timedOutOn, waitUntilGone, watchUntil } from '../base/watching.ts';
import { printObject } from '../print/objects.ts';
import { relaxedPath } from '../print/templates.ts';

const DEFAULT_TIMEOUT = 30_000;

type Condition = (object: KubeObject) => boolean;

function hasCondition(type: string, wanted = 'true'): Condition {
  return ({ metadata, status }) => {
    const { conditions, observedGeneration } = objectIn(status);
    const condition = itemsIn(conditions).find((each) => textIn(each.type).toLowerCase() === type.toLowerCase());
    const observed = condition?.observedGeneration ?? observedGeneration;
    const isStale = typeof observed === 'number' && observed < (metadata.generation ?? 0);
    return !isStale && textIn(condition?.status).toLowerCase() === wanted.toLowerCase();
  };
}

function hasValue(expression: string): Condition {
  // A filter's `==` belongs to the path.
  const [path = '', wanted] = expression.split(/(?<![=!<>])=(?!=)(.*)/s);
  const pick = relaxedPath(path);
  return (object) => {
    const [value, second] = pick(object);
    if (second !== undefined) throw new Failure('given jsonpath expression matches more than one value');
    if (value === undefined || wanted === undefined) return value !== undefined;
    if (typeof value === 'object' && value !== null)
      throw new Failure('jsonpath leads to a nested object or list which is not supported');
    return print(value).trim() === wanted.replace(/^['"]|['"]$/g, '').trim();
  };
}

function conditionOf(text: string): Condition | 'create' | 'delete' {
  const [kind, rest] = splitPair(text);
  const word = text.toLowerCase();
  if (word === 'create' || word === 'delete') return word;
  if (kind.toLowerCase() === 'condition' && rest !== undefined) return hasCondition(...splitPair(rest));
  if (kind === 'jsonpath' && rest !== undefined) return hasValue(rest);
  throw new Failure(`unrecognized condition: ${quote(text)}`);
}

function* waitUntilThere(session: Session, subject: Subject, timeout: number | undefined): Work {
  const query = selectorsOf(session);
  const request = subject.name ? getting(subject) : ({ verb: 'list', path: pathTo(subject), query } as const);
  const isThere = ({ status, body }: Answer) =>
    subject.name ? status !== 404 : itemsIn(objectIn(body).items).length > 0;
  for (;;) {
    try {
      if ((yield* find(session, subject)).length > 0) return;
    } catch (error) {
      if (!(error instanceof Failure) || error.answer?.status !== 404) throw error;
    }
    if (!(yield* session.poll(request, isThere, timeout))) throw new Failure(TIMED_OUT);
  }
}

function* waitUntilMet(session: Session, found: Found, isMet: Condition, timeout: number | undefined): Work {
  if (timeout === 0) {
    if (!isMet(yield* session.call(getting(found)))) throw new Failure(`condition not met for ${pluralName(found)}`);
  } else if (!(yield* watchUntil(session, found, (object) => !!object && isMet(object), timeout)))
    throw timedOutOn(found);
}

export const wait: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...SELECTOR_FLAG,
    ...ALL_NAMESPACES_FLAG,
    ...OUTPUT_FLAGS,
    all: SWITCH,
    'field-selector': VALUE,
    for: VALUE,
    timeout: VALUE,
  },
  *run(session) {
    const { flags, failures } = session;
    const condition = conditionOf(flags.text('for') ?? '');
    const asked = flags.duration('timeout') ?? DEFAULT_TIMEOUT;
    const timeout = asked < 0 ? undefined : asked;
    if (condition === 'create')
      for (const subject of yield* subjectsOf(session)) yield* waitUntilThere(session, subject, timeout);
    let count = 0;
    yield* visit(session, {}, function* (found) {
      count++;
      if (condition === 'delete') yield* waitUntilGone(session, found, undefined, timeout);
      else if (condition !== 'create') yield* waitUntilMet(session, found, condition, timeout);
      printObject(session, found.object, 'condition met');
    });
    if (condition === 'delete') failures.push(...failures.splice(0).filter(({ answer }) => answer?.status !== 404));
    else if (count + failures.length === 0) throw new Failure('no matching resources found');
  },
};
