// kubectl describe: it reads each object again, then what belongs to it, and its events.
import { humanDuration } from '../../../apiserver/duration.ts';
import type { core } from '../../../apiserver/generated/types.ts';
import type { KubeObject } from '../../../apiserver/index.ts';
import { compareStrings } from '../../../go/print.ts';
import { own } from '../../../json/json.ts';
import { Failure } from '../base/failure.ts';
import { ALL_NAMESPACES_FLAG, FILE_FLAG, SELECTOR_FLAG, SWITCH } from '../base/flags.ts';
import { obtain, resultOf, type Work } from '../base/needs.ts';
import { find, subjectsOf } from '../base/selection.ts';
import type { Session, Subcommand } from '../base/session.ts';
import { type Found, getting, kindName, listed, PAGE_SIZE, type Subject, subjectIn } from '../base/subject.ts';
import { anyKind, DESCRIBERS } from '../describe/kinds.ts';
import { field, NONE, section } from '../describe/lines.ts';
import { aligned } from '../print/columns.ts';
import { sayNoneFound } from '../print/objects.ts';

function eventRow(event: core.Event, now: number): string {
  const { type, reason, message = '', source, count = 0, series } = event;
  const since = (time: string | null | undefined) =>
    time ? humanDuration(Math.max(0, Math.trunc((now - Date.parse(time)) / 1000))) : '<unknown>';
  const first = since(event.eventTime ?? event.firstTimestamp);
  const [times, last] = series ? [series.count ?? 0, series.lastObservedTime] : [count, event.lastTimestamp];
  const age = times > 1 ? `${since(last)} (x${times} over ${first})` : first;
  return [type, reason, age, source.component || event.reportingComponent, message.trim()].join('\t');
}

function* eventLines(session: Session, { kind, metadata: { name, namespace = '', uid } }: KubeObject): Work<string[]> {
  const involved = Object.entries({ name, namespace, ...(kind !== 'Pod' && { kind }), uid });
  const fieldSelector = involved.map(([key, value]) => `involvedObject.${key}=${value}`).join();
  const events = yield* listed<core.Event>(session, subjectIn(session, 'events', '', namespace), {
    fieldSelector,
    limit: PAGE_SIZE,
  });
  if (events.length === 0) return [field('Events', NONE)];
  const now = yield* obtain({ kind: 'clock' });
  const rows = events
    .sort((a, b) => compareStrings(a.lastTimestamp ?? '', b.lastTimestamp ?? ''))
    .map((event) => eventRow(event, now));
  return section('Events', ['Type\tReason\tAge\tFrom\tMessage', '----\t------\t----\t----\t-------', ...rows]);
}

/** A name that no object has is taken as the start of names. */
function* findByPrefix(session: Session, subject: Subject): Work<Found[]> {
  try {
    return yield* find(session, subject, { limit: PAGE_SIZE });
  } catch (error) {
    if (!(error instanceof Failure) || error.answer?.status !== 404 || session.flags.operands.length !== 2) throw error;
    const all = yield* find(session, { ...subject, name: '' }, { limit: PAGE_SIZE });
    const matching = all.filter(({ name }) => name.startsWith(subject.name));
    if (matching.length === 0) throw error;
    return matching;
  }
}

function* descriptionOf(session: Session, found: Found): Work<string> {
  const object = yield* session.call(getting(found));
  const describer = own(DESCRIBERS, kindName(found.resource)) ?? anyKind;
  const lines = yield* resultOf(describer(object, session));
  const hasEvents = object.kind !== 'Secret' && session.flags.isOn('show-events', true);
  const events = hasEvents ? yield* eventLines(session, object) : [];
  return aligned(`${[...lines, ...events].join('\n')}\n`, 2);
}

export const describe: Subcommand = {
  flags: { ...FILE_FLAG, ...SELECTOR_FLAG, ...ALL_NAMESPACES_FLAG, 'show-events': SWITCH },
  *run(session) {
    const [all, texts]: [Found[], string[]] = [[], []];
    const subjects = yield* subjectsOf(session, { takesAll: true });
    for (const subject of subjects) all.push(...((yield* session.attempt(() => findByPrefix(session, subject))) ?? []));
    for (const found of all) texts.push((yield* session.attempt(() => descriptionOf(session, found))) ?? '');
    session.write(texts.filter(Boolean).join('\n\n'));
    if (all.length + session.failures.length === 0) sayNoneFound(session, true);
  },
};
