import { expect, test } from 'vitest';
import { parseScenario, readSource } from '../../src/scenario/index.ts';
import { renameClient, setClientOption } from '../../src/ui/composer/client-edits.ts';
import { edit, setValue } from '../../src/ui/editor/document.ts';
import { moveStep, unwrap, wrapInRetry } from '../../src/ui/composer/edits.ts';
import { fragmentOf, readFragment } from '../../src/ui/composer/fragment.ts';

const addRetry = (source, step) => edit(source, (draft) => wrapInRetry(draft, step));

const SOURCE = `# Why this matters
version: 1
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { on: "yes" } }
clients:
  # The first writer
  alice:
    - list: pods
    - get: cm/a # read
      as: cm
    - put: cm/a
      from: cm
order: [alice, alice:read]
`;
const read = (source) => readSource(source).scenario;

test('a change leaves every other line as it was', () => {
  expect(setValue(SOURCE, ['clients', 'alice', 1, 'get'], 'cm/b')).toBe(SOURCE.replace('cm/a # read', 'cm/b # read'));
  const withServer = setValue(SOURCE, ['server', 'concurrency'], 'unlocked');
  expect(withServer).toBe(SOURCE.replace('given:', 'server:\n  concurrency: unlocked\ngiven:'));
  expect(setValue(withServer, ['server', 'concurrency'], undefined)).toBe(SOURCE);
});

test('a text with a byte-order mark and CRLF is edited like a clean one', () => {
  expect(setValue(`\uFEFF${SOURCE.replaceAll('\n', '\r\n')}`, ['title'], 'T')).toBe(setValue(SOURCE, ['title'], 'T'));
});

test.each(['no', '0644', '1e3', '~', 'a: b', '# c', '${{ x }}', 'two\nlines', ''])(
  '%j stays text, as a key and as a value',
  (text) => {
    expect(read(setValue(SOURCE, ['given', 0, 'data', text], text)).given[0].data[text]).toBe(text);
  },
);

test('`__proto__` is a key like any other', () => {
  expect(Object.keys(read(setValue(SOURCE, ['clients', '__proto__'], [])).clients)).toEqual(['alice', '__proto__']);
});

test('an alias or a merge key is written out where an edit reaches into it, or removes its anchor', () => {
  const source =
    'clients:\n  a: &steps\n    - &step { list: pods, query: { limit: 1 } }\n  b: *steps\n  c:\n    - <<: *step\n';
  const steps = [{ list: 'pods', query: { limit: 1 } }];
  expect(read(setValue(source, ['clients', 'b', 0, 'list'], 'nodes')).clients).toEqual({
    a: steps,
    b: [{ ...steps[0], list: 'nodes' }],
    c: steps,
  });
  expect(read(setValue(source, ['clients', 'c', 0, 'query', 'watch'], 1)).clients.c[0].query).toEqual({
    limit: 1,
    watch: 1,
  });
  expect(read(setValue(source, ['clients', 'a'], undefined)).clients).toEqual({ b: steps, c: steps });
});

test('starting objects in documents of their own can be edited and removed', () => {
  const source = 'apiVersion: v1\nkind: Secret\nmetadata: { name: s }\n---\nversion: 1\n';
  expect(parseScenario(setValue(source, ['---', 0, 'metadata', 'name'], 't')).given[0].metadata.name).toBe('t');
  expect(parseScenario(edit(source, (draft) => draft.set(['---', 0], undefined))).given).toEqual([]);
});

test('a retry starts at the read that the write came from, and comes off again without a trace', () => {
  const retried = addRetry(SOURCE, ['clients', 'alice', 2]);
  expect(read(retried).clients.alice).toEqual([
    { list: 'pods' },
    { retry: { reasons: ['Conflict'], attempts: 10 }, steps: read(SOURCE).clients.alice.slice(1) },
  ]);
  expect(edit(retried, (draft) => unwrap(draft, ['clients', 'alice', 1, 'steps', 1]))).toBe(SOURCE);
});

test('a retry reaches back through variables', () => {
  const alice = [
    { wait: 1 },
    { get: 'cm/a', as: 'cm' },
    { let: { next: '${{ cm.data.n }}' } },
    { patch: 'cm/a', set: { 'data.n': '${{ next }}' } },
  ];
  expect(
    read(addRetry(JSON.stringify({ clients: { alice } }), ['clients', 'alice', 3])).clients.alice[1].steps,
  ).toEqual(alice.slice(1));
});

test('a step moves into a block, through it and out again', () => {
  const visited = [];
  edit(addRetry(SOURCE, ['clients', 'alice', 2]), (draft) => {
    let path = ['clients', 'alice', 0];
    for (const by of [1, 1, 1, 1, 1, -1]) {
      path = moveStep(draft, path, by);
      visited.push(path.slice(2).join('.'));
      expect(draft.get(path)).toEqual({ list: 'pods' });
    }
  });
  expect(visited).toEqual(['0.steps.0', '0.steps.1', '0.steps.2', '1', '1', '0.steps.2']);
});

test('a client is a map only while it has options', () => {
  const copied = edit(SOURCE, (draft) => setClientOption(draft, 'alice', ['copies'], 3));
  expect(parseScenario(copied).clients.map(({ name }) => name)).toEqual(['alice-1', 'alice-2', 'alice-3']);
  expect(edit(copied, (draft) => setClientOption(draft, 'alice', ['copies'], undefined))).toBe(SOURCE);
});

test('the order follows a renamed client', () => {
  expect(edit(SOURCE, (draft) => renameClient(draft, 'alice', 'zoe'))).toBe(SOURCE.replaceAll('alice', 'zoe'));
});

test('a part edited as its own text keeps its comments and spellings', () => {
  expect(fragmentOf(SOURCE, ['given', 0, 'data'])).toBe('on: "yes"');
  const text = '# first\nmode: 0644 # octal\nscript: |\n  one\n  two';
  const edited = edit(SOURCE, (draft) => draft.set(['given', 0, 'data'], readFragment(text)));
  expect(read(edited).given[0].data).toEqual({ mode: 420, script: 'one\ntwo\n' });
  expect(fragmentOf(edited, ['given', 0, 'data'])).toBe(text);
});
