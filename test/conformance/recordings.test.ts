import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readTopics } from '../../tools/conformance/cases.ts';
import { grade } from '../../tools/conformance/grade.ts';
import { play } from '../../tools/conformance/play.ts';
import { coreTarget } from '../../tools/conformance/targets.ts';

const WITH_RBAC = fileURLToPath(new URL('policy', import.meta.url));

for (const { name, cases } of [...readTopics(), ...readTopics([WITH_RBAC])]) {
  describe(name, () => {
    test.for(cases)('$name', async (spec) => {
      expect(grade(spec, await play(coreTarget(spec.slow), spec))?.description).toBeUndefined();
    });
  });
}
