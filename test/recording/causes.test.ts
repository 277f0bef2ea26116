// These logs were written by kube-apiserver 1.34.3. For subresources.log it truncated events of over 9,000 bytes.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toScenario } from '../../src/scenario/recording/to-scenario.ts';
import { conflictsIn, tally } from '../../src/trace/audit/conflicts.ts';
import { narrow } from '../../src/trace/audit/narrow.ts';
import { readAuditLog } from '../../src/trace/audit/to-recording.ts';
import { explain } from '../../src/trace/explain/explain.ts';
import { timelineText } from '../../src/trace/explain/timeline-text.ts';
import { stretchOf, traceRecording } from '../../src/trace/recording.ts';
import { answers, traceOf } from '../scenario/support.ts';

const textOf = (name) => readFileSync(`test/recording/fixtures/${name}.log`, 'utf8');
const recordsOf = (name) =>
  textOf(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function recordingOf(text, filter = '') {
  const log = readAuditLog(text);
  return narrow(log, conflictsIn(log), filter).recording;
}

/** Each 409 as the client and verb of its culprit, and its explanation. */
function conflictsOf(trace) {
  return trace.requests
    .filter(({ response }) => response.status === 409)
    .map(({ index }) => explain(trace, index))
    .map((told) => ({ ...told, by: `${trace.requests[told.culprit]?.client} ${trace.requests[told.culprit]?.verb}` }));
}
const culpritsOf = (trace) => conflictsOf(trace).map(({ by }) => by);

test.for(['', 'alice', '409', 'alice PUT', 'shop'])(
  'the filter "%s" keeps the causes, also in a saved stretch',
  (filter) => {
    const recording = recordingOf(textOf('scale-and-patch'), filter);
    const { source, notes } = toScenario(recording, 'Incident');
    const culprits = ['bob@example.com patch', 'scaler patch'];
    expect([culpritsOf(traceRecording(recording)), culpritsOf(traceOf(source)), notes]).toEqual([
      culprits,
      culprits,
      [],
    ]);
  },
);

test.for(['configmap/settings', 'cm/sett', 'configmaps/settings in shop'])('%s is that object alone', (filter) => {
  const { objects } = traceRecording(recordingOf(textOf('scale-and-patch'), filter));
  expect(objects.map(({ label }) => label)).toEqual(['configmap/settings in shop']);
});

test('a write through /scale is a change of its object', () => {
  const [, { details }] = conflictsOf(traceRecording(recordingOf(textOf('scale-and-patch'))));
  expect(details[1]).toMatch(/^scaler's PATCH of \/scale changed spec.replicas from \d to \d, making version 72.$/);
});

test("so is one through a custom resource's /scale", () => {
  const text = textOf('scale-and-patch').replaceAll('apps/v1', 'example.com/v1').replaceAll('"apps"', '"example.com"');
  expect(culpritsOf(traceRecording(recordingOf(text, '409')))).toEqual(['bob@example.com patch', 'scaler patch']);
});

test('every stretch brings its namespace and its objects as they were then', () => {
  const recording = recordingOf(textOf('scale-and-patch'));
  for (const start of recording.exchanges.keys()) {
    const stretch = stretchOf(recording, start);
    expect(answers(traceOf(toScenario(stretch, 'Incident').source))).toEqual(answers(traceRecording(stretch)));
  }
});

test('where the log lacks the version that was read, the write that came between is named', () => {
  const recording = recordingOf(textOf('reads-without-bodies'), 'alice');
  expect(culpritsOf(traceRecording(recording))).toEqual(['bob@example.com patch']);
  const { source } = toScenario(recording, 'Incident');
  expect(culpritsOf(traceOf(source))).toEqual(['bob@example.com patch']);
  expect(culpritsOf(traceOf(source, { order: ['bob@example.com', 'alice@example.com'] }))).toEqual([]);
});

test('at the level Metadata, the writes since the last read are named', () => {
  const bare = recordsOf('scale-and-patch').map((record) => ({
    ...record,
    requestObject: undefined,
    responseObject: undefined,
  }));
  expect(culpritsOf(traceRecording(recordingOf(JSON.stringify(bare))))).toEqual([
    'bob@example.com patch',
    'scaler patch',
  ]);
});

test('a write that is missing from the log is said to be, and nobody is blamed', () => {
  const records = recordsOf('scale-and-patch').filter(({ verb }) => verb !== 'patch');
  const [{ culprit, details }] = conflictsOf(traceRecording(recordingOf(JSON.stringify(records))));
  expect([culprit, details[0]]).toEqual([undefined, expect.stringContaining('a write that is not shown here')]);
});

test('a truncated patch, a binding and an eviction are causes, and an apply conflict names the user', () => {
  const trace = traceRecording(recordingOf(textOf('subresources')));
  expect(culpritsOf(trace)).toEqual(['bob patch', 'bob patch', 'scheduler create', 'drainer create']);
  const told = conflictsOf(trace);
  expect([told[0].headline, told[2].details[1], told[3].details[1]]).toEqual([
    'bob (as kubectl-patch) owns data.a',
    "scheduler's create wrote spec.nodeName.",
    "drainer's create evicted it.",
  ]);
});

test('only a write that changed nothing is said to, a patch with a kind is no apply, and a watch is one request', () => {
  const trace = traceRecording(recordingOf(textOf('subresources')));
  expect(timelineText(trace).match(/^.*nothing stored/gm)).toEqual([expect.stringMatching(/ 7 {2}bob +patch /)]);
  expect(answers(trace).filter((answer) => /apply|watch/.test(answer))).toEqual(['alice apply 409', 'alice watch 200']);
});

test('the summary counts conflicts by object, by parties and by field', () => {
  const conflicts = conflictsIn(readAuditLog(textOf('subresources')));
  const counts = (namesOf) => tally(conflicts, namesOf).map(({ name, conflicts: found }) => `${name}: ${found.length}`);
  expect(counts(({ object }) => [object])).toEqual(['configmap/shared in shop: 2', 'pod/web in shop: 2']);
  expect(counts(({ parties }) => [parties])[0]).toBe('bob against alice: 2');
  expect(counts(({ fields }) => fields)).toEqual(['data.a: 1', 'spec.nodeName: 1']);
});

test('a 403 in a log offers the Role that was missing', () => {
  const message =
    'configmaps "settings" is forbidden: User "bob" cannot create resource "configmaps" in API group "" in the namespace "shop"';
  const record = {
    ...recordsOf('scale-and-patch')[0],
    responseObject: undefined,
    responseStatus: { code: 403, message },
  };
  const { headline, remedy } = explain(traceRecording(recordingOf(JSON.stringify(record))), 0);
  expect([headline, remedy[0].kind]).toEqual(['No role lets bob create configmaps in shop', 'Role']);
});
