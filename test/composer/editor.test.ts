import { describe, expect, test } from 'vitest';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { problemsOf, firstLineOf } from '../../src/ui/editor/problems.ts';
import { complete } from '../../src/ui/editor/complete.ts';
import { outlineOf } from '../../src/ui/editor/outline.ts';
import { scenarioShape } from '../../src/ui/editor/scenario-shape.ts';

const GIVEN = `given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec: { containers: [{ name: web, image: web }, { name: logs, image: logs }] }
`;
const withStep = (...lines) => `${GIVEN}clients:\n  alice:\n    - ${lines.join('\n      ')}\n`;

describe('completion at |', () => {
  const suggest = (text) =>
    complete(text.replace('|', ''), text.indexOf('|'), (document) => scenarioShape(outlineOf(GIVEN), document))
      .suggestions;

  test.each([
    ['version: 1\ncl|', 'clients'],
    ['server: { concurrency: | }', 'optimistic'],
    ['server:\n  quirks: [put|]', 'put-errors-2014'],
    ['given:\n  - kind: Dep|', 'Deployment'],
    ['version: 1\n---\napiVersion: v1\nkind: Pod\nspec:\n  restartPolicy: |', 'OnFailure'],
    [withStep('pa|'), 'patch'],
    [withStep('get: |'), 'deployment/web/scale'],
    [withStep('retry: {}', 'steps:', '  - put: deploy/web', '    body:', '      spec:', '        rep|'), 'replicas'],
    [withStep('patch: deploy/web', 'set:', '  spec.templ|'), 'spec.template.spec.containers[0].image'],
    [withStep('patch: deploy/web', 'type: json', 'body:', '  - op: |'), 'replace'],
  ])('case %# offers what belongs there', (text, label) => {
    expect(suggest(text).map((suggestion) => suggestion.label)).toContain(label);
  });

  test('a key that is written already is not offered, and a list opens its first item', () => {
    const inserts = suggest('version: 1\n|').map(({ insert }) => insert);
    expect(inserts).toContain('checks:\n  - ');
    expect(inserts).not.toContain('version: ');
  });

  test('broken YAML offers nothing', () => expect(suggest('a: [\n|')).toEqual([]));
});

describe('what is underlined', () => {
  function underlined(text) {
    const outline = outlineOf(text);
    return problemsOf(outline, outline.error ? undefined : runScenario(parseScenario(text)).trace).map(({ path }) => {
      const { line, column, endColumn } = firstLineOf(text, path);
      return text.split('\n')[line - 1].slice(column - 1, endColumn - 1);
    });
  }

  test.each([
    [
      'each field of a 422',
      withStep(
        'patch: deploy/web',
        'body:',
        '  metadata: { labels: { fine: a, release: -api } }',
        '  spec: { replicas: -1 }',
      ),
      ['release: -api', 'replicas: -1'],
    ],
    [
      'a path of `set`',
      withStep('patch: deploy/web', 'set:', '  spec.paused: true', '  metadata.labels["a.io/b"]: -x'),
      ['metadata.labels["a.io/b"]: -x'],
    ],
    [
      'the value of an operation',
      withStep('patch: deploy/web', 'type: json', 'body: [{ op: add, path: /spec/replicas, value: -1 }]'),
      ['value: -1'],
    ],
    [
      'a list item that has another index in the object',
      withStep(
        'patch: deploy/web',
        'type: strategic',
        'body: { spec: { template: { spec: { containers: [{ name: logs, imagePullPolicy: Often }] } } } }',
      ),
      ['imagePullPolicy: Often'],
    ],
    [
      'the field of an apply conflict',
      withStep(
        'apply: deploy/web',
        'body: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 5 } }',
      ),
      ['replicas: 5'],
    ],
    ['the field of a refused starting object', GIVEN.replace('name: logs', 'name: Logs'), ['name: Logs']],
    ['a mistake in the format', withStep('get: deploy/web', 'named: d'), ['named: d']],
  ])('%s', (_, text, expected) => expect(underlined(text).sort((a, b) => (a < b ? -1 : 1))).toEqual(expected));
});
