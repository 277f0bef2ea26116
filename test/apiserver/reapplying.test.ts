// Recordings cannot hold these, because the answers depend on the seconds between requests.
import { expect, test } from 'vitest';
import { atTime, createCluster, handle } from '../../src/apiserver/index.ts';

/** Two managers take turns to apply a label and a status, which is ignored. Gives how far the version has moved. */
function versionsOfTurns(tick, msBetween) {
  let cluster = createCluster({ tick });
  const start = cluster.revision;
  return ['a', 'b', 'b', 'a', 'a', 'b'].map((manager) => {
    const handled = handle(atTime(cluster, cluster.now + msBetween), {
      method: 'PATCH',
      path: `/apis/policy/v1/namespaces/default/poddisruptionbudgets/web?fieldManager=${manager}`,
      headers: { 'content-type': 'application/apply-patch+yaml' },
      body: `{ apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: { name: web, labels: { ${manager}: x } }, status: { expectedPods: 2 } }`,
    });
    ({ cluster } = handled);
    return JSON.parse(handled.response.body).metadata.resourceVersion - start;
  });
}

test('seconds apart, an apply that changes nothing is stored when its time reorders the managers', () => {
  expect(versionsOfTurns(0, 1200)).toEqual([1, 2, 2, 3, 3, 4]);
});

test.for([
  ['within one second', 0],
  ['on a clock that moves with each write', 1000],
])('%s, two appliers settle', ([, tick]) => {
  expect(versionsOfTurns(tick, 0)).toEqual([1, 2, 2, 2, 2, 2]);
});
