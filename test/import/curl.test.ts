import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bootstrap } from '../../src/apiserver/index.ts';
import { importCommands } from '../../src/scenario/import/index.ts';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { ScenarioError } from '../../src/text/error.ts';

const cluster = bootstrap();
const stepsOf = (script) => importCommands(script, cluster).steps;
const MAPS = 'https://cluster.example/api/v1/namespaces/default/configmaps';
const MERGE = `-H 'Content-Type: application/merge-patch+json'`;

describe('a curl command becomes a step', () => {
  test.each([
    [`curl ${MAPS}/a`, { get: 'configmap/a' }],
    [
      `$ curl -sSk -u me:secret --cacert ca.crt $SERVER/api/v1/pods?limit=5 | jq .`,
      { list: 'pods', namespace: '*', query: { limit: '5' } },
    ],
    [`curl -N '${MAPS}?watch=1&resourceVersion=7'`, { watch: 'configmaps', query: { resourceVersion: '7' } }],
    [
      `curl -G --data-urlencode 'labelSelector=a in (b,c)' ${MAPS}`,
      { list: 'configmaps', query: { labelSelector: 'a in (b,c)' } },
    ],
    [`curl --json '{"metadata":{"name":"a"}}' ${MAPS}`, { create: 'configmaps', body: { metadata: { name: 'a' } } }],
    [`curl -sXDELETE localhost:8001/api/v1/namespaces/team`, { delete: 'namespace/team' }],
    [
      `curl -X PATCH -A helm/4 -H "content-type: application/json-patch+json; charset=utf-8" -d "[{\\"op\\":\\"remove\\",\\"path\\":\\"/a\\"}]" h/apis/apps/v1/namespaces/team/deployments/web/scale`,
      {
        patch: 'deployment/web/scale',
        namespace: 'team',
        type: 'json',
        manager: 'helm',
        body: [{ op: 'remove', path: '/a' }],
      },
    ],
    [
      `curl '${MAPS}/a' -X 'PATCH' ${MERGE} --data-raw $'{"data":{"a":"it\\'s"}}'`,
      { patch: 'configmap/a', type: 'merge', body: { data: { a: "it's" } } },
    ],
    [
      `curl https://rancher.example/k8s/clusters/c-1/apis/events.k8s.io/v1/namespaces/default/events`,
      { list: 'events.v1.events.k8s.io' },
    ],
    [`curl h/apis/example.com/v1/widgets/a`, { get: '/apis/example.com/v1/widgets/a' }],
  ])('%s', (script, step) => expect(stepsOf(script)).toEqual([step]));

  test('a script with variables, comments, continued lines and a here-document, as Windows saves it', () => {
    const script = [
      "\uFEFF# Don't run this twice",
      'export NS=team',
      'curl -X PATCH \\',
      `  -H 'Content-Type: application/apply-patch+yaml' --data-binary @- \\`,
      `  "$HOST/api/v1/namespaces/\${NS}/configmaps/a?fieldManager=me&force=true" <<'EOF'`,
      'data:',
      '  run: |',
      "    # it's \\",
      '    curl x',
      'EOF',
      `curl ${MAPS}/b && curl ${MAPS}/c # that's all`,
    ].join('\r\n');
    expect(stepsOf(script)).toEqual([
      {
        apply: 'configmap/a',
        namespace: 'team',
        force: true,
        manager: 'me',
        body: { data: { run: "# it's \\\ncurl x\n" } },
      },
      { get: 'configmap/b' },
      { get: 'configmap/c' },
    ]);
  });

  test('no host or credential is kept', () => {
    const imported = importCommands(
      `curl -H "Authorization: Bearer s3cret $(cat token)" -b id=s3cret ${MAPS}`,
      cluster,
    );
    expect(imported).toEqual({ steps: [{ list: 'configmaps' }], notes: ['The Authorization header was left out.'] });
  });

  test('the step sends the body that the command would, with `${{` and `__proto__` as plain data', () => {
    const body = '{"metadata":{"name":"a"},"data":{"__proto__":"${{ x }} $${{ y }}"}}';
    const source = JSON.stringify({ clients: { me: stepsOf(`curl --json '${body}' ${MAPS}`) } });
    expect(runScenario(parseScenario(source)).trace.requests[0].request.body).toBe(body);
  });
});

test.each([
  ['echo hello', 'command in this text'],
  ['curl https://example.com/', 'no Kubernetes address'],
  [`\n\ncurl -d '{"a": 1} ${MAPS}`, "Line 3, column 1: The quote ' is never closed"],
  [`curl -d @map.json ${MAPS}`, 'the file map.json'],
  [`curl -d @- ${MAPS} <<EOF\n{}`, 'no closing line "EOF"'],
  [`curl -d '{a}' ${MAPS}`, 'not valid JSON'],
  [`curl -X PATCH -d '{}' ${MAPS}/a`, 'names no patch type'],
  [`curl -X PUT ${MAPS}/a`, 'has no body'],
  [`curl -X OPTIONS ${MAPS}`, 'cannot send OPTIONS'],
  [`curl ${MAPS} -H`, '-H needs a value'],
  [`curl ${MAPS}/$NAME`, 'shell variable $NAME'],
  [`curl ${MAPS}/a ${MAPS}/b`, 'several addresses'],
  [`curl ${MAPS} -d '${'['.repeat(200)}${']'.repeat(200)}'`, 'nested more than'],
])('refusal %#: %s', (script, reason) => expect(() => stepsOf(script)).toThrow(reason));

describe('seeded fuzzing', () => {
  test('any text gives steps or a ScenarioError', () => {
    const pieces = [
      ...`curl -X -H -d -G -sXPUT --json --url --data-urlencode PATCH DELETE @- <<EOF EOF {} [] null $ \${ $( $' ' " \\ # | ; % ? & = /.. __proto__`.split(
        ' ',
      ),
      MAPS,
      MERGE,
      '/apis/apps/v1/',
      '\n',
      '\r\n',
      ' ',
      ' ',
      ' ',
    ];
    const soup = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary', maxLength: 4 })),
      { maxLength: 14 },
    );
    const outcomes = { steps: 0, errors: 0 };
    fc.assert(
      fc.property(fc.constantFrom('', 'curl ', `curl ${MAPS}`), soup, fc.constantFrom('', ' '), (start, words, gap) => {
        try {
          outcomes.steps += stepsOf(start + gap + words.join(gap)).length;
        } catch (error) {
          expect(error).toBeInstanceOf(ScenarioError);
          outcomes.errors++;
        }
      }),
      { seed: 6, numRuns: 3000 },
    );
    expect(Math.min(outcomes.steps, outcomes.errors)).toBeGreaterThan(100);
  });

  test('a quoted body comes back unchanged', () => {
    fc.assert(
      fc.property(
        fc.dictionary(fc.string(), fc.string({ unit: 'grapheme' }), { noNullPrototype: true }),
        fc.string(),
        (data, note) => {
          const body = JSON.stringify({ data, note }, null, 1);
          fc.pre(!body.includes('${{'));
          expect(stepsOf(`curl --json '${body.replaceAll("'", "'\\''")}' ${MAPS}`)[0].body).toEqual(JSON.parse(body));
        },
      ),
      { seed: 7, numRuns: 500 },
    );
  });
});
