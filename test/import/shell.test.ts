import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bootstrap } from '../../src/apiserver/index.ts';
import { importCommands, importManifests, isScript, readManifests } from '../../src/scenario/import/index.ts';
import { ScenarioError } from '../../src/text/error.ts';
import { answers, traceOf } from '../scenario/support.ts';

const cluster = bootstrap();
const imported = (script) => importCommands(script, cluster);
const MAPS = 'http://localhost:8001/api/v1/namespaces/prod/configmaps';
const JSON_TYPE = `-H 'Content-Type: application/json'`;
const DELETE = { delete: 'configmap/a', namespace: 'prod' };
const log = (name) => readFileSync(`test/import/fixtures/kubectl-${name}.txt`, 'utf8');

test.each([
  `curl ${MAPS}/a 2>/dev/null -X DELETE`,
  `curl >out.json ${MAPS}/a 2>&1 -X DELETE &>log </dev/null`,
  `curl ${MAPS}/a --cacert $(pwd)/ca.crt -X DELETE`,
  `curl ${MAPS}/a --cert <(base64 -d c) -H "Authorization: Bearer \`cat t\`" -H "X: $(a "b" | c ')')" -X DELETE`,
  `NS=prod NAME=a\ncurl -X DELETE http://localhost:8001/api/v1/namespaces/$NS/configmaps/$NAME`,
  `export A=1 NAME="a"; OPTS='-s -X DELETE'; curl $OPTS ${MAPS}/\${NAME}`,
  `NAME=a; NAME=b curl -X \${VERB:-DELETE} "${MAPS}/$NAME"`,
  `BASE=$SERVER/api/v1; answer=$(curl -X DELETE $BASE/namespaces/prod/configmaps/a)`,
  `sudo curl -X DELETE <server>/api/v1/namespaces/prod/configmaps/a -H 'Authorization: Bearer <token>'`,
  `kubectl exec web -- curl -X DELETE ${MAPS}/a`,
  `curl ^"${MAPS}/a^" ^\n  -X ^"DELETE^"`,
  `curl.exe "${MAPS}/a" ^\r\n  -X DELETE`,
])('%s', (script) => expect(imported(script).steps).toEqual([DELETE]));

test.each([
  [`N=1\ncurl ${JSON_TYPE} -d @- ${MAPS} <<EOF\n{"n": "$N \\$x"}\nEOF`, '1 $x'],
  [`N=1\ncurl ${JSON_TYPE} -d @- ${MAPS} <<-'EOF'\n\t{"n": "$N $(POD)"}\n\tEOF`, '$N $(POD)'],
  [`cat <<EOF | curl ${JSON_TYPE} -d @- ${MAPS}\n{"n": "piped"}\nEOF`, 'piped'],
  [`echo '{"n": "echoed"}' | curl ${JSON_TYPE} -d @- ${MAPS}`, 'echoed'],
  [`curl ${JSON_TYPE} -d @- ${MAPS} <<< '{"n": "here"}'`, 'here'],
  [`curl ${JSON_TYPE} ${MAPS} -d "$(cat <<EOF\n{"n": "it's )"}\nEOF\n)"`, "it's )"],
  [
    String.raw`curl ^"${MAPS}^" ^${'\n'} --json ^"^{^\^"n^\^":^\^"a ^& b^%^20 it's ^\^\^\^"q^\^\^\^"^\^"^}^"`,
    `a & b%20 it's "q"`,
  ],
])('the body of %s', (script, n) =>
  expect(imported(script).steps).toEqual([{ create: 'configmaps', namespace: 'prod', body: { n } }]),
);

test.each([
  [
    `curl -X PATCH h/api/v1/nodes/<your-node-name>/status -H 'Content-Type: application/json-patch+json' -d '[]'`,
    'the placeholder <your-node-name>',
  ],
  [`curl -X DELETE '${MAPS}/<name>'`, 'the placeholder <name>'],
  [`curl -X DELETE ${MAPS}/{name}`, 'the placeholder {name}'],
  [`curl -X DELETE ${MAPS}/$(whoami)`, 'the output of $(whoami)'],
  [`NAME=a; NAME=$(whoami); curl -X DELETE ${MAPS}/$NAME`, 'the output of $(whoami)'],
  [`NAME=a curl -X DELETE ${MAPS}/$NAME`, 'the shell variable $NAME'],
  [`n=a; for n in b c; do curl -X DELETE ${MAPS}/$n; done`, 'the shell variable $n'],
  [`curl $OPTIONS ${MAPS}/a`, 'the shell variable $OPTIONS'],
  [`curl -X $VERB ${MAPS}/a`, 'The method holds'],
  [`curl --json "{\\"n\\": \\"$N\\"}" ${MAPS}`, 'The body holds the shell variable $N'],
  [`curl --json @- ${MAPS} < map.json`, 'the file map.json, which was not pasted'],
  [`cat <<EOF | sed s/a/b/ | curl --json @- ${MAPS}\n{}\nEOF`, 'standard input'],
  [`A=a;${'A=$A$A;'.repeat(40)} curl ${MAPS}`, 'too long'],
  [`curl -I ${MAPS}`, 'cannot send HEAD'],
  [`curl "${MAPS}/%NAME%" ^\n -X DELETE`, 'the shell variable ${NAME}'],
  [`echo curl -X DELETE ${MAPS}/a`, 'command in this text'],
])('no step for %s', (script, message) => expect(() => imported(script)).toThrow(message));

test('a line that is not a resource is named, and the rest is kept', () => {
  const { steps, notes } = imported(`curl h/version\ncurl h/apis/apps/v1\ncurl -X DELETE ${MAPS}/a`);
  expect([steps, notes.map((note) => note.slice(0, 19))]).toEqual([
    [DELETE],
    ['Line 1 was left out', 'Line 2 was left out'],
  ]);
  const leftOut = [];
  const manifests = readManifests('NAME: web\n---\n{apiVersion: v1, kind: Pod, metadata: {name: a}}', (note) =>
    leftOut.push(note),
  );
  expect([manifests.length, leftOut]).toEqual([1, [expect.stringContaining('Line 1 was left out')]]);
});

test('a definition and its custom resource are steps together', () => {
  const definition = JSON.parse(readFileSync('test/cli/widget-definition.json', 'utf8'));
  const { group, names, versions } = definition.spec;
  const widget = { apiVersion: `${group}/${versions[0].name}`, kind: names.kind, metadata: { name: 'a' } };
  const post = (path, body) => `curl --json '${JSON.stringify(body)}' h/apis/${path}\n`;
  const script =
    post('apiextensions.k8s.io/v1/customresourcedefinitions', definition) +
    post(`${widget.apiVersion}/${names.plural}`, widget);
  for (const { steps } of [importManifests([widget, definition], 'create', cluster), imported(script)])
    expect(answers(traceOf(JSON.stringify({ clients: { me: steps } })))).toEqual(['me create 201', 'me create 201']);
});

// These logs were printed by kubectl 1.34.3.
test.each([
  [
    'v9-patch',
    [
      { get: 'configmap/counter' },
      { patch: 'configmap/counter', type: 'strategic', manager: 'kubectl-patch', body: { data: { n: '10' } } },
    ],
  ],
  [
    'v9-delete',
    [
      { delete: 'configmap/v9', body: { propagationPolicy: 'Orphan' } },
      { get: 'configmap/v9' },
      { list: 'configmaps' },
    ],
  ],
  [
    'v8-create',
    [{ create: 'configmaps', manager: 'kubectl-create', body: { metadata: { name: 'a' }, data: { n: '1' } } }],
  ],
  ['v8-apply', [{ apply: 'configmap/d', manager: 'kubectl', body: { data: { a: 'b' } } }]],
])('the output of kubectl -%s gives its steps', (name, steps) => {
  expect(isScript(log(name))).toBe(true);
  expect(imported(log(name)).steps).toMatchObject(steps);
});

test('a body that kubectl cut short is not guessed at', () => {
  expect(imported(log('v8-long'))).toEqual({
    steps: [{ get: 'configmap/a' }],
    notes: [expect.stringContaining('-v=10')],
  });
});

test('the log of an older kubectl gives its steps too', () => {
  const lines = [
    ['request', 'Request Body: {"data":{"n":"2"}}'],
    ['round_trippers', `PATCH ${MAPS}/a?fieldManager=kubectl-patch`],
    ['round_trippers', 'Request Headers:'],
    ['round_trippers', '    Content-Type: application/merge-patch+json'],
    ['round_trippers', 'Response Status: 200 OK in 4 milliseconds'],
    ['round_trippers', '    Content-Type: application/json'],
  ];
  const text = lines.map(([file, said]) => `I0101 10:00:00.000001    7 ${file}.go:463] ${said}\n`).join('');
  expect(imported(text).steps).toMatchObject([{ patch: 'configmap/a', type: 'merge', body: { data: { n: '2' } } }]);
});

test('any shell text, and any damaged log, gives steps or a proper error', () => {
  const pieces = [
    ...'curl cat echo for do done $( ) ` < > << <<< <a> 2>&1 ^ ^" % A=1 $A EOF { } | & ; \' " \\ -d @-'.split(' '),
    ' ',
    ' ',
    '\n',
    MAPS,
  ];
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 16 }).map((parts) => `curl ${parts.join('')}`);
  const damaged = fc
    .tuple(fc.constantFrom(log('v8-create'), log('v9-patch')), fc.nat(3000), fc.nat(200))
    .map(([text, at, length]) => text.slice(0, at) + text.slice(at + length));
  const property = fc.property(fc.oneof(soup, damaged), (text) => {
    try {
      expect(imported(text).steps.length).toBeGreaterThan(0);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});
