// A script as POSIX shell, with curl or kubectl. jq carries versions and uids from one answer to the next request.
import { contentTypeOf, METHODS } from '../../client/http.ts';
import { impersonatedBy, impersonationFlags } from '../../client/impersonation.ts';
import { toYaml } from '../../client/kubectl/print/yaml.ts';
import { joinWords } from '../../client/kubectl/words.ts';
import type { Json } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { type Edit, editsBetween } from '../recording/edits.ts';
import type { PortableRequest, Source, Template } from '../recording/portable-request.ts';
import type { ScriptedCommand } from './commands.ts';
import { accessor, addressOf, literal, type Notation } from './notation.ts';
import { oneLine, type Script, titleOf } from './script.ts';

export type Tool = 'curl' | 'kubectl';

/** Nothing is special between single quotes, so only they need care. */
const quote = (word: string) => (/^[\w./:=+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

const NEEDS: Record<Tool, string> = {
  curl: '# Needs curl and jq. It talks to $SERVER, by default where `kubectl proxy` and `kuberace serve` listen.',
  kubectl: '# Needs kubectl and jq. It talks to the cluster of your current kubectl context.',
};

const SENDERS: Record<Tool, string> = {
  curl: `# send TITLE EXPECTED_STATUS BODY METHOD PATH [CONTENT_TYPE [CURL_ARGUMENTS...]]
send() {
  title=$1 expected=$2 sent=$3 method=$4 address=$5 type=\${6:-}
  shift $(($# < 6 ? $# : 6))
  : >"$work/answer"
  status=$(printf %s "$sent" | curl --silent --show-error --globoff --output "$work/answer" --write-out '%{http_code}' \\
    --request "$method" \${type:+--header "Content-Type: $type" --data-binary @-} "$@" \\
    --url "\${SERVER:-http://127.0.0.1:8001}$address") || exit 2
  report "$title" "$expected" "$status"
}`,
  kubectl: `# send TITLE accepted|refused BODY KUBECTL_ARGUMENTS...
send() {
  title=$1 expected=$2 result=accepted
  printf %s "$3" >"$work/body"
  shift 3
  kubectl "$@" <"$work/body" >"$work/answer" 2>"$work/errors" || { result=refused; mv "$work/errors" "$work/answer"; }
  report "$title" "$expected" "$result"
}`,
};

/** Answers and programs reach jq in files, because one argument of a program may have only 128 kB. */
const HELPERS = `set -u
differing=0
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT

report() {
  printf '%s: %s\\n' "$1" "$3"
  [ "$3" = "$2" ] && return
  printf '  expected %s. The answer: %s\\n' "$2" "$(cat "$work/answer")"
  differing=1
  return 1
}

# keep NAME remembers the last answer, unless it was a refusal.
keep() {
  jq -c 'select(.kind != "Status")' <"$work/answer" >"$work/$1.json" 2>/dev/null
}

# build JQ_PROGRAM NAME... prints a part of a request, from the answers that were kept under those names.
build() {
  program=$1
  shift
  { for name; do printf 'input as $%s | ' "$name"; done; printf %s "$program"; } >"$work/program"
  for name; do cat "$work/$name.json"; done | jq -cenr -f "$work/program" 2>/dev/null && return
  echo "The next request cannot be built from the answers so far (it needs $*), so this stops." >&2
  return 1
}`;

/** A shell word, and the line that has to come before it if it depends on an answer. */
interface Computed {
  readonly word: string;
  readonly before?: string;
}

/** A jq program that names no answer is its own result. Any other is run, into the shell variable `into`. */
function computed({ variables }: Script, into: string, write: (notation: Notation) => string): Computed {
  const used = new Set<string>();
  function source({ call, item }: Source) {
    const name = variables.get(call) ?? '';
    used.add(name);
    const test = `.name == ${printJson(item?.name)} and .namespace == ${printJson(item?.namespace ?? null)}`;
    return item ? `($${name}.items[] | select(.metadata | ${test}))` : `$${name}`;
  }
  const program = quote(write({ source, key: (key) => printJson(key) }));
  if (used.size === 0) return { word: program };
  return { word: `"$${into}"`, before: `${into}=$(build ${program} ${[...used].join(' ')}) || exit 2` };
}

const assignments = (edits: readonly Edit<Template>[], notation: Notation) =>
  edits.map(({ path, value }) => {
    const field = accessor(path).replace(/^\[|^$/, '.$&');
    return value === undefined ? `del(${field})` : `${field} = ${literal(value, notation)}`;
  });

function bodyOf(script: Script, { body, from }: PortableRequest): Computed {
  if (typeof body === 'string') return { word: quote(body) };
  return computed(script, 'body', (notation) => {
    if (!from) return body === undefined ? '' : literal(body, notation);
    return [notation.source(from.source), ...assignments(from.edits, notation)].join(' | ');
  });
}

function pathOf(script: Script, call: PortableRequest): Computed {
  const { address, token } = addressOf(call);
  if (!token) return { word: quote(address) };
  const { word, before } = computed(script, 'page', (notation) => `${literal(token, notation)} | values | @uri`);
  return { word: quote(address) + word, before };
}

const hasBody = ({ body, from }: PortableRequest) => body !== undefined || from !== undefined;

const userOf = ({ recorded }: PortableRequest) => recorded && impersonatedBy(recorded.request);

function curlArguments(call: PortableRequest, path: string): string[] {
  const { verb, type } = call;
  const user = userOf(call);
  const contentType = hasBody(call) ? contentTypeOf(verb, type) : '';
  if (!user) return [METHODS[verb], path, ...(contentType ? [contentType] : [])];
  const headers = [`Impersonate-User: ${user.name}`, ...user.groups.map((group) => `Impersonate-Group: ${group}`)];
  return [METHODS[verb], path, quote(contentType), ...headers.flatMap((header) => ['--header', quote(header)])];
}

function kubectlArguments(call: PortableRequest, path: string): string[] {
  const { verb, type, route, query } = call;
  const user = userOf(call);
  const as = user ? impersonationFlags(user) : [];
  if (!route || (verb !== 'patch' && verb !== 'apply')) {
    const command = { GET: 'get', POST: 'create', PUT: 'replace', DELETE: 'delete' }[METHODS[verb]] ?? verb;
    return [command, '--raw', path, ...(hasBody(call) ? ['-f', '-'] : []), ...as.map(quote)];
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
    ...as,
  ].map(quote);
}

/** kubectl runs this with the name of a file, which jq changes as the person did. */
const EDITOR = `# edit_with JQ_PROGRAM says what the next kubectl edit changes.
edit_with() {
  printf %s "$1" >"$work/edits"
  echo 'jq -f "\${0%/*}/edits" "$1" >"$1.new" && mv "$1.new" "$1"' >"$work/editor"
  export KUBE_EDITOR="sh $work/editor"
}`;

const withoutOutputFlag = (words: readonly string[]) =>
  words.filter((word, at) => !/^(-o|--output(=|$))/.test(word) && !/^(-o|--output)$/.test(words[at - 1] ?? ''));

function manifestsText(stdin: Json | undefined): string {
  if (stdin === undefined || typeof stdin === 'string') return stdin ?? '';
  return [stdin]
    .flat()
    .map((manifest) => toYaml(manifest))
    .join('---\n');
}

/** A kubectl step as the command that it is. Where later requests need its answer, it prints that as JSON. */
function commandLines(script: Script, { command, calls: [first], input, isNeeded }: ScriptedCommand): string[] {
  const { client, line, words, stdin, edited, exitCode } = command;
  const variable = isNeeded && first ? script.variables.get(first) : undefined;
  const edits = edited ? editsBetween(edited.opened, edited.saved) : [];
  const body = input ? bodyOf(script, input) : { word: quote(manifestsText(stdin)) };
  const flags = variable || edited ? ['-o', 'json'] : [];
  const written = flags.length > 0 ? withoutOutputFlag(words) : words;
  const end = written.includes('--') ? written.indexOf('--') : written.length;
  const program = computed(script, '', (notation) => ['.', ...assignments(edits, notation)].join(' | '));
  return [
    ...(edited ? [`edit_with ${program.word}`] : []),
    ...(body.before ? [body.before] : []),
    `send ${quote(oneLine(`${client}: kubectl ${line}`))} ${exitCode === 0 ? 'accepted' : 'refused'} ${body.word} \\\n  ${joinWords(written.toSpliced(end, 0, ...flags))}`,
    ...(variable ? [`keep ${variable}`] : []),
  ];
}

export function shellScript(script: Script, tool: Tool): string {
  function stepLines(call: PortableRequest): string[] {
    const scripted = tool === 'kubectl' ? script.commands.get(call) : undefined;
    if (!scripted) return lines(call);
    if (scripted.runsAt) return scripted.runsAt === call ? commandLines(script, scripted) : [];
    const { client, line } = scripted.command;
    const remark = oneLine(
      `# ${client}'s kubectl ${line} would not do the same if it ran alone, so its requests are sent one by one.`,
    );
    return [...(scripted.calls[0] === call ? [remark] : []), ...lines(call)];
  }
  function lines(call: PortableRequest, ending = ''): string[] {
    const expected = tool === 'curl' ? call.status : call.status < 400 ? 'accepted' : 'refused';
    const [path, body] = [pathOf(script, call), bodyOf(script, call)];
    const request = (tool === 'curl' ? curlArguments : kubectlArguments)(call, path.word).join(' ');
    const variable = script.variables.get(call);
    const defines = call.status === 201 && call.route?.ref.resource === 'customresourcedefinitions';
    const isLax = tool === 'kubectl' && call.verb === 'patch' && call.query.fieldValidation === 'Strict';
    return [
      ...(isLax
        ? ['# kubectl patch cannot ask for strict field validation, so this may be accepted. The curl script can.']
        : []),
      ...[path, body].flatMap(({ before }) => before ?? []),
      `send ${quote(titleOf(call))} ${expected} ${body.word} \\\n  ${request}${ending}`,
      ...(variable ? [`keep ${variable}`] : []),
      ...(defines ? ['sleep 2 # A new kind takes a moment to be served.'] : []),
    ];
  }
  return [
    '#!/bin/sh',
    `# ${script.title}`,
    '#',
    '# Sends the requests of one kuberace run in order, and exits with 1 if an answer differs, or 2 if it has to stop.',
    '# It writes to the cluster and removes nothing afterwards, so use one that you can throw away.',
    ...script.notes.map((note) => `# ${note}`),
    NEEDS[tool],
    HELPERS,
    '',
    SENDERS[tool],
    ...(tool === 'kubectl' && script.trace.commands?.some(({ edited }) => edited) ? ['', EDITOR] : []),
    '',
    ...(script.impossible ? [`printf '%s\\n' ${quote(script.impossible)} >&2`] : []),
    ...(script.setUp.length > 0
      ? ['# If a starting object is there already, it is not ours to change, so this stops.']
      : []),
    ...script.setUp.flatMap((call) => lines(call, ' || exit 2')),
    '',
    ...script.calls.flatMap(stepLines),
    '',
    'exit $differing\n',
  ].join('\n');
}
