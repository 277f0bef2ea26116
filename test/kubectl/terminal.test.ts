import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseYamlDocuments } from '../../src/apiserver/index.ts';
import { textOf } from '../../src/client/kubectl/command.ts';
import { toYaml } from '../../src/client/kubectl/print/yaml.ts';
import { flagsOf, SUBCOMMANDS } from '../../src/client/kubectl/subcommands.ts';
import { joinWords, splitWords } from '../../src/client/kubectl/words.ts';
import { importCommands } from '../../src/scenario/import/index.ts';
import { parseScenario, runScenario, startCluster } from '../../src/scenario/index.ts';
import { withPlaceholders } from '../../src/scenario/secrets/source.ts';
import { ScenarioError } from '../../src/text/error.ts';
import { complete } from '../../src/ui/terminal/completion.ts';
import { startingFrom } from '../../src/ui/terminal/new-start.ts';
import { stepsTyped, tryStep, wantsMore, withoutCommand } from '../../src/ui/terminal/typed-steps.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const START = parseScenario(readFileSync('src/ui/starters/kubectl.yaml', 'utf8'));
const opened = (scenario) => ({ scenario, ...runScenario(scenario) });
const typed = (run, client, text) =>
  stepsTyped(text).steps.reduce((before, step) => tryStep(before, client, step), run);
const lastOutput = ({ command }) => textOf(command.printed);
const WEB = typed(opened(START), 'alice', 'k create deploy web --image=nginx:1\nset image deploy/web nginx=nginx:2');
const WEB_CLUSTER = runScenario(WEB.scenario, { order: WEB.trace.order }).cluster;

test('a typed command runs after all that was there, whoever types it', () => {
  const run = typed(WEB, 'bob', "kubectl get pods -o jsonpath='{.items[*].spec.containers[0].image}'");
  expect(lastOutput(run)).toBe('nginx:2');
  expect(run.trace.order.slice(0, -1)).toEqual(WEB.trace.order);
});

test('a pipe gives one kubectl what another printed', () => {
  const run = typed(WEB, 'bob', 'kubectl create cm a --from-literal=b=c --dry-run=client -o yaml | kubectl apply -f -');
  expect(lastOutput(run)).toBe('configmap/a created\n');
  expect(() => stepsTyped('kubectl get pods | grep web')).toThrow('no `grep`');
});

test('an open quote, here-document or line wants more', () => {
  const lines = ["get 'a", 'apply -f - <<EOF\na: b', 'get \\', 'apply -f - <<EOF\na: b\nEOF', 'get pods'];
  expect(lines.map(wantsMore)).toEqual([true, true, true, false, false]);
});

test('taking a command out keeps the order of the others', () => {
  const run = typed(typed(WEB, 'bob', 'get pods'), 'bob', 'scale deploy/web --replicas=0');
  const { text, order } = withoutCommand(run, run.trace.commands[2]);
  const { commands } = runScenario(parseScenario(text), { order }).trace;
  expect(commands.map(({ words, exitCode }) => [words[0], exitCode])).toEqual([
    ['create', 0],
    ['set', 0],
    ['scale', 0],
  ]);
});

test('starting from here keeps the objects and their history, and leaves nothing to do', () => {
  const run = opened(parseScenario(startingFrom(WEB.scenario, WEB_CLUSTER)));
  expect(run.scenario.given.map(({ kind }) => kind)).toEqual(['Deployment', 'ReplicaSet', 'ReplicaSet']);
  expect(run.trace.moves).toEqual([]);
  expect(
    lastOutput(typed(run, 'bob', "rollout undo deploy/web; get pods -o jsonpath='{..spec.containers[0].image}'")),
  ).toBe('nginx:1');
});

test.each([
  ['ku', ['kubectl']],
  ['kubectl ro', ['rollout']],
  ['k rollout re', ['restart', 'resume']],
  ['kubectl get dep', ['deployments']],
  ['kubectl -n default scale deploy/', ['deploy/web']],
  ['kubectl scale deploy w', ['web']],
  ['kubectl scale deploy web --rep', ['--replicas']],
  ['kubectl set image deploy/web ', ['nginx=']],
  ['kubectl get pods -o y', ['yaml']],
  ['kubectl get deploy -n kube-s', ['kube-system']],
  ['kubectl get deploy -n kube-system ', []],
  ['kubectl drain ', ['node-1']],
])('%s is completed', (line, choices) => expect(complete(line, WEB_CLUSTER).choices).toEqual(choices));

test('pasted commands become steps, and one that is not supported is named', () => {
  const script = `NS=shop
kubectl --context prod -n $NS scale deploy/web --replicas=5
cat <<'EOF' | kubectl apply -f -
apiVersion: v1
kind: Secret
metadata: { name: a, annotations: { text: '\${{ kept }}' } }
stringData: { password: hunter2 }
EOF
kubectl port-forward svc/web 80
kubectl create secret generic b --from-literal='password=hunter2 two'`;
  const { steps, notes } = importCommands(script, startCluster(START));
  expect(steps).toMatchObject([
    { kubectl: '-n shop scale deploy/web --replicas=5' },
    { kubectl: 'apply -f -', body: { metadata: { annotations: { text: '$${{ kept }}' } } } },
    { kubectl: expect.stringContaining('create secret generic b') },
  ]);
  expect(notes).toEqual([
    expect.stringContaining('--context'),
    expect.stringContaining('Line 9 was left out. `kubectl port-forward`'),
  ]);
  const hidden = withPlaceholders(JSON.stringify({ clients: { alice: steps } }));
  expect(hidden).not.toMatch(/hunter2|two/);
  expect(parseScenario(hidden).clients[0].steps).toHaveLength(3);
});

test('any words come back from their line, and any value from its YAML', () => {
  const text = fc.string({ unit: fc.constantFrom(...Array.from(`ab1 '"\\$=#:-\n{}|é`)), maxLength: 120, size: 'max' });
  fc.assert(
    fc.property(fc.array(text), (words) => {
      expect(splitWords(joinWords(words))).toEqual(words);
    }),
    SEEDED,
  );
  fc.assert(
    fc.property(text, (value) => {
      expect(parseYamlDocuments(toYaml({ a: [{ value }] }))).toEqual([{ a: [{ value }] }]);
    }),
    SEEDED,
  );
});

test('any command line ends in an exit code, or is refused with a message', () => {
  const operands = [
    'deploy/web',
    'deploy',
    'web',
    'pods',
    'node-1',
    'ns/default',
    'a=b',
    'a-',
    '=',
    '/',
    '..',
    '',
    '*',
    '__proto__',
    '-',
  ];
  const values = [
    ...operands,
    '0',
    '-1',
    '1s',
    'client',
    'server',
    'yaml',
    'jsonpath={',
    'custom-columns=a',
    '{}',
    '[1]',
    'delete',
    'json',
  ];
  const lineFor = (name) => {
    const flag = fc.tuple(fc.constantFrom(...Object.keys(flagsOf(name))), fc.option(fc.constantFrom(...values)));
    const word = fc.oneof(
      fc.constantFrom(...operands),
      flag.map(([key, value]) => `--${key}${value === null ? '' : `=${value}`}`),
    );
    const start = fc.constantFrom('', '', 'deploy/web', 'deploy/web', 'web', '-f -');
    return fc
      .tuple(start, fc.array(word, { maxLength: 4 }))
      .map(([first, words]) => `${name} ${first} ${joinWords(words)}`);
  };
  const given = parseScenario(startingFrom(WEB.scenario, WEB_CLUSTER)).given.slice(0, 1);
  const change = fc.tuple(
    fc.constantFrom(
      'spec',
      'metadata',
      'metadata.annotations',
      'metadata.labels',
      'metadata.name',
      'kind',
      'spec.template',
    ),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const property = fc.property(
    fc.constantFrom(...Object.keys(SUBCOMMANDS), 'apply', 'edit').chain(lineFor),
    change,
    (kubectl, [path, value]) => {
      const set = { [path]: value };
      const input = kubectl.includes('-f -') ? { body: given[0], set } : kubectl.startsWith('edit') && { set };
      try {
        const { trace } = runScenario(
          parseScenario(JSON.stringify({ given, clients: { alice: [{ kubectl, ...input }] } })),
        );
        expect(trace.commands).toHaveLength(1);
      } catch (error) {
        if (!(error instanceof ScenarioError)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('the manual names every command and flag', () => {
  const manual = readFileSync('docs/kubectl.md', 'utf8');
  const isNamed = (name, { short = name }) => manual.includes(`--${name}`) || manual.includes(`\`-${short}`);
  const missing = Object.keys(SUBCOMMANDS).flatMap((command) => [
    ...(manual.includes(`| \`${command}\``) ? [] : [command]),
    ...Object.entries(flagsOf(command)).flatMap(([name, flag]) => (isNamed(name, flag) ? [] : [name])),
  ]);
  expect(missing).toEqual([]);
});
