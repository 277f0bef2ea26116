import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readTopics } from '../../tools/conformance/cases.ts';
import { grade } from '../../tools/conformance/grade.ts';
import { play } from '../../tools/conformance/play.ts';
import { workloadsTarget } from '../../tools/conformance/workloads-target.ts';

for (const { name, cases } of readTopics([fileURLToPath(new URL('workloads', import.meta.url))])) {
  describe(name, () => {
    test.for(cases)('$name', async (spec) => {
      expect(grade(spec, await play(workloadsTarget(), spec))?.description).toBeUndefined();
    });
  });
}
