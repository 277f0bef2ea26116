// A script as POSIX shell, with curl or kubectl. jq carries versions and uids from one answer to the next request.
import { contentTypeOf, METHODS } from '../../client/http.ts';
import { printJson } from '../../json/text.ts';
import type { PortableRequest, Source } from '../recording/portable-request.ts';
import { accessor, addressOf, literal, type Notation } from './notation.ts';
import { type Script, titleOf } from './script.ts';

export type Tool = 'curl' | 'kubectl';

/** Nothing is special between single quotes, so only they need care. */
const quote = (word: string) => (/^[\w./:=+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

const PREAMBLES: Record<Tool, string> = {
  curl: `# Needs curl and jq. It talks to $SERVER, by default where \`kubectl proxy\` and \`kuberace serve\` listen.
set -u
server=\${SERVER:-http://127.0.0.1:8001}
differing=0

# send TITLE EXPECTED_STATUS BODY METHOD PATH [CONTENT_TYPE]
send() {
  reply=$(printf %s "$3" | curl --silent --show-error --globoff --write-out '\\n%{http_code}' --request "$4" \\
    \${6:+--header "Content-Type: $6" --data-binary @-} --url "$server$5") || exit 2
  answer=\${reply%????}
  report "$1" "$2" "\${reply#"$answer"?}"
}`,
  kubectl: `# Needs kubectl and jq. It talks to the cluster of your current kubectl context.
set -u
differing=0
errors=$(mktemp)
trap 'rm -f "$errors"' EXIT

# send TITLE accepted|refused BODY KUBECTL_ARGUMENTS...
send() {
  title=$1 expected=$2 body=$3 result=accepted
  shift 3
  answer=$(printf %s "$body" | kubectl "$@" 2>"$errors") || result=refused answer=$(cat "$errors")
  report "$title" "$expected" "$result"
}`,
};

const REPORT = `report() {
  printf '%s: %s\\n' "$1" "$3"
  [ "$3" = "$2" ] && return
  printf '  expected %s. The answer: %s\\n' "$2" "$answer"
  differing=1
  return 1
}`;

/** A shell word that runs a jq program, with the answers that it names. One that names none is its own result. */
function computed({ variables }: Script, write: (notation: Notation) => string): string {
  const used = new Set<string>();
  function source({ call, item }: Source) {
    const name = variables.get(call) ?? '';
    used.add(name);
    const test = `.name == ${printJson(item?.name)} and .namespace == ${printJson(item?.namespace ?? null)}`;
    return item ? `($${name}.items[] | select(.metadata | ${test}))` : `$${name}`;
  }
  const program = write({ source, key: (key) => printJson(key) });
  if (used.size === 0) return quote(program);
  return `"$(jq -cnr ${[...used].map((name) => `--argjson ${name} "$${name}"`).join(' ')} ${quote(program)})"`;
}

function bodyOf(script: Script, { body, from }: PortableRequest): string {
  if (typeof body === 'string') return quote(body);
  return computed(script, (notation) => {
    if (!from) return body === undefined ? '' : literal(body, notation);
    const edits = from.edits.map(({ path, value }) => {
      const field = accessor(path).replace(/^\[/, '.[');
      return value === undefined ? `del(${field})` : `${field} = ${literal(value, notation)}`;
    });
    return [notation.source(from.source), ...edits].join(' | ');
  });
}

function pathWord(script: Script, call: PortableRequest): string {
  const { address, token } = addressOf(call);
  return quote(address) + (token ? computed(script, (notation) => `${literal(token, notation)} | @uri`) : '');
}

const hasBody = ({ body, from }: PortableRequest) => body !== undefined || from !== undefined;

function curlArguments(script: Script, call: PortableRequest): string[] {
  const { verb, type } = call;
  return [METHODS[verb], pathWord(script, call), ...(hasBody(call) ? [contentTypeOf(verb, type)] : [])];
}

function kubectlArguments(script: Script, call: PortableRequest): string[] {
  const { verb, type, route, query } = call;
  if (!route || (verb !== 'patch' && verb !== 'apply')) {
    const command = { GET: 'get', POST: 'create', PUT: 'replace', DELETE: 'delete' }[METHODS[verb]] ?? verb;
    return [command, '--raw', pathWord(script, call), ...(hasBody(call) ? ['-f', '-'] : [])];
  }
  // There is no `kubectl patch --raw`.
  const { resource, ref, subresource } = route;
  const kind = resource.group ? `${ref.resource}.${resource.version}.${resource.group}` : ref.resource;
  const flag = (name: string, value: unknown) => (typeof value === 'string' && value ? [`--${name}=${value}`] : []);
  return [
    ...(verb === 'patch'
      ? ['patch', `${kind}/${ref.name}`, `--type=${type}`, '--patch-file=/dev/stdin']
      : ['apply', '--server-side', '-f', '-', ...flag('force-conflicts', query.force)]),
    ...flag('validate', verb === 'apply' && (query.fieldValidation === 'Strict' ? 'strict' : 'warn')),
    ...flag('namespace', ref.namespace),
    ...flag('subresource', subresource),
    ...flag('field-manager', query.fieldManager),
    ...flag('dry-run', query.dryRun && 'server'),
    '--output=json',
  ].map(quote);
}

export function shellScript(script: Script, tool: Tool): string {
  function lines(call: PortableRequest, ending = ''): string[] {
    const expected = tool === 'curl' ? call.status : call.status < 400 ? 'accepted' : 'refused';
    const request = (tool === 'curl' ? curlArguments : kubectlArguments)(script, call).join(' ');
    const variable = script.variables.get(call);
    const defines = call.status === 201 && call.route?.ref.resource === 'customresourcedefinitions';
    const isLax = tool === 'kubectl' && call.verb === 'patch' && call.query.fieldValidation === 'Strict';
    return [
      ...(isLax
        ? ['# kubectl patch cannot ask for strict field validation, so this may be accepted. The curl script can.']
        : []),
      `send ${quote(titleOf(call))} ${expected} ${bodyOf(script, call)} \\\n  ${request}${ending}`,
      ...(variable ? [`${variable}=$answer`] : []),
      ...(defines ? ['sleep 2 # A new kind takes a moment to be served.'] : []),
    ];
  }
  return [
    '#!/bin/sh',
    `# ${script.title}`,
    '#',
    '# Sends the requests of one kuberace run in order, and exits with 1 if an answer differs.',
    '# It writes to the cluster and removes nothing afterwards, so use one that you can throw away.',
    ...script.notes.map((note) => `# ${note}`),
    PREAMBLES[tool],
    '',
    REPORT,
    '',
    ...(script.setUp.length > 0
      ? ['# If a starting object is there already, it is not ours to change, so this stops.']
      : []),
    ...script.setUp.flatMap((call) => lines(call, ' || exit 2')),
    '',
    ...script.calls.flatMap((call) => lines(call)),
    '',
    'exit $differing\n',
  ].join('\n');
}
