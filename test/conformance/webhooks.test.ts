import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { readTopics } from '../../tools/conformance/cases.ts';
import { grade } from '../../tools/conformance/grade.ts';
import { startWebhookServer } from '../../tools/conformance/webhook-server.ts';

// Recorded with `npm run differential -- --webhooks --keep FILE`. The reviews that the webhooks got are among the answers.
const server = await startWebhookServer();
afterAll(() => server.stop());

for (const { name, cases } of readTopics([fileURLToPath(new URL('webhooks', import.meta.url))])) {
  describe(name, () => {
    test.for(cases)('$name', { timeout: 60_000 }, async (spec) => {
      expect(grade(spec, await server.playOnFake(spec))?.description).toBeUndefined();
    });
  });
}
