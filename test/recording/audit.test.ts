// The log was written by kube-apiserver 1.34.3, at the level Metadata for Secrets and RequestResponse for the rest.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toScenario } from '../../src/scenario/recording/to-scenario.ts';
import { ScenarioError } from '../../src/text/error.ts';
import { conflictsIn } from '../../src/trace/audit/conflicts.ts';
import { narrow } from '../../src/trace/audit/narrow.ts';
import { readAuditLog } from '../../src/trace/audit/to-recording.ts';
import { explain } from '../../src/trace/explain/explain.ts';
import { stretchOf, traceRecording } from '../../src/trace/recording.ts';
import { answers, traceOf } from '../scenario/support.ts';

const LOG = readFileSync('test/recording/fixtures/incident.jsonl', 'utf8');
const RECORDS = LOG.trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const COUNTER = ['alice get 200', 'bob get 200', 'alice put 200', 'bob put 409', 'bob apply 409'];
const WIDGET = ['alice get 200', 'operator patch 200', 'alice put 409'];
const SECRET = ['bob get 200', 'alice patch 200', 'bob put 409'];

const logOf = (records) => records.map((record) => JSON.stringify(record)).join('\n');
function recordingOf(text, filter = '') {
  const log = readAuditLog(text);
  return narrow(log, conflictsIn(log), filter).recording;
}
const shown = (text, filter?) => answers(traceRecording(recordingOf(text, filter)));

test('each request is shown once, and each conflict is explained as far as the log allows', () => {
  const trace = traceRecording(recordingOf(LOG));
  expect(answers(trace)).toEqual([...COUNTER, ...WIDGET, ...SECRET, 'operator watch 200', 'alice delete 200']);
  expect(
    [3, 4, 7, 10].map((index) => explain(trace, index)).map(({ headline, culprit }) => [headline, culprit]),
  ).toEqual([
    ["alice wrote first, so bob's copy was stale", 2],
    ['alice owns data.count', 2],
    ["operator wrote first, so alice's copy was stale", 6],
    ["bob's PUT of secret/token got 409", 9],
  ]);
});

test('a stretch of it becomes a scenario with the same answers, custom resources included', () => {
  const { source, notes } = toScenario(stretchOf(recordingOf(LOG), 0, 8), 'Incident');
  expect([answers(traceOf(source)), notes]).toEqual([[...COUNTER, ...WIDGET], []]);
});

test('words narrow it down', () => {
  expect(shown(LOG, 'Secrets bob')).toEqual(SECRET);
});

test.for([
  ['a byte-order mark, CRLF and blank lines', `\uFEFF${LOG.replaceAll('\n', '\r\n\r\n')}`],
  ["a webhook's batch", JSON.stringify({ kind: 'EventList', items: RECORDS })],
  ['lines out of order', logOf(RECORDS.toReversed())],
])('%s changes nothing', ([, text]) => {
  expect(shown(text)).toEqual(shown(LOG));
});

test('a write that was logged after the request that it beat comes before it', () => {
  const [won, lost] = RECORDS.filter(({ verb, stage }) => verb === 'update' && stage === 'ResponseComplete');
  const late = { ...won, stageTimestamp: new Date(Date.parse(lost.stageTimestamp) + 1).toISOString() };
  expect(shown(logOf([lost, late]))).toEqual(['alice put 200', 'bob put 409']);
});

test('a line that is cut off is skipped and named, and another kind of file is refused', () => {
  expect(readAuditLog(`${LOG}{"kind":"Ev`).notes[0]).toBe('Skipped: 1 line with no audit event, from line 30.');
  expect(() => readAuditLog('\nkind: Pod')).toThrow('Line 2 is not an audit event');
});

test('a log with any value in any field gives a timeline or a proper error', () => {
  const leaves = (value, path = []) =>
    value && typeof value === 'object' && path.length < 3
      ? Object.keys(value).flatMap((key) => [[...path, key], ...leaves(value[key], [...path, key])])
      : [];
  const answered = RECORDS.filter(({ stage }) => stage === 'ResponseComplete');
  const places = answered.flatMap((record, index) => leaves(record).map((path) => [index, ...path]));
  const property = fc.property(fc.constantFrom(...places), fc.jsonValue({ maxDepth: 1 }), (path, value) => {
    const records = structuredClone(answered);
    path.slice(0, -1).reduce((parent, key) => parent[key], records)[path.at(-1)] = value;
    try {
      const trace = traceRecording(recordingOf(logOf(records)));
      for (const { index } of trace.requests) expect(explain(trace, index).headline).toBeTruthy();
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
    }
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
