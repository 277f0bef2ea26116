// Files as people save them, given to the command line and to the package.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { separateJsonDocuments } from '../../src/json/json-stream.ts';
import { explore, parseScenario, reportText, runScenario } from '../../src/scenario/index.ts';
import { timelineText } from '../../src/trace/explain/timeline-text.ts';
import { outlineOf } from '../../src/ui/editor/outline.ts';
import { firstLineOf, problemsOf } from '../../src/ui/editor/problems.ts';
import { runCli, scratch, startCli } from '../support/cli.ts';
import { testCluster } from '../support/hosts.ts';

const configMap = (name, more = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name },
  data: { drink: 'café' },
  ...more,
});
const yamlOf = (name) =>
  `apiVersion: v1\r\nkind: ConfigMap\r\nmetadata: { name: ${name} }\r\ndata: { drink: café }\r\n`;
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const SCENARIO = `checks: [{ finally: "object('cm/a').data.drink == 'café'" }]\nclients: { alice: [{ get: cm/a }] }\n---\n${yamlOf('a')}`;

test('--seed takes UTF-16 of either order, and JSON objects one after another', async () => {
  const seeds = scratch({
    'a.yaml': utf16(yamlOf('a')),
    'b.yaml': utf16(yamlOf('b')).swap16(),
    'c.json': `${JSON.stringify(configMap('c'), null, '\t')}\n${JSON.stringify(configMap('d'))}${JSON.stringify(configMap('e'))}`,
  });
  const { url } = await startCli(['serve', '--seed', seeds]);
  const { items } = await (await fetch(`${url}/api/v1/namespaces/default/configmaps`)).json();
  expect(items.map(({ metadata, data }) => metadata.name + data.drink)).toEqual([
    'acafé',
    'bcafé',
    'ccafé',
    'dcafé',
    'ecafé',
  ]);
});

test('a scenario may be UTF-16 too', async () => {
  expect(await runCli(['run', 'a.yaml'], { cwd: scratch({ 'a.yaml': utf16(SCENARIO) }) })).toMatchObject({ code: 0 });
});

test.for([
  ['serve --seed latin.yaml', 'latin.yaml: It is not valid UTF-8'],
  ['run latin.yaml', 'latin.yaml: It is not valid UTF-8'],
  ['serve --seed slip.json', 'slip.json, document 2: ConfigMap "b" has an unknown field "dta"'],
])('kuberace %s is refused with its cause', async ([args, message]) => {
  const slip = [configMap('a'), configMap('b', { dta: {} })].map((each) => JSON.stringify(each)).join('\n');
  const cwd = scratch({ 'latin.yaml': Buffer.from(yamlOf('a'), 'latin1'), 'slip.json': slip });
  expect(await runCli(args.split(' '), { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('separating JSON objects keeps their lines, and leaves braces in strings and other text alone', () => {
  expect(separateJsonDocuments('{"a":"}{\\""}\n\n{"b":{}}\n')).toBe('{"a":"}{\\""}\n\n--- {"b":{}}\n');
  for (const text of ['a: {}\nb: {}', '{"a":1}\n---\n{"b":2}', '{"a":']) expect(separateJsonDocuments(text)).toBe(text);
});

describe('an unknown field', () => {
  test('is refused by seed, which then stores nothing', async () => {
    const cluster = testCluster();
    expect(() => cluster.seed([configMap('a'), configMap('b', { dta: {} })])).toThrow(
      'ConfigMap "b" has an unknown field "dta"',
    );
    expect(await cluster.list('configmaps')).toEqual([]);
  });

  test('is dropped with a notice from an object that a server has stored', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    onTestFinished(() => warn.mockRestore());
    const cluster = testCluster({ seed: configMap('a', { metadata: { name: 'a', uid: 'saved' }, newer: 1 }) });
    expect(await cluster.get('cm/a')).not.toHaveProperty('newer');
    expect(warn.mock.calls).toEqual([['kuberace: ConfigMap "a" has an unknown field "newer", which is dropped.']]);
  });

  test('in a scenario is named by the editor, the run and the search, and changes no verdict', () => {
    const source = `${SCENARIO}dta: {}\n`;
    const scenario = parseScenario(source);
    const message = 'The starting ConfigMap "a" has an unknown field "dta", which the server drops.';
    const problems = problemsOf(outlineOf(source));
    expect(problems.map((problem) => [problem.message, firstLineOf(source, problem.path ?? [])?.line])).toEqual([
      [message, 8],
    ]);
    expect(timelineText(runScenario(scenario).trace)).toContain(message);
    expect(reportText(explore(scenario))).toContain(message);
    expect(explore(scenario).verdict).toBe('holds');
  });
});
