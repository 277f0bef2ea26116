import { describe, expect, test } from 'vitest';
import { VERBS } from '../../src/client/verbs.ts';
import { readManifests } from '../../src/scenario/import/index.ts';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { addPasted, addTemplate } from '../../src/ui/composer/object-edits.ts';
import { OBJECT_TEMPLATES } from '../../src/ui/composer/object-templates.ts';
import { readPasted } from '../../src/ui/composer/pasted.ts';
import { addRequest, setAddress, setPatchType, setVerb, setVersioned } from '../../src/ui/composer/request-edits.ts';
import { sendsVersion } from '../../src/ui/composer/steps.ts';
import { edit } from '../../src/ui/editor/document.ts';
import { outlineOf } from '../../src/ui/editor/outline.ts';
import { valueAt } from '../../src/ui/editor/paths.ts';

/** Makes each change as the form would: on the text so far, and to the row that the last change opened. */
function compose(...changes) {
  let [source, path] = ['version: 1\nclients:\n  alice: []\n  bob: []\n', undefined];
  for (const change of changes) source = edit(source, (draft) => void (path = change(draft, outlineOf(source), path)));
  const run = (order) => runScenario(parseScenario(source), { order }).trace.requests;
  return { source, step: path && valueAt(outlineOf(source).root, path), run };
}
const object = (label) => (draft, outline) =>
  addTemplate(
    draft,
    outline,
    OBJECT_TEMPLATES.find((each) => each.label === label),
  );
const request =
  (verb, client = 'alice') =>
  (draft, outline) =>
    addRequest(draft, outline, ['clients', client], verb);
const then = (change, value) => (draft, outline, path) => change(draft, outline, path, value);
const versioned = (on) => then(setVersioned, on);
const statusesOf = (requests) => requests.map(({ response }) => response.status);
const resultOf = ({ run }) => JSON.parse(run().at(-1).response.body);

test.each(OBJECT_TEMPLATES.map(({ label }) => label))('every new request on a %s succeeds', (label) => {
  const refused = VERBS.flatMap((verb) =>
    compose(object(label), request(verb))
      .run()
      .filter(({ response }) => response.status >= 300),
  );
  // An apply may meet the starting object's own manager, which is a lesson and not a fault.
  expect(
    refused
      .filter(({ verb, response }) => verb !== 'apply' || response.status !== 409)
      .map(({ response }) => response.body),
  ).toEqual([]);
});

test('any verb can become any other', () => {
  for (const from of VERBS) {
    for (const to of VERBS) {
      const last = compose(object('ConfigMap'), request(from), then(setVerb, to)).run().at(-1);
      expect([from, last.verb, last.response.status < 300]).toEqual([from, to, true]);
    }
  }
});

describe.each([
  ['put', []],
  ['patch', []],
  ['patch', [then(setPatchType, 'json')]],
  ['apply', []],
  ['delete', []],
])('a %s after a rival write', (verb, changes) => {
  test.each([true, false])('with version: %s', (on) => {
    const { step, run } = compose(
      object('ConfigMap'),
      request('patch', 'bob'),
      request('get'),
      request(verb),
      ...changes,
      versioned(!on),
      versioned(on),
    );
    expect(sendsVersion(step)).toBe(on);
    expect(statusesOf(run(['alice', 'bob', 'alice']))).toEqual([200, 200, on ? 409 : 200]);
  });
});

test('a change survives each patch type and verb', () => {
  const changes = [
    object('Deployment'),
    request('patch'),
    (draft, _, path) => (draft.set([...path, 'body', 'spec', 'replicas'], 7), path),
  ];
  for (const change of [
    then(setPatchType, 'json'),
    then(setPatchType, 'strategic'),
    then(setVerb, 'put'),
    then(setVerb, 'patch'),
  ]) {
    changes.push(change);
    expect(resultOf(compose(...changes)).spec.replicas).toBe(7);
  }
});

test("a PUT's read and its untouched body follow its target", () => {
  const composed = compose(
    object('Deployment'),
    object('ConfigMap'),
    request('put'),
    then(setAddress, { target: 'deploy/web' }),
  );
  expect(resultOf(composed)).toMatchObject({ kind: 'Deployment', spec: { replicas: 3 } });
});

test('a template that is added twice gets a free name, and its definition once', () => {
  const { given } = parseScenario(compose(object('Custom resource'), object('Custom resource')).source);
  expect(given.map(({ metadata }) => metadata.name)).toEqual(['widgets.example.com', 'gear', 'gear-2']);
});

test('pasted objects keep their comments, replace their namesakes and can be raced where they live', () => {
  const text =
    '# mine\napiVersion: v1\nkind: ConfigMap\nmetadata: { name: counter }\n---\n{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s", "namespace": "shop", "resourceVersion": "812"}}';
  const { source, run } = compose(
    object('ConfigMap'),
    (draft, outline) => addPasted(draft, outline, readManifests(text)),
    request('put'),
  );
  expect(source).toContain('# mine');
  expect(parseScenario(source).given.map(({ kind, data }) => [kind, data])).toEqual([
    ['ConfigMap', undefined],
    ['Secret', undefined],
  ]);
  expect(statusesOf(run())).toEqual([200, 200]);
});

test('a manifest that mentions curl is a manifest, and a command that holds one is a command', () => {
  const manifest =
    'data:\n  probe: curl localhost/api/v1/pods\napiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n';
  const command = `curl h/api/v1/namespaces/default/configmaps -H 'Content-Type: application/yaml' -d @- <<EOF\n${manifest}EOF`;
  const outline = outlineOf('version: 1');
  expect(readPasted(manifest, 'given', outline)).toMatchObject({
    manifests: [{ object: { kind: 'ConfigMap' } }],
    steps: [],
  });
  expect(readPasted(command, 'given', outline)).toMatchObject({ manifests: [], steps: [{ create: 'configmaps' }] });
});
