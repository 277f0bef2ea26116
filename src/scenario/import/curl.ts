// The HTTP request that a curl command would send.
import type { ApiRequest } from '../../apiserver/index.ts';
import { errorAt } from './imported.ts';
import { type Command, requireResolved } from './shell.ts';

const SHORT_OPTIONS: Record<string, string> = {
  X: 'request',
  H: 'header',
  d: 'data',
  A: 'user-agent',
  G: 'get',
  I: 'head',
  ':': 'next',
  T: 'upload-file',
  F: 'form',
  K: 'config',
};

/** Options that take a value. Those that we do not read concern the connection or the output. */
const SHORT_WITH_VALUE = /[XHdATFKbcCDeEmoPQrtuUwxyYz]/;
const LONG_WITH_VALUE = new Set(
  `request header data data-raw data-binary data-ascii data-urlencode json url url-query user-agent upload-file form
  config cacert capath cert cert-type key key-type pass user oauth2-bearer cookie cookie-jar referer output dump-header
  write-out max-time connect-timeout connect-to resolve retry retry-delay retry-max-time proxy proxy-user noproxy
  unix-socket interface limit-rate trace trace-ascii stderr tls-max ciphers max-redirs`.split(/\s+/),
);

/** Each option by its long name, with its value. An address is a `url` option. */
function* optionsOf({ words, line }: Command): Generator<[name: string, value: string]> {
  const rest = words.values();
  const valueOf = (option: string) => {
    const { value } = rest.next();
    if (value === undefined) throw errorAt(line, `curl's option ${option} needs a value.`);
    return value;
  };
  for (const word of rest) {
    if (word.startsWith('--')) yield [word.slice(2), LONG_WITH_VALUE.has(word.slice(2)) ? valueOf(word) : ''];
    else if (!word.startsWith('-')) yield ['url', word];
    else {
      const end = word.search(SHORT_WITH_VALUE) + 1 || word.length;
      for (const [index, letter] of word.slice(1, end).split('').entries()) {
        const takesValue = index === end - 2 && SHORT_WITH_VALUE.test(letter);
        yield [SHORT_OPTIONS[letter] ?? letter, takesValue ? word.slice(end) || valueOf(`-${letter}`) : ''];
      }
    }
  }
}

function contentOf(value: string, { input, line }: Command): string {
  if (!value.startsWith('@')) return value;
  const isInput = value === '@-' || value === '@/dev/stdin';
  if (isInput && input !== undefined) return input;
  const source = isInput ? 'standard input' : `the file ${value.slice(1)}`;
  throw errorAt(line, `The body comes from ${source}, which was not pasted. Put it in the command: -d '…'.`);
}

const encodePair = (pair: string) =>
  pair.replace(/(?<==)[^]*/, (value) => new URLSearchParams({ '': value }).toString().slice(1));

/** The path from `/api` on, and the query. A proxy may put more before it. */
export function apiAddressIn(url: string): { path: string; query: string } | undefined {
  const [, path, query = ''] = /(\/api\/v\d[^?#]*|\/apis\/[^?#]+)(?:\?([^#]*))?/.exec(url) ?? [];
  return path ? { path, query } : undefined;
}

function addressAmong(urls: readonly string[], command: Command) {
  const [address, another] = urls.flatMap((url) => apiAddressIn(url) ?? []);
  // A variable that stands alone may be the address, or may hold options such as -X.
  for (const url of urls) if (!apiAddressIn(url)) requireResolved(url, command, 'This curl command');
  if (!address)
    throw errorAt(command.line, 'This curl command has no Kubernetes address, with /api/v1/… or /apis/… in it.');
  if (another) throw errorAt(command.line, 'This curl command has several addresses. Give each its own command.');
  const whole = `${address.path}?${address.query}`;
  requireResolved(whole, command, 'The address');
  const gap = /<[^<>]*>|\{+[^{}]*\}+|\$\w+/.exec(whole)?.[0] ?? /\[.*\]|\.\.\.|…/.exec(address.path)?.[0];
  if (gap) throw errorAt(command.line, `The address holds the placeholder ${gap}. Put its value in.`);
  if (address.path.includes('//')) throw errorAt(command.line, `The address ${address.path} has an empty part.`);
  return address;
}

/** `command.words` are curl's arguments. */
export function readCurl(command: Command): ApiRequest {
  const headers = new Map<string, string>();
  const [urls, data, queries]: [string[], string[], string[]] = [[], [], []];
  /** The data and the queries before any encoding. */
  const sentText: string[] = [];
  let method: string | undefined;
  let dataIsQuery = false;
  for (const [option, value] of optionsOf(command)) {
    if (/^(data|json|url-query)/.test(option)) sentText.push(value, value.startsWith('@') ? (command.input ?? '') : '');
    if (option === 'url') urls.push(value);
    else if (option === 'request') method = value;
    else if (option === 'get') dataIsQuery = true;
    else if (option === 'head') method ??= 'HEAD';
    else if (option === 'user-agent') headers.set(option, value);
    else if (option === 'url-query') queries.push(encodePair(value));
    else if (option === 'data-raw') data.push(value);
    else if (option === 'data-urlencode') data.push(encodePair(value));
    else if (/^(data|data-binary|data-ascii|json)$/.test(option)) data.push(contentOf(value, command));
    else if (/^(upload-file|form|config|next|request-target|variable|expand-.*)$/.test(option)) {
      throw errorAt(
        command.line,
        `curl's --${option} cannot be turned into a step. Write one request, with its body in -d '…'.`,
      );
    } else if (option === 'header') {
      const [name = '', ...parts] = value.split(':');
      headers.set(name.trim().toLowerCase(), parts.join(':').trim());
    }
    if (option === 'json' && !headers.has('content-type')) headers.set('content-type', 'application/json');
  }

  const { path, query } = addressAmong(urls, command);
  requireResolved(method ?? '', command, 'The method');
  requireResolved(headers.get('content-type') ?? '', command, 'The Content-Type');
  requireResolved(sentText.join('\n'), command, dataIsQuery || data.length === 0 ? 'The query' : 'The body');
  const body = dataIsQuery || data.length === 0 ? undefined : data.join('&');
  return {
    method: method ?? (body === undefined ? 'GET' : 'POST'),
    path: `${path}?${new URLSearchParams([query, ...queries, ...(dataIsQuery ? data : [])].join('&')).toString()}`,
    headers: Object.fromEntries(headers),
    body,
  };
}
