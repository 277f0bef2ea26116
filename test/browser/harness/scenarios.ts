import fc from 'fast-check';

const given = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'counter' }, data: { count: '0' } }];

export const scenarioOf = (clients, rest = {}) =>
  JSON.stringify({ version: 1, title: 'Hosted', given, clients, ...rest });

const read = { get: 'configmap/counter', as: 'cm' };
const increment = {
  put: 'configmap/counter',
  from: 'cm',
  set: { 'data.count': '${{ string(int(cm.data.count) + 1) }}' },
};
const retried = [{ retry: { codes: [409], attempts: 10 }, steps: [read, increment] }];

/** Each of the clients adds one to the counter, and none is lost. */
export const counters = (copies) => scenarioOf({ writer: { copies, steps: retried } });

/** Several of these would show a write that was applied twice: as a second object, a 404 or another version. */
const client = fc.constantFrom(
  retried,
  [read, { ...increment, body: { metadata: { resourceVersion: null } } }],
  [{ create: 'configmaps', body: { metadata: { generateName: 'made-' } } }, { list: 'configmaps' }],
  [{ patch: 'configmap/counter', body: { metadata: { labels: { patched: 'true' } } } }, read],
  [{ create: 'configmaps', body: { metadata: { name: 'brief' } } }, { delete: 'configmap/brief' }],
  [{ wait: '5s' }, { apply: 'configmap/counter', body: given[0] }],
);

/** Small scenarios under every policy, some with a fault. */
export const randomScenarios = (seed, numRuns) =>
  fc.sample(
    fc
      .tuple(
        fc.array(client, { minLength: 2, maxLength: 3 }),
        fc.constantFrom('locked', 'unlocked', 'optimistic'),
        fc.subarray(['lost-response', '500', 'compaction', 'restart'], { maxLength: 1 }),
      )
      .map(([clients, concurrency, faults]) =>
        scenarioOf(Object.fromEntries(clients.map((steps, index) => [`client-${index}`, steps])), {
          server: { concurrency },
          faults,
        }),
      ),
    { seed, numRuns },
  );
