// What sets each outcome apart from the others, in a few lines.
import { shorten } from '../../text/wording.ts';
import type { Ending, Look } from './endings.ts';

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
  const before = new Map(removed.map((look) => [look.label, look]));
  const counts = countOf(added.map(({ label }) => label));
  const field = (look: Look | undefined, subject: string, path: string) =>
    look?.fields.has(path) ? `${subject} = ${shorten(look.fields.get(path) ?? '')}` : `${subject} is absent`;
  for (const look of added) {
    const { label } = look;
    const old = before.get(label);
    before.delete(label);
    if (!old) {
      bySubject.set(
        label,
        `${repeated(label, counts.get(label) ?? 1)} ${counts.get(label) === 1 ? 'is' : 'are'} created`,
      );
      atStart.set(label, `${label} does not exist`);
    }
    for (const path of new Set([...look.fields.keys(), ...(old?.fields.keys() ?? [])])) {
      if (look.fields.get(path) === old?.fields.get(path)) continue;
      const subject = `${label} ${path}`;
      bySubject.set(subject, field(look, subject, path));
      if (old) atStart.set(subject, field(old, subject, path));
    }
  }
  for (const label of before.keys()) {
    bySubject.set(label, `${label} is deleted`);
    atStart.set(label, `${label} still exists`);
  }
  return { bySubject, atStart };
}

export function summarise(endings: readonly Ending[]): string[][] {
  const all = endings.map(statementsOf);
  const atStart = new Map(all.flatMap((statements) => [...statements.atStart]));
  const common = countOf(all.flatMap(({ bySubject }) => [...bySubject.values()]));
  // The fields of a created object are worth a line only where they vary among the outcomes that have the object.
  const subjects = countOf(all.flatMap(({ bySubject }) => [...bySubject.keys()]));
  const isTelling = (subject: string, statement: string) =>
    atStart.has(subject)
      ? endings.length === 1 || common.get(statement) !== endings.length
      : common.get(statement) !== (subjects.get(subject.replace(/ \S+$/, '')) ?? subjects.get(subject));

  return endings.map(({ remarks }, index) => {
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
