// Small random scenarios. Each sort of thing that the explorer may rename or join is used blindly by some, and looked at by others.
import fc from 'fast-check';

const READ = '{ get: cm/counter, as: cm }';
const NEXT = '"@{{ string(int(cm.data.count) + 1) }}"';
const guarded = (step) => `${READ}, { if: status == 200, steps: [${step}] }`;
const patch = (value, name = 'counter') => `{ patch: cm/${name}, set: { data.count: "${value}" } }`;
const PAST = 'resourceVersion: "11", resourceVersionMatch: Exact';

const BLIND = [
  guarded(`{ put: cm/counter, from: cm, set: { data.count: ${NEXT}, metadata.resourceVersion: null } }`),
  `{ retry: { attempts: 2, codes: [409, 0, 500] }, steps: [${guarded(`{ put: cm/counter, from: cm, set: { data.count: ${NEXT} } }`)}] }`,
  `{ retry: { attempts: 2, reasons: Conflict, backoff: 3s }, steps: [${guarded(`{ put: cm/counter, from: cm, set: { data.count: ${NEXT} } }`)}] }`,
  guarded('{ delete: cm/counter, body: { preconditions: { resourceVersion: "@{{ cm.metadata.resourceVersion }}" } } }'),
  guarded('{ delete: cm/counter, body: { preconditions: { uid: "@{{ cm.metadata.uid }}" } } }'),
  patch('2'),
  patch('1', 'other'),
  `${patch('1')}, ${patch('0')}`,
  '{ apply: cm/counter, body: { apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { extra: x } } }',
  '{ apply: cm/counter, force: true, body: { apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: "2" } } }',
  '{ patch: cm/counter, set: { metadata.finalizers: [a.io/b] } }',
  '{ patch: cm/counter, set: { metadata.finalizers: null } }',
  '{ delete: cm/counter }',
  '{ delete: cm }',
  '{ delete: cm/counter }, { create: cm, body: { metadata: { name: counter }, data: { count: "1" } } }',
  '{ create: cm, body: { metadata: { generateName: c- }, data: { count: "2" } } }',
  `{ list: cm, as: all }, { if: "status == 200 && size(all.items) > 0", patch: "cm/@{{ all.items[0].metadata.name }}", set: { data.count: "2" } }`,
  `{ wait: 2s }, ${patch('2')}`,
  '{ share: { value: "2" } }',
  '{ await: "exists(\'cm/counter\')" }, { share: { value: "1" } }',
  `{ patch: cm/counter, query: { dryRun: All }, as: dry, set: { data.count: "9" } }`,
  `{ patch: cm/counter, query: { fieldValidation: Strict, fieldManager: m }, set: { data.count: "2" } }`,
  '{ delete: cm, query: { labelSelector: a=b, fieldSelector: metadata.name=other, propagationPolicy: Orphan } }',
];

const LOOKING = [
  '{ kubectl: "label cm/counter a=b" }',
  '{ kubectl: "delete cm/counter --wait=false" }',
  '{ create: cm, body: { metadata: { name: child, ownerReferences: [{ apiVersion: v1, kind: ConfigMap, name: counter, uid: gone }] } } }',
  patch('@{{ string(size(client) + index) }}'),
  guarded(patch('@{{ cm.metadata.resourceVersion }}')),
  guarded(patch('@{{ string(int(cm.metadata.resourceVersion) % 3) }}')),
  guarded(patch("@{{ cm.metadata.uid < '8' ? '2' : '1' }}")),
  guarded(patch("@{{ cm.metadata['resource' + 'Version'] == '11' ? '2' : '1' }}")),
  guarded(patch("@{{ cm.metadata.?managedFields.orValue([]).exists(m, m.manager.endsWith('1')) ? '2' : '1' }}")),
  `${READ}, { get: cm/counter, as: again }, { if: cm != again, steps: [${patch('2')}] }`,
  `{ list: cm, as: one }, { list: cm, as: two }, { if: one != two, steps: [${patch('2')}] }`,
  '{ put: cm/counter, body: { metadata: { name: counter, resourceVersion: "11" }, data: { count: "2" } } }',
  '{ wait: 2s }, { share: { at: "@{{ now }}" } }',
  `{ wait: 1s }, { if: "int(now) % 2 == 0", steps: [${patch('2')}] }`,
  '{ watch: cm, as: events, query: { resourceVersion: "10" } }, { await: size(events) > 0 }, { unwatch: events }',
  `{ list: cm, as: past, query: { ${PAST} } }, { if: "status == 200 && past.items.exists(c, c.?data.?count.orValue('') == '1')", steps: [${patch('2')}] }`,
  `{ delete: cm, body: { propagationPolicy: Background }, query: { ${PAST} } }`,
  `{ list: cm, as: page, query: { limit: 1 } }, { if: has(page.metadata.continue), list: cm, query: { limit: 1, continue: "@{{ page.metadata.continue }}" } }`,
  '{ delete: cm/counter, query: { gracePeriodSeconds: 0, dryRun: All } }',
];

/** Their bodies are built from what others can change, so even under the lock each server step is a step. */
export const EARLY = [
  `{ patch: cm/counter, set: { data.count: "@{{ shared.?value.orValue('1') }}" } }`,
  '{ patch: cm/counter, set: { metadata.annotations.stamp: "@{{ now }}" } }',
  patch('@{{ string(int(now) % 3) }}'),
];

const reconciler = (steps, options = '') =>
  `{ reconcile: { for: cm/counter, ${options} }, steps: [${guarded(steps)}] }`;
const LOOPING = [
  reconciler(
    '{ if: "!has(cm.data.seen)", put: cm/counter, from: cm, set: { data.seen: x } }, { if: status == 409, requeue: 1s }',
  ),
  reconciler(
    `{ if: "cm.?data.?count.orValue('') == '1'", put: cm/counter, from: cm, set: { data.count: "2" } }`,
    'workers: 2',
  ),
  reconciler(`{ get: secret/s }, { if: status == 404, create: secrets, body: { metadata: { name: s } } }`),
  reconciler('{ requeue: 30s }'),
  `[{ get: cm/other, as: o }, { loop: { while: "status == 200 && o.data.count == '0'", every: 1s }, steps: [{ get: cm/other, as: o }] }, ${patch('2')}]`,
];

const CHECKS = [
  `{ finally: "exists('cm/counter') && object('cm/counter').?data.?count.orValue('') == '2'" }`,
  `{ always: "exists('cm/counter')" }`,
  `{ always: "!exists('cm/counter') || object('cm/counter').?data.?count.orValue('') != '2'" }`,
  `{ finally: "objects('cm').all(c, !has(c.metadata.deletionTimestamp))" }`,
  `{ finally: "size(objects('cm')) > 1 && settled" }`,
];
const LOOKING_CHECKS = [
  `{ finally: "objects('cm').all(c, int(c.metadata.resourceVersion) % 2 == 0)" }`,
  '{ finally: "int(now) % 2 == 0" }',
  `{ finally: "clients.all(c, !c.endsWith('1') || clients[c].?status.orValue(0) < 400)" }`,
];

const FAULTS = [
  'lost-response',
  '500',
  '409',
  'stop',
  'restart',
  'stale-restart',
  'compaction, dropped-watch',
  'resync',
  'shuffled-list',
];

const weighted = (...lists) =>
  fc.oneof(...lists.map(([weight, list]) => ({ weight, arbitrary: fc.constantFrom(...list) })));

const script = fc
  .record({
    steps: weighted([12, BLIND], [3, LOOKING], [1, EARLY]),
    cache: weighted([5, ['']], [1, ['cm']]),
    copies: weighted([2, [1]], [1, [2]]),
  })
  .map(({ steps, cache, copies }) => `{ cache: [${cache}], copies: ${copies}, steps: [${steps}] }`);

export const randomScenarios = ({ loops }) =>
  fc
    .record({
      policy: fc.constantFrom('', 'concurrency: locked', 'concurrency: unlocked', 'concurrency: optimistic'),
      controllers: weighted([8, ['']], [1, ['garbage-collector']]),
      fault: weighted([2, ['']], [1, FAULTS]),
      first: loops ? fc.oneof(script, fc.constantFrom(...LOOPING)) : script,
      others: fc.array(script, { minLength: 1, maxLength: 2 }),
      checks: fc.array(weighted([10, CHECKS], [1, LOOKING_CHECKS]), { minLength: 2, maxLength: 3 }),
    })
    .map(
      ({ policy, controllers, fault, first, others, checks }) => `server: { controllers: [${controllers}], ${policy} }
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: "0" } }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: other, labels: { a: b } }, data: { count: "0" } }
faults: [${fault}]
clients:
${[first, ...others].map((client, i) => `  ${['ann', 'bert', 'carla'][i]}: ${client}`).join('\n')}
checks: [${checks.join(', ')}]`,
    );
