// The core is graded on every recording. These topics go through each host too, for its bodies, headers and warnings.
import { describe, expect, test } from 'vitest';
import { readTopics } from '../../tools/conformance/cases.ts';
import { grade } from '../../tools/conformance/grade.ts';
import { play } from '../../tools/conformance/play.ts';
import { HOSTS } from '../support/hosts.ts';

const cases = readTopics(['test/conformance/cases/create.json', 'test/conformance/cases/decoding.json']).flatMap(
  (topic) => topic.cases,
);

describe.for(Object.keys(HOSTS))('%s', (host) => {
  test.for(cases)('$name', async (spec) => {
    const { fetch } = await HOSTS[host]();
    async function send({ path, body, ...init }) {
      const response = await fetch(path, { ...init, body });
      return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.text() };
    }
    expect(grade(spec, await play({ send, async pause() {} }, spec))?.description).toBeUndefined();
  });
});
