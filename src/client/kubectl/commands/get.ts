// kubectl get. The server lays out the table; any other format is made from the objects themselves.
import type { KubeObject } from '../../../apiserver/index.ts';
import { compareStrings, print } from '../../../go/print.ts';
import { type Json, own } from '../../../json/json.ts';
import { itemsIn } from '../../../json/loose.ts';
import type { ClientRequest } from '../../request.ts';
import { Failure, usageFailure } from '../base/failure.ts';
import { ALL_NAMESPACES_FLAG, FILE_FLAG, OUTPUT_FLAGS, SELECTOR_FLAG, SWITCH, VALUE } from '../base/flags.ts';
import { obtain, type Work } from '../base/needs.ts';
import { find, selectorsOf, subjectsOf } from '../base/selection.ts';
import { accepted, type Session, type Subcommand } from '../base/session.ts';
import { collectionOf, kindName, lookUp, PAGE_SIZE, pagesOf, pathTo, type Subject } from '../base/subject.ts';
import { tableText } from '../print/columns.ts';
import { formatOf, FORMATS, printList, printObject, sayNoneFound } from '../print/objects.ts';
import { customColumnsText, relaxedPath } from '../print/templates.ts';

interface Table {
  readonly metadata?: { continue?: string };
  readonly columnDefinitions?: readonly { name: string; format: string; priority: number }[] | null;
  readonly rows?: readonly { cells: Json[]; object: KubeObject }[] | null;
}

const AS_TABLE = { accept: 'application/json;as=Table;v=v1;g=meta.k8s.io,application/json' };

/** A list that is to be sorted is read whole. */
const limitOf = ({ flags }: Session) => (flags.text('sort-by') ? undefined : PAGE_SIZE);

function sortedBy<Item>({ flags }: Session, items: readonly Item[], objectOf: (item: Item) => Json): readonly Item[] {
  const path = flags.text('sort-by');
  if (!path) return items;
  const pick = relaxedPath(path);
  const keyOf = (item: Item) => pick(objectOf(item))[0] ?? '';
  // Numbers within text count by their value.
  const padded = (key: Json) => print(key).replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return items.toSorted((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    return typeof a === 'number' && typeof b === 'number' ? a - b : compareStrings(padded(a), padded(b));
  });
}

/** With `--ignore-not-found`, a missing object is no error. */
function* readEach<Item>(
  session: Session,
  subjects: readonly Subject[],
  read: (subject: Subject) => Work<Item[]>,
): Work<Item[]> {
  const items: Item[] = [];
  for (const subject of subjects) {
    const found = yield* session.attempt(() => read(subject));
    if (found) items.push(...found);
    else if (session.flags.isOn('ignore-not-found') && session.failures.at(-1)?.answer?.status === 404)
      session.failures.pop();
  }
  return items;
}

function* tablesOf(session: Session, subject: Subject): Work<Table[]> {
  const query = { includeObject: session.flags.text('sort-by') && 'Object' };
  if (subject.name) {
    const path = pathTo(subject, session.flags.text('subresource'));
    return [accepted<Table>(yield* lookUp(session, subject, { path, query, headers: AS_TABLE }))];
  }
  return yield* pagesOf<Table>(session, {
    verb: 'list',
    path: collectionOf(subject),
    query: { ...query, ...selectorsOf(session), limit: limitOf(session) },
    headers: AS_TABLE,
  });
}

/** A cell shows its first line only. */
const cellText = (cell: Json | undefined) => (cell == null ? '' : print(cell).replace(/[\n\r\f].*/s, '...'));

function labelsText(labels: Record<string, string> = {}): string {
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  return pairs.sort().join(',') || '<none>';
}

/** Nothing for tables without a row. `prefix` goes before each name. */
function textOfTables(session: Session, { resource }: Subject, tables: readonly Table[], prefix: string): string[] {
  const { flags } = session;
  const rows = tables.flatMap((table) => table.rows ?? []);
  if (rows.length === 0) return [];
  const columns = [...(tables[0]?.columnDefinitions ?? []).entries()].filter(
    ([, { priority }]) => priority === 0 || formatOf(session)[0] === 'wide',
  );
  const showsNamespace = flags.isOn('all-namespaces') && resource.info.namespaced;
  const [labelKeys, showsLabels] = [flags.list('label-columns'), flags.isOn('show-labels')];
  const headers = [
    ...(showsNamespace ? ['namespace'] : []),
    ...columns.map(([, { name }]) => name),
    ...labelKeys.map((key) => key.slice(key.lastIndexOf('/') + 1)),
    ...(showsLabels ? ['labels'] : []),
  ].map((header) => header.toUpperCase());
  const lines = sortedBy(session, rows, ({ object }) => object).map(({ cells, object: { metadata } }) => [
    ...(showsNamespace ? [metadata.namespace ?? ''] : []),
    ...columns.map(([index, { format }]) => (format === 'name' ? prefix : '') + cellText(cells[index])),
    ...labelKeys.map((key) => own(metadata.labels, key) ?? ''),
    ...(showsLabels ? [labelsText(metadata.labels)] : []),
  ]);
  return [tableText(flags.isOn('no-headers') ? lines : [headers, ...lines])];
}

function* printTables(session: Session, subjects: readonly Subject[]): Work {
  const { flags } = session;
  const read = yield* readEach(session, subjects, function* (subject) {
    return [{ subject, tables: yield* tablesOf(session, subject) }];
  });
  const showsKind = flags.isOn('show-kind') || new Set(subjects.map(({ resource }) => resource)).size > 1;
  // Objects of one kind that follow each other share a table.
  const groups: typeof read = [];
  for (const { subject, tables } of read) {
    const last = groups.at(-1);
    if (last?.subject.resource === subject.resource) last.tables.push(...tables);
    else groups.push({ subject, tables });
  }
  const texts = groups.flatMap(({ subject, tables }) =>
    textOfTables(session, subject, tables, showsKind ? `${kindName(subject.resource)}/` : ''),
  );
  session.write(texts.join(flags.isOn('no-headers') ? '' : '\n'));
  if (texts.length > 0 || session.failures.length > 0 || flags.isOn('ignore-not-found')) return;
  sayNoneFound(
    session,
    subjects.every(({ resource }) => resource.info.namespaced),
  );
}

function* printObjects(session: Session, subjects: readonly Subject[]): Work {
  const { flags } = session;
  const selecting = { limit: limitOf(session), subresource: flags.text('subresource') };
  const found = yield* readEach(session, subjects, (subject) => find(session, subject, selecting));
  const objects = sortedBy(session, found, ({ object }) => object).map(({ object }) => object);
  const [format, columns = ''] = formatOf(session);
  const isSingle = subjects.length === 1 && subjects[0]?.name;
  if (objects.length === 0 && (isSingle || flags.isOn('ignore-not-found'))) return;
  if (format === 'custom-columns') session.write(customColumnsText(columns, objects, !flags.isOn('no-headers')));
  else if (isSingle && objects[0]) printObject(session, objects[0], '');
  else printList(session, objects, { resourceVersion: '' });
}

/** A column never gets narrower, and the rows above are not printed again. */
function tablePrinter(session: Session, subject: Subject): (table: Table) => void {
  const tables: Table[] = [];
  let printed = 0;
  return (table) => {
    tables.push(table);
    const lines = textOfTables(session, subject, tables, '').flatMap((text) => text.split('\n').slice(0, -1));
    for (const line of lines.slice(printed)) session.say(line);
    printed = lines.length;
  };
}

/** It prints each change for as long as its watch lasts. */
function* watch(session: Session, [subject, second]: readonly Subject[]): Work {
  if (!subject || second) throw new Failure('you may only specify a single resource type');
  const isTable = ['', 'wide'].includes(formatOf(session)[0]);
  const [headers, printTable] = [isTable ? AS_TABLE : undefined, tablePrinter(session, subject)];
  const show = (body: KubeObject) => (isTable ? printTable(body as Table) : printObject(session, body, ''));
  const path = collectionOf(subject);
  let query: ClientRequest['query'] = { fieldSelector: `metadata.name=${subject.name}`, resourceVersion: '0' };
  if (subject.name) show(accepted(yield* lookUp(session, subject, { headers })));
  else {
    const pages = yield* pagesOf<KubeObject & Table>(session, {
      verb: 'list',
      path,
      headers,
      query: { ...selectorsOf(session), limit: PAGE_SIZE },
    });
    const type = { apiVersion: subject.resource.apiVersion, kind: subject.resource.info.kind };
    for (const page of pages)
      for (const body of isTable ? [page] : itemsIn(page.items)) show({ ...type, ...body } as KubeObject);
    query = { ...selectorsOf(session), resourceVersion: pages.at(-1)?.metadata.resourceVersion };
  }
  yield* session.call({ verb: 'watch', path, headers, query });
  // A watch of one object starts with the object itself, which has been printed.
  for (let skips = !!subject.name; ; skips = false) {
    const event = yield* obtain({ kind: 'event' });
    if (typeof event === 'string' || event.type === 'ERROR') return;
    if (!skips) show(event.object);
  }
}

export const get: Subcommand = {
  flags: {
    ...FILE_FLAG,
    ...SELECTOR_FLAG,
    ...ALL_NAMESPACES_FLAG,
    ...OUTPUT_FLAGS,
    'field-selector': VALUE,
    'ignore-not-found': SWITCH,
    'label-columns': { short: 'L' },
    'no-headers': SWITCH,
    'show-kind': SWITCH,
    'show-labels': SWITCH,
    'sort-by': VALUE,
    subresource: VALUE,
    watch: { ...SWITCH, short: 'w' },
  },
  formats: [...FORMATS, 'wide', 'custom-columns'],
  *run(session) {
    const { flags } = session;
    if (flags.operands.length === 0 && !flags.has('filename')) {
      session.complain(
        'You must specify the type of resource to get. Use "kubectl api-resources" for a complete list of supported resources.\n',
      );
      throw usageFailure(
        'get',
        'Required resource not specified.\nUse "kubectl explain <resource>" for a detailed description of that resource (e.g. kubectl explain pods).',
      );
    }
    const subjects = yield* subjectsOf(session, { takesAll: true });
    if (flags.has('subresource') && subjects.some(({ name }) => !name))
      throw new Failure('subresource cannot be used when bulk resources are specified');
    if (flags.isOn('watch')) return yield* watch(session, subjects);
    yield* (['', 'wide'].includes(formatOf(session)[0]) ? printTables : printObjects)(session, subjects);
  },
};
