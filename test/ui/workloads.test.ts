// How a run with controllers is shown: their shared lane, and the tree of objects.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { explain } from '../../src/trace/explain/explain.ts';
import { treeAfter } from '../../src/ui/cluster/tree.ts';
import { openingCursor, requestOf } from '../../src/ui/timeline/cursor.ts';
import { placeMarks } from '../../src/ui/timeline/marks.ts';
import { stackRows } from '../../src/ui/timeline/rows.ts';

const DEPLOYMENT = readFileSync('test/browser/data/with-sidecar.yaml', 'utf8');

const run = (clients, order, manifests = DEPLOYMENT) =>
  runScenario(parseScenario(`${JSON.stringify({ server: { workloads: true }, clients, order })}\n---\n${manifests}`));

const SCALE = { patch: 'deploy/checkout', body: { spec: { replicas: 4 } } };
const EDIT = [
  { get: 'deploy/checkout', as: 'read' },
  { put: 'deploy/checkout', from: 'read', set: { 'metadata.labels.by': 'me' } },
];

function rowsOf(trace, { selected, ...view } = {}) {
  const marks = placeMarks(trace, { steps: false, filter: '', ...view });
  return stackRows(trace, marks, { selected }).rows.map(
    (row) => row.lane?.name ?? row.object?.ref.resource ?? row.kind,
  );
}

const linesOf = (lines) =>
  lines.map(({ depth, object, ready, status }) =>
    [' '.repeat(depth) + object.kind, ready, status].filter(Boolean).join(' '),
  );

test('controllers that do nothing have no lane', () => {
  expect(rowsOf(run({ alice: [{ get: 'deploy/checkout' }] }).trace)).toEqual(['alice', 'deployments']);
});

test('their routine writes are ticks in one lane, which opens into one for each', () => {
  const { trace } = run({ alice: [SCALE] });
  const { marks } = placeMarks(trace, { steps: false, filter: '' });
  expect(marks.filter(({ isQuiet }) => !isQuiet).map(({ lane }) => lane)).toEqual(['alice']);
  expect(requestOf(trace, openingCursor(trace).selected).client).toBe('alice');
  expect(rowsOf(trace)).toEqual(['alice', 'controllers', 'lock', 'deployments', 'others']);

  const pod = trace.requests.find(({ controller }) => controller === 'kubelet').object;
  expect(rowsOf(trace, { selected: pod }).slice(-2)).toEqual(['deployments', 'pods']);
  const open = rowsOf(trace, { controllers: true });
  expect(open).toEqual(
    expect.arrayContaining(['deployment-controller', 'scheduler', 'kubelet', 'replicasets', 'pods']),
  );
  expect(open).not.toContain('events');
});

test("the write that makes a client's copy stale is drawn in full, and named", () => {
  const { trace } = run({ alice: EDIT, bob: [SCALE] }, ['bob', 'alice', ...Array(6).fill('controllers'), 'alice']);
  const refused = trace.requests.find(({ client, response }) => client === 'alice' && response.status === 409);
  const { culprit, headline } = explain(trace, refused.index);
  expect(headline).toContain('deployment-controller wrote first');
  const { marks } = placeMarks(trace, { steps: false, filter: '' });
  expect(
    marks.filter(({ lane, isQuiet }) => lane === 'controllers' && !isQuiet).map(({ request }) => request.index),
  ).toEqual([culprit]);
});

test('the tree has each object under its owner, with ready counts that move with the run', () => {
  const { trace, cluster } = run({ alice: [SCALE] });
  const pods = (count) => Array(count).fill('  Pod 2/2 Running');
  const after = (moves) => linesOf(treeAfter(moves, trace, cluster));
  expect(after(0)).toEqual(['Deployment 3/3', ' ReplicaSet 3/3', ...pods(3), 'Namespace Active', 'Node Ready']);
  expect(after(trace.requests[0].moves.at(-1) + 1)[0]).toBe('Deployment 3/4');
  expect(after(trace.moves.length).slice(0, 6)).toEqual(['Deployment 4/4', ' ReplicaSet 4/4', ...pods(4)]);
});

test('objects that own each other are still shown', () => {
  const owned = (name, owner) =>
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: {
        name,
        uid: name,
        ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name: owner, uid: owner }],
      },
    });
  const { trace, cluster } = run({ alice: [] }, [], `${owned('a', 'b')}\n---\n${owned('b', 'a')}`);
  expect(linesOf(treeAfter(0, trace, cluster))).toEqual(['Node Ready', 'ConfigMap', ' ConfigMap']);
});
