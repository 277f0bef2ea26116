// One real log, wrapped here as runtimes and providers document their own.
import { readFileSync } from 'node:fs';
import { csvFormat } from 'd3-dsv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ScenarioError } from '../../src/text/error.ts';
import { conflictsIn } from '../../src/trace/audit/conflicts.ts';
import { isAuditLog } from '../../src/trace/audit/detect.ts';
import { readAuditLog } from '../../src/trace/audit/to-recording.ts';

const LOG = readFileSync('test/recording/fixtures/scale-and-patch.log', 'utf8');
const LINES = LOG.trim().split('\n');
const RECORDS = LINES.map((line) => JSON.parse(line));
const TIME = '2026-01-01T00:00:00.000Z';

const pretty = (value) => JSON.stringify(value, null, 2);
const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n');
const halves = (line) => [line.slice(0, 100), line.slice(100)];

const GKE = RECORDS.filter(({ stage }) => stage === 'ResponseComplete').map((record) => {
  const { apiGroup = 'core', apiVersion, namespace, resource, name, subresource } = record.objectRef;
  const typed = (body) => body && { '@type': `${apiGroup}.k8s.io/v1.Thing`, ...body };
  return {
    insertId: record.auditID,
    operation: { id: record.auditID, first: true, last: true, producer: 'k8s.io' },
    protoPayload: {
      serviceName: 'k8s.io',
      methodName: ['io.k8s', apiGroup, apiVersion, resource, subresource, record.verb].filter(Boolean).join('.'),
      resourceName: [apiGroup, apiVersion, 'namespaces', namespace, resource, name, subresource]
        .filter(Boolean)
        .join('/'),
      authenticationInfo: { principalEmail: record.user.username },
      requestMetadata: { callerSuppliedUserAgent: record.userAgent },
      request: typed(record.requestObject),
      response: typed(record.responseObject),
      status: record.responseStatus.code === 409 ? { code: 10, message: record.responseStatus.message } : {},
    },
    timestamp: record.stageTimestamp,
  };
});

const AKS = RECORDS.map((record) => ({
  AuditId: record.auditID,
  Stage: record.stage,
  RequestUri: record.requestURI,
  Verb: record.verb,
  User: JSON.stringify(record.user),
  UserAgent: record.userAgent,
  ObjectRef: JSON.stringify(record.objectRef),
  ResponseStatus: JSON.stringify(record.responseStatus) ?? '',
  RequestObject: JSON.stringify(record.requestObject) ?? '',
  ResponseObject: JSON.stringify(record.responseObject) ?? '',
  RequestReceivedTime: record.requestReceivedTimestamp,
  StageReceivedTime: record.stageTimestamp,
}));

const FORMATS = {
  'pretty-printed': RECORDS.map(pretty).join('\n'),
  'a JSON array': pretty(RECORDS),
  'with a prefix from kubectl logs': LINES.map((line) => `[pod/apiserver/main] ${TIME} ${line}`).join('\n'),
  'cut into parts by containerd': LINES.map(halves)
    .map(([a, b]) => `${TIME} stdout P ${a}\n${TIME} stdout F ${b}\n`)
    .join(''),
  'cut into parts by Docker': lines(
    LINES.flatMap((line) => halves(`${line}\n`)).map((log) => ({ log, stream: 'stdout' })),
  ),
  'from filter-log-events': pretty({ events: LINES.map((message) => ({ message, timestamp: 1 })) }),
  'from a CloudWatch subscription': LINES.map((message) => JSON.stringify({ logEvents: [{ message }] })).join(''),
  'from Logs Insights': pretty(RECORDS.map((record) => ({ '@timestamp': TIME, '@message': record }))),
  'from Logs Insights as CSV': csvFormat(LINES.map((line) => ({ '@timestamp': TIME, '@message': line }))),
  'from Cloud Logging, newest first': pretty(GKE.toReversed()),
  'from gcloud as YAML': GKE.map((entry) => `---\n${stringify(entry)}`).join(''),
  'from an Azure storage account': lines(LINES.map((log) => ({ category: 'kube-audit', properties: { log } }))),
  'from AzureDiagnostics': pretty(LINES.map((line) => ({ Category: 'kube-audit', log_s: line }))),
  'from AKSAudit': pretty(AKS),
  'from AKSAudit as CSV': csvFormat(AKS),
  'from the Log Analytics API': pretty({
    tables: [{ columns: Object.keys(AKS[0]).map((name) => ({ name })), rows: AKS.map(Object.values) }],
  }),
};

const summaryOf = (text) => {
  const log = readAuditLog(text);
  return { notes: log.notes, codes: log.events.map(({ code }) => code), conflicts: conflictsIn(log) };
};

test.for(Object.entries(FORMATS))('a log %s is the same log', ([, text]) => {
  expect(isAuditLog({ name: 'download.json', text })).toBe(true);
  expect(summaryOf(text)).toEqual(summaryOf(LOG));
});

test('a log that starts and ends in the middle of a line keeps what is between', () => {
  const { conflicts, notes } = summaryOf(
    `${LINES[0].slice(300)}\n${LINES[0].slice(0, 400)}\n${LOG}${LINES[0].slice(0, 500)}`,
  );
  expect([conflicts, notes]).toEqual([
    summaryOf(LOG).conflicts,
    ['Skipped: 3 lines with no audit event, from line 1.'],
  ]);
});

test('a scenario or a manifest that quotes a log is not one', () => {
  const given = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { log: LINES[0] } }];
  for (const text of [
    stringify({ given, clients: {} }),
    pretty({ version: 1, given }),
    stringify(given[0]),
    pretty(given[0]),
  ])
    expect(isAuditLog({ name: 'a.yaml', text })).toBe(false);
});

test('a damaged log in any format gives conflicts or a proper error', () => {
  const property = fc.property(
    fc.constantFrom(...Object.values(FORMATS)),
    fc.nat(20_000),
    fc.nat(3000),
    (text, at, length) => {
      try {
        expect(summaryOf(text.slice(0, at) + text.slice(at + length)).conflicts.length).toBeLessThanOrEqual(3);
      } catch (error) {
        if (!(error instanceof ScenarioError)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 2, numRuns: 100 });
});
