// No recording can make sure that its requests fall in one second. `seconds-apart.json` has the same turns, slowly.
import { expect, test } from 'vitest';
import { bootstrap, handle } from '../../src/apiserver/index.ts';

/** Two managers take turns to apply a label and a status, which is ignored. Gives how far the version has moved. */
function versionsOfTurns(tick) {
  let cluster = bootstrap({ tick });
  const start = cluster.revision;
  return ['a', 'b', 'b', 'a', 'a', 'b'].map((manager) => {
    const handled = handle(cluster, {
      method: 'PATCH',
      path: `/apis/policy/v1/namespaces/default/poddisruptionbudgets/web?fieldManager=${manager}`,
      headers: { 'content-type': 'application/apply-patch+yaml' },
      body: `{ apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: { name: web, labels: { ${manager}: x } }, status: { expectedPods: 2 } }`,
    });
    ({ cluster } = handled);
    return JSON.parse(handled.response.body).metadata.resourceVersion - start;
  });
}

test.for([
  ['within one second', 0],
  ['on a clock that moves with each write', 1000],
])('%s, two appliers settle', ([, tick]) => {
  expect(versionsOfTurns(tick)).toEqual([1, 2, 2, 2, 2, 2]);
});
