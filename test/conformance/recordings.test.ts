import { describe, expect, test } from 'vitest';
import { readTopics } from '../../tools/conformance/cases.ts';
import { grade } from '../../tools/conformance/grade.ts';
import { play } from '../../tools/conformance/play.ts';
import { coreTarget } from '../../tools/conformance/targets.ts';

for (const { name, cases } of readTopics()) {
  describe(name, () => {
    test.for(cases)('$name', async (spec) => {
      expect(grade(spec, await play(coreTarget(spec.slow), spec))?.description).toBeUndefined();
    });
  });
}
