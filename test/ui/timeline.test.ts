// The timeline's layout, which is plain data: no page is needed to test it.
import { describe, expect, test } from 'vitest';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { parseLesson } from '../../src/scenario/lesson/index.ts';
import { explain } from '../../src/trace/explain/explain.ts';
import { arrowsOf } from '../../src/ui/timeline/arrows.ts';
import { carryCursor, openingCursor, requestOf } from '../../src/ui/timeline/cursor.ts';
import { frameOf, pinnedHeight, scrollToShow, staleLabelOf } from '../../src/ui/timeline/frame.ts';
import { placeMarks } from '../../src/ui/timeline/marks.ts';
import { dropAt, nudge } from '../../src/ui/timeline/reorder.ts';
import { laneKey, stackRows } from '../../src/ui/timeline/rows.ts';
import { LESSON_FILES } from '../lessons/lessons.ts';

const WHOLE = { left: 0, top: 0, width: 1e6, height: 1e6 };

function layOut(trace, view = {}) {
  const marks = placeMarks(trace, { steps: false, filter: '', ...view });
  return { ...marks, ...stackRows(trace, marks, { onlyDrawn: Boolean(view.filter), selected: view.selected }) };
}

/** Each client reads each ConfigMap and writes it back. */
function race(objects, clients = ['alice', 'bob']) {
  const names = Array.from({ length: objects }, (_, index) => `c${index}`);
  const steps = names.flatMap((name) => [
    { get: `cm/${name}`, as: 'cm' },
    { put: `cm/${name}`, from: 'cm', set: { 'data.by': '${{ client }}' } },
  ]);
  const given = names.map((name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }));
  const scenario = parseScenario(
    JSON.stringify({ given, clients: Object.fromEntries(clients.map((name) => [name, steps])) }),
  );
  return (order) => runScenario(scenario, { order }).trace;
}

const titlesOf = ({ marks }) => marks.map(({ lane, title }) => `${lane} ${title}`);

test('a request is one mark, or one for each of its steps in the server', () => {
  const trace = race(1)();
  expect(titlesOf(layOut(trace))).toEqual(['alice GET 200', 'bob GET 200', 'alice PUT 200', 'bob PUT 409']);
  expect(titlesOf(layOut(trace, { steps: true }))).toContain('alice PUT reads');
});

test('a filter leaves only the marks, lanes and objects that match', () => {
  const layout = layOut(race(3)(), { filter: 'bob 409 c1' });
  expect(titlesOf(layout)).toEqual(['bob PUT 409']);
  expect(layout.rows.flatMap((row) => row.lane?.name ?? row.object?.label ?? [])).toEqual(['bob', 'configmap/c1']);
});

test("each arrow ends on its request's own object", () => {
  const trace = race(3)();
  const { marks, byKey } = layOut(trace);
  for (const mark of marks) {
    const kind = { 'GET 200': 'read', 'PUT 200': 'write', 'PUT 409': 'refused' }[mark.title];
    expect(arrowsOf(trace, mark).map((arrow) => [arrow.kind, byKey.get(arrow.row).object.label])).toEqual([
      [kind, mark.request.label],
    ]);
  }
});

test('in no lesson does a mark, or the words of a stale read, cover another', () => {
  const traces = LESSON_FILES.flatMap(({ source }) => parseLesson(source).runs).map(
    (run) => runScenario(run.scenario).trace,
  );
  let labels = 0;
  for (const [trace, steps, scale] of traces.flatMap((each) => [
    [each, false, 1],
    [each, true, 2],
    [each, false, 0.55],
  ])) {
    const frame = frameOf(trace, layOut(trace, { steps }), Infinity, scale, WHOLE);
    const ends = new Map();
    for (const mark of frame.marks) {
      const [left, right] = [-1, 1].map((side) => mark.x * scale + (side * frame.widthOf(mark)) / 2);
      expect(left).toBeGreaterThanOrEqual(ends.get(mark.lane) ?? 0);
      ends.set(mark.lane, right);
      const { label } = (mark.role === 'answer' && staleLabelOf(frame, mark)) || {};
      if (!label) continue;
      labels++;
      const covers = (other) => Math.abs(other.x * scale - label.left - 25) < frame.widthOf(other) / 2 + 25;
      expect(frame.marks.filter((other) => other.lane === mark.lane && covers(other))).toEqual([]);
    }
  }
  expect(labels).toBeGreaterThan(0);
});

describe('in a view that is too small', () => {
  const view = { left: 0, top: 0, width: 800, height: 300 };

  test('a long run draws no more than a short one', () => {
    const drawn = (trace) => frameOf(trace, layOut(trace), Infinity, 1, view);
    const [short, long] = [drawn(race(10)()), drawn(race(100)())];
    expect(long.marks.length).toBeLessThanOrEqual(short.marks.length);
    expect(long.rows.length).toBe(short.rows.length);
  });

  test.each([
    ['the lanes stay in view', ['a', 'b'], true],
    ['the lanes are too many to stay', ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'], false],
  ])('selecting any mark shows its object, where %s', (_, clients, isPinned) => {
    const trace = race(10, clients)();
    const layout = layOut(trace);
    const pinned = pinnedHeight(layout, view);
    expect(pinned > 0).toBe(isPinned);
    let top = 0;
    for (const mark of [...layout.marks, ...layout.marks.toReversed()]) {
      const [lane, object] = [laneKey(mark.lane), arrowsOf(trace, mark)[0].row].map((key) => layout.byKey.get(key));
      top = scrollToShow(layout, { ...view, top }, lane, object);
      expect(object.top).toBeGreaterThanOrEqual(top + pinned);
      expect(object.top + object.height).toBeLessThanOrEqual(top + view.height);
      if (isPinned) expect(frameOf(trace, layout, Infinity, 1, { ...view, top }).rows).toContain(lane);
    }
  });
});

test('dropping and nudging a mark give the order that is seen', () => {
  const run = race(1);
  const trace = run();
  const { marks } = layOut(trace);
  const serial = ['alice GET 200', 'alice PUT 200', 'bob GET 200', 'bob PUT 200'];
  expect(titlesOf(layOut(run(dropAt(trace, marks, marks[2], 1, false))))).toEqual(serial);
  expect(titlesOf(layOut(run(nudge(trace, marks, 1, 1, false))))).toEqual(serial);
  expect(nudge(trace, marks, 3, 1, false)).toBeUndefined();
});

test('the cursor opens on the conflict, and stays on that request in another order', () => {
  const run = race(1);
  const [first, second] = [run(), run(['bob', 'bob'])];
  const cursor = openingCursor(first);
  expect(requestOf(first, cursor.selected)).toMatchObject({ client: 'bob', response: { status: 409 } });
  expect(requestOf(second, carryCursor(first, cursor, second).selected)).toMatchObject({ client: 'bob', verb: 'put' });
});

test('a deletion of a collection that stops half way shows what it took and what it left', () => {
  const given = ['a', 'b', 'c'].map((name) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name } }));
  const clients = { alice: [{ delete: 'secrets' }], bob: [{ delete: 'secret/b' }] };
  const source = JSON.stringify({ server: { concurrency: 'unlocked' }, given, clients });
  const { trace } = runScenario(parseScenario(source), { order: ['alice:read', 'bob', 'alice'] });
  expect(layOut(trace).rows.flatMap((row) => row.object?.label ?? [])).toEqual(['secret/a', 'secret/b', 'secret/c']);
  expect(explain(trace, 0).details).toContain('By then the request had deleted secret/a, and that stands.');
});
