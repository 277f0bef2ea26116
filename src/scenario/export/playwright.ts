// A script as a test that uses the Playwright fixture.
import { findKind, impersonationHeaders, keyOf, pathOf } from '../../apiserver/index.ts';
import { contentTypeOf, METHODS } from '../../client/http.ts';
import { impersonatedBy } from '../../client/impersonation.ts';
import { printJson } from '../../json/text.ts';
import { objectsAt } from '../../trace/inspect.ts';
import { editsBetween } from '../recording/edits.ts';
import type { PortableRequest, Source } from '../recording/portable-request.ts';
import { accessor, addressOf, literal, type Notation } from './notation.ts';
import type { Script } from './script.ts';

const PLAIN_JSON = { write: 'JSON.stringify(body)', read: 'JSON.parse(answer)' };

/** An integer past 2^53 goes through JavaScript's JSON as a string that ends in `n`. */
const EXACT_JSON = {
  write: String.raw`JSON.stringify(body, (_, v) => (typeof v === 'bigint' ? v + 'n' : v))?.replace(/"(-?\d{16,})n"/g, '$1')`,
  read: String.raw`JSON.parse(answer.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (t) => (/^-?\d+$/.test(t) && !Number.isSafeInteger(+t) ? '"' + t + 'n"' : t)), (_, v) => (typeof v === 'string' && /^-?\d{16,}n$/.test(v) ? BigInt(v.slice(0, -1)) : v))`,
};

const sender = (
  hasUsers: boolean,
  { write, read }: typeof PLAIN_JSON,
) => `  async function send(client: string, status: number, method: string, path: string, type?: string, body?: unknown${hasUsers ? ', as = {}' : ''}) {
    const headers = { 'user-agent': client, 'content-type': type ?? 'application/json'${hasUsers ? ', ...as' : ''} };
    const text = typeof body === 'string' ? body : ${write};
    const response = await cluster.fetch(path, { method, headers, body: text });
    const answer = await response.text();
    expect(response.status, \`\${client} \${method} \${path}: \${answer}\`).toBe(status);
    return answer.startsWith('{') ? ${read} : answer;
  }`;

function headersFor({ recorded }: PortableRequest) {
  const user = recorded && impersonatedBy(recorded.request);
  return user && impersonationHeaders(user.name, user.groups);
}

/** The server chooses these, differently each time. */
const UNSTEADY = /^metadata\.(?!labels|annotations|finalizers)|time|uid|clusterIP|nodePort/i;

function notationOf({ variables }: Script): Notation {
  return {
    bigintSuffix: 'n',
    // In a literal, a plain `__proto__` key would set the prototype.
    key: (key) => (/^[a-z]\w*$/i.test(key) ? key : key === '__proto__' ? '["__proto__"]' : printJson(key)),
    source({ call, item }: Source) {
      const name = variables.get(call) ?? '';
      const test = `metadata.name === ${printJson(item?.name)} && metadata.namespace === ${printJson(item?.namespace)}`;
      return item ? `${name}.items.find(({ metadata }: any) => ${test})` : name;
    },
  };
}

function statements(script: Script, call: PortableRequest, index: number): string[] {
  const notation = notationOf(script);
  const { client, verb, type, status, from } = call;
  const { address, token } = addressOf(call);
  const as = headersFor(call);
  const copy = `body${index + 1}`;
  const body = from ? copy : call.body !== undefined && literal(call.body, notation);
  const variable = script.variables.get(call);
  const parameters = [
    printJson(client.replace(/[^ -~]/g, '_')),
    status,
    printJson(METHODS[verb]),
    printJson(address) + (token ? ` + encodeURIComponent(${literal(token, notation)})` : ''),
    ...(body ? [printJson(contentTypeOf(verb, type)), body] : as ? ['undefined', 'undefined'] : []),
    ...(as ? [literal(as, notation)] : []),
  ];
  return [
    ...(from ? [`const ${copy} = structuredClone(${notation.source(from.source)});`] : []),
    ...(from?.edits ?? []).map(({ path, value }) =>
      value === undefined
        ? `delete ${copy}${accessor(path)};`
        : `${copy}${accessor(path)} = ${literal(value, notation)};`,
    ),
    `${variable ? `const ${variable} = ` : ''}await send(${parameters.join(', ')});`,
  ];
}

/** What the run changed in the starting objects. */
function endingOf(script: Script): string[] {
  const { trace, cluster } = script;
  const notation = notationOf(script);
  const ending = objectsAt(trace, trace.moves.length);
  return trace.objects.flatMap(({ ref, initial }) => {
    const object = ending.get(keyOf(ref));
    const resource = object && findKind(cluster, object.apiVersion, object.kind);
    if (!initial || !resource) return [];
    const path = printJson(pathOf(resource, ref.namespace, ref.name));
    return editsBetween(initial, object).flatMap(({ path: field, value }) =>
      value === undefined || UNSTEADY.test(`${field.join('.')} ${printJson(value)}`)
        ? []
        : `expect(await cluster.get(${path})).toHaveProperty(${literal([...field], notation)}, ${literal(value, notation)});`,
    );
  });
}

export function playwrightTest(script: Script): string {
  const seeds = script.given.map((object) => `  ${literal(object, notationOf(script))},`);
  const sections = [
    seeds.length > 0 ? ['cluster.seed([', ...seeds, ']);'] : [],
    script.calls.flatMap((call, index) => statements(script, call, index)),
    endingOf(script),
  ];
  const hasBigint = sections.flat().some((line) => /\d{16}n\b/.test(line));
  return [
    "// The requests of one kuberace run, in order. Put your own page's actions in place of one client's.",
    ...script.notes.map((note) => `// ${note}`),
    "import { expect, test } from 'kuberace/playwright';",
    '',
    `test(${printJson(script.title)}, async ({ cluster }) => {`,
    sender(script.calls.some(headersFor), hasBigint ? EXACT_JSON : PLAIN_JSON),
    ...sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines.map((line) => `  ${line}`)] : [])),
    '});\n',
  ].join('\n');
}
