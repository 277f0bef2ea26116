// Editing a request as the object that it should leave, and keeping that change through other verbs.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diff } from '../../src/json/diff.ts';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { changeTo } from '../../src/ui/composer/change.ts';
import { objectAsRead, withoutBookkeeping } from '../../src/ui/composer/object-as-read.ts';
import { addRequest, setAddress, setPatchType, setVerb, setVersioned } from '../../src/ui/composer/request-edits.ts';
import { writeChange } from '../../src/ui/composer/write-change.ts';
import { edit } from '../../src/ui/editor/document.ts';
import { outlineOf } from '../../src/ui/editor/outline.ts';
import { valueAt } from '../../src/ui/editor/paths.ts';

const WEB = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', namespace: 'shop', labels: { tier: 'front' } },
  spec: {
    replicas: 2,
    selector: { matchLabels: { app: 'web' } },
    template: {
      metadata: { labels: { app: 'web' } },
      spec: {
        containers: [
          { name: 'web', image: 'web:1', ports: [{ containerPort: 80 }], env: [{ name: 'A', value: '${{ text }}' }] },
          { name: 'logs', image: 'logs:1', args: ['-v'] },
        ],
      },
    },
  },
};

const traceOf = (source, order) => runScenario(parseScenario(source), { order }).trace;

/** A scenario as the form holds it, with the row of alice's last step open. */
function form(steps, { given = [WEB], bob = [] } = {}) {
  const state = {
    source: JSON.stringify({ given, clients: { bob, alice: steps } }),
    path: ['clients', 'alice', steps.length - 1],
    outline: () => ({ ...outlineOf(state.source), trace: traceOf(state.source) }),
    step: () => valueAt(outlineOf(state.source).root, state.path),
    make(change, ...values) {
      const outline = state.outline();
      state.source = edit(state.source, (draft) => void (state.path = change(draft, outline, state.path, ...values)));
      return state;
    },
    type: (alter) =>
      state.make((draft, outline, path) => {
        const change = changeTo(objectAsRead(outline, path), outline, state.step());
        const after = structuredClone(change.after);
        alter(after);
        writeChange(draft, path, { ...change, after });
        return path;
      }),
    /** The status of the last request, and what it changed. */
    effect(order) {
      const { response, changes } = traceOf(state.source, order).requests.findLast(({ client }) => client === 'alice');
      const [before, after] = [changes[0]?.previous, changes[0]?.object].map(
        (each) => each && withoutBookkeeping(each),
      );
      return [response.status, Object.fromEntries(diff(before, after).map((field) => [field.label, field.after]))];
    },
  };
  return state;
}

const READ = { get: 'deploy/web', as: 'web' };
const PUT = { put: 'deploy/web', from: 'web' };
const IMAGE = 'spec.template.spec.containers[name=web].image';
const NEW_IMAGE = { spec: { template: { spec: { containers: [{ name: 'web', image: 'web:2' }] } } } };
const containersOf = (object) => object.spec.template.spec.containers;
const newImage = (object) => void (containersOf(object)[0].image = 'web:2');

const as = (way) => (state) => {
  const verb = way === 'put' || way === 'apply' ? way : 'patch';
  if (state.step()[verb] === undefined) state.make(setVerb, verb);
  return verb === 'patch' ? state.make(setPatchType, way) : state;
};
const WAYS = ['put', 'merge', 'strategic', 'json', 'apply'];

test('a new image under a PUT sets that one field', () => {
  const state = form([READ, PUT]).type(newImage);
  expect(state.step()).toEqual({ ...PUT, set: { 'spec.template.spec.containers[0].image': 'web:2' } });
  expect(state.effect()).toEqual([200, { [IMAGE]: 'web:2' }]);
});

test('the object is shown as it was read, after what others did', () => {
  const state = form([READ, PUT], { bob: [{ patch: 'deploy/web', body: { spec: { replicas: 9 } } }] });
  expect(objectAsRead(state.outline(), state.path).spec.replicas).toBe(9);
});

test('an edit keeps expressions, the choice of version, and a field that this order happens not to change', () => {
  const set = { 'spec.replicas': 2, 'metadata.labels.by': '${{ client }}', 'metadata.resourceVersion': null };
  const state = form([READ, { ...PUT, set }]).type(newImage);
  expect(state.step().set).toEqual({ ...set, 'spec.template.spec.containers[0].image': 'web:2' });
});

describe.each([
  ['a PUT of what was read', [READ, { ...PUT, set: { 'spec.template.spec.containers[0].image': 'web:2' } }]],
  ['a strategic patch', [{ patch: 'deploy/web', type: 'strategic', body: NEW_IMAGE }]],
  ['a merge patch that names one container', [{ patch: 'deploy/web', body: NEW_IMAGE }]],
  [
    'an apply',
    [{ apply: 'deploy/web', force: true, body: { apiVersion: 'apps/v1', kind: 'Deployment', ...NEW_IMAGE } }],
  ],
  [
    'a JSON patch',
    [
      {
        patch: 'deploy/web',
        type: 'json',
        body: [{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'web:2' }],
      },
    ],
  ],
  [
    'a PUT of a whole manifest',
    [
      {
        put: 'deploy/web',
        body: JSON.parse(
          JSON.stringify(WEB)
            .replace('web:1', 'web:2')
            .replace('${{', () => '$${{'),
        ),
      },
    ],
  ],
])('%s that changes an image', (_, steps) => {
  const isAlready = (way) => steps.at(-1)[way] !== undefined;
  test.each(WAYS.filter((way) => !isAlready(way)))('changes only that as %s', (way) => {
    expect(as(way)(form(steps)).effect()).toEqual([200, { [IMAGE]: 'web:2' }]);
  });
});

test('any edits of the object have the same effect after any changes of verb and patch type', () => {
  const additions = [
    newImage,
    (object) => (object.spec.replicas = '${{ 2 + 3 }}'),
    (object) => (object.metadata.annotations = { 'example.com/by': 'me' }),
    (object) => containersOf(object).push({ name: 'proxy', image: 'proxy:1' }),
    (object) => containersOf(object)[0].ports.push({ containerPort: 81 }),
    (object) => (containersOf(object)[1].args = ['-q', '-x']),
  ];
  const removals = [
    (object) => delete object.metadata.labels,
    (object) => delete containersOf(object)[0].env,
    (object) => containersOf(object).splice(1, 1),
  ];
  const ways = fc.array(fc.constantFrom(...WAYS), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.subarray([...additions, ...removals], { minLength: 1 }), ways, (edits, chosen) => {
      const state = form([READ, PUT]).type((object) => edits.forEach((each) => each(object)));
      const effect = state.effect();
      expect(effect[0]).toBe(200);
      const removes = edits.some((each) => removals.includes(each));
      for (const way of chosen.filter((each) => each !== 'apply' || !removes))
        expect(as(way)(state).effect()).toEqual(effect);
    }),
    { seed: 20, numRuns: 40 },
  );
});

test('a patch keeps its version through a change of type', () => {
  const bob = [{ patch: 'deploy/web', body: { spec: { replicas: 9 } } }];
  const state = form([{ patch: 'deploy/web', type: 'strategic', body: NEW_IMAGE }], { bob }).make(setVersioned, true);
  for (const type of ['json', 'merge', 'strategic']) {
    expect(state.make(setPatchType, type).effect(['alice', 'bob', 'alice'])[0]).toBe(409);
  }
});

test('a change becomes a create, and comes back from one', () => {
  const state = form([READ, PUT]).type(newImage).make(setVerb, 'create');
  expect(containersOf(state.step().body).map(({ image }) => image)).toEqual(['web:2', 'logs:1']);
  expect(state.make(setVerb, 'patch').effect()).toEqual([200, { [IMAGE]: 'web:2' }]);
});

describe('with one name in two namespaces', () => {
  const given = ['default', 'shop', 'lab'].map((namespace) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'c', namespace },
  }));
  const put = () =>
    form([], { given }).make((draft, outline) => addRequest(draft, outline, ['clients', 'alice'], 'put'));
  const answers = ({ source }) =>
    traceOf(source).requests.map(({ ref, response }) => `${ref.namespace} ${response.status}`);

  test("a step's read follows its namespace", () => {
    const state = put();
    expect(answers(state)).toEqual(['lab 200', 'lab 200']);
    expect(answers(state.make(setAddress, { namespace: 'shop' }))).toEqual(['shop 200', 'shop 200']);
    expect(answers(state.make(setAddress, { namespace: undefined }))).toEqual(['default 200', 'default 200']);
  });

  test('a read that another step uses stays where it is', () => {
    const state = put().make((draft, outline) => addRequest(draft, outline, ['clients', 'alice'], 'patch'));
    state.make(setVersioned, true).make(setAddress, { namespace: 'shop' });
    expect(answers(state)).toEqual(['lab 200', 'lab 200', 'shop 200', 'shop 200']);
  });
});
