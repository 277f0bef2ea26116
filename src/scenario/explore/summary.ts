// What sets each outcome apart from the others, in a few lines.
import { groupBy } from '../../json/group-by.ts';
import { shorten } from '../../text/wording.ts';
import { itemAt } from '../run/world.ts';
import type { Ending, PlainObject } from './endings.ts';

const MAX_LINES = 8;

function countOf(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

const repeated = (text: string, count: number) => (count > 1 ? `${count} × ${text}` : text);

/** Each statement is about a subject: an object, or one field of it. `atStart` is what holds of a subject that has none. */
interface Statements {
  readonly bySubject: Map<string, string>;
  readonly atStart: Map<string, string>;
}

function statementsOf({ added, removed }: Ending): Statements {
  const [bySubject, atStart] = [new Map<string, string>(), new Map<string, string>()];
  const before = new Map(removed.map((object) => [object.label, object]));
  const counts = countOf(added.map(({ label }) => label));
  const field = (object: PlainObject | undefined, subject: string, path: string) =>
    object?.fields.has(path) ? `${subject} = ${shorten(object.fields.get(path) ?? '')}` : `${subject} is absent`;
  for (const object of added) {
    const { label } = object;
    const old = before.get(label);
    before.delete(label);
    if (!old) {
      bySubject.set(
        label,
        `${repeated(label, counts.get(label) ?? 1)} ${counts.get(label) === 1 ? 'is' : 'are'} created`,
      );
      atStart.set(label, `${label} does not exist`);
    }
    for (const path of new Set([...object.fields.keys(), ...(old?.fields.keys() ?? [])])) {
      if (object.fields.get(path) === old?.fields.get(path)) continue;
      const subject = `${label} ${path}`;
      bySubject.set(subject, field(object, subject, path));
      if (old) atStart.set(subject, field(old, subject, path));
    }
  }
  for (const label of before.keys()) {
    bySubject.set(label, `${label} is deleted`);
    atStart.set(label, `${label} still exists`);
  }
  return { bySubject, atStart };
}

function tellingLines(endings: readonly Ending[]): string[][] {
  const all = endings.map(statementsOf);
  const atStart = new Map(all.flatMap((statements) => [...statements.atStart]));
  const common = countOf(all.flatMap(({ bySubject }) => [...bySubject.values()]));
  // The fields of a created object are worth a line only where they vary among the outcomes that have the object.
  const subjects = countOf(all.flatMap(({ bySubject }) => [...bySubject.keys()]));
  const isTelling = (subject: string, statement: string) =>
    atStart.has(subject)
      ? endings.length === 1 || common.get(statement) !== endings.length
      : common.get(statement) !== (subjects.get(subject.replace(/ \S+$/, '')) ?? subjects.get(subject));

  return endings.map(({ remarks, repeats }, index) => {
    if (repeats === 'storing changes') return ['the cluster never settles', ...new Set(remarks)];
    const { bySubject = new Map<string, string>() } = all[index] ?? {};
    const changed = [...bySubject].flatMap(([subject, statement]) => (isTelling(subject, statement) ? statement : []));
    const gone = [...bySubject].flatMap(([label, statement]) =>
      statement === `${label} is deleted` ? `${label} ` : [],
    );
    const unchanged: string[] = [];
    for (const [subject, statement] of atStart) {
      if (unchanged.length === MAX_LINES) break;
      if (!bySubject.has(subject) && !gone.some((prefix) => subject.startsWith(prefix))) unchanged.push(statement);
    }
    const said = [...countOf(remarks)].map(([remark, count]) => repeated(remark, count));
    const facts = [...changed, ...unchanged];
    const shown = facts.length > MAX_LINES ? [...facts.slice(0, MAX_LINES - 1), 'and more'] : facts;
    const fallback = bySubject.size > 0 ? [...bySubject.values()].slice(0, MAX_LINES) : ['nothing changes'];
    return shown.length + said.length > 0 ? [...shown, ...said] : fallback;
  });
}

/** Two texts from a little before where they part, if they are too long to show whole. */
function whereItDiffers(line: string, others: readonly string[]): string {
  if (line.length <= 160) return line;
  const shared = Math.max(
    0,
    ...others.map((other) => line.split('').findIndex((character, at) => other[at] !== character)),
  );
  return shared < 100 ? shorten(line, 160) : `${line.slice(0, 60)}…${shorten(line.slice(shared - 20), 100)}`;
}

/** For endings whose usual lines are the same: something that is true of each and not of all. */
function furtherLines(alike: readonly Ending[], checkName: (check: number) => string): string[][] {
  const all = alike.map(({ added, removed, failed, leaks }) => {
    const stored = [...countOf(added.flatMap(({ lines }) => lines.slice(1)))].map(([line, count]) =>
      repeated(line, count),
    );
    const changed = removed.map(({ label }) => `${label} is changed or deleted`);
    return [
      ...stored,
      ...changed,
      ...failed.map((check) => `fails “${checkName(check)}”`),
      ...leaks.map((leak) => `leaks ${leak}`),
    ];
  });
  const counts = countOf(all.flatMap((lines) => [...new Set(lines)]));
  const telling = all.map((lines) => lines.filter((line) => counts.get(line) !== alike.length).slice(0, MAX_LINES));
  return telling.map((lines, at) => lines.map((line) => whereItDiffers(line, telling.at(at - 1) ?? [])));
}

/** No two of the summaries are the same. */
export function summarise(endings: readonly Ending[], checkName: (check: number) => string): string[][] {
  const summaries = tellingLines(endings);
  const clashes = () =>
    [...groupBy([...summaries.keys()], (at) => itemAt(summaries, at).join('; ')).values()].filter(
      ({ length }) => length > 1,
    );
  for (const places of clashes()) {
    const further = furtherLines(
      places.map((at) => itemAt(endings, at)),
      checkName,
    );
    places.forEach((at, i) => itemAt(summaries, at).push(...itemAt(further, i)));
  }
  for (const places of clashes())
    places.forEach((at, i) =>
      itemAt(summaries, at).push(`(${i + 1} of ${places.length} that differ in further fields)`),
    );
  return summaries;
}
