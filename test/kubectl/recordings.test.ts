import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { definitionsIn, differenceFrom } from '../../tools/kubectl/compare.ts';

const FOLDER = new URL('recordings/', import.meta.url);
const read = (file) => JSON.parse(gunzipSync(readFileSync(new URL(file, FOLDER))).toString());

describe.each(readdirSync(FOLDER))('%s', (file) => {
  const transcripts = read(file);
  test.each(transcripts.map((each, index) => [index + 1, each.kubectl, each]))(
    '%i. kubectl %s sends and prints what the real one did',
    (_, __, transcript) => expect(differenceFrom(transcript, definitionsIn(transcripts))).toBeUndefined(),
  );
});

test('the comparison notices another request, a missing one, other output and another exit code', () => {
  const scale = read('write.json.gz').find(({ kubectl }) => kubectl === 'scale deploy/web --replicas=1');
  const changed = (fields) => differenceFrom({ ...scale, ...fields }, []);
  expect(changed({ kubectl: 'scale deploy/web --replicas=2' })).toMatch(/^sends PATCH .*"replicas":2/);
  expect(changed({ traffic: [...scale.traffic, scale.traffic[0]] })).toMatch(/^does not send GET/);
  expect(changed({ stdout: 'scaled\n' })).toMatch(/^prints on stdout/);
  expect(changed({ exitCode: 1 })).toBe('exits with 0, not 1');
});
