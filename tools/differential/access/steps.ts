// What the sequences about roles, quotas and budgets share.
import type { Json, JsonObject } from '../../../src/json/json.ts';
import type { Step } from '../../conformance/cases.ts';
import type { Dice } from '../dice.ts';

export const CORE = '/api/v1/namespaces/${ns}';

/** Long enough for the real server's caches to see a role or a quota, on a busy machine too. */
export const CACHES_MS = 1000;

/** A request that only sets the scene. */
export const setUp = (path: string, body: Json): Step => ({ method: 'POST', path, body, statusOnly: true });

export const mergePatch = (path: string, body: Json): Step => ({
  method: 'PATCH',
  path,
  headers: { 'content-type': 'application/merge-patch+json' },
  body,
});

/** From one to `most` of the items, without repeats. */
export const some = <T>(dice: Dice, items: readonly T[], most: number) => [
  ...new Set(Array.from({ length: 1 + dice.below(most) }, () => dice.pick(items))),
];

export const pod = (name: string, spec: JsonObject = {}): JsonObject => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, labels: { app: 'db' } },
  spec: { containers: [{ name: 'app', image: 'app:1' }], ...spec },
});
