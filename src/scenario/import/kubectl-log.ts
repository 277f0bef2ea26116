// The requests in what `kubectl -v=8` or `-v=9` prints, in the format of 1.32 and later, and in the one before.
import { hex } from '@scure/base';
import { type ApiRequest, type ClusterState, describeRequest, Refusal } from '../../apiserver/index.ts';
import { fromProtobuf } from '../../apiserver/wire/protobuf.ts';
import { readJson } from '../../json/text.ts';
import { ScenarioError } from '../../text/error.ts';
import { counted } from '../../text/wording.ts';
import { stepOfHttp } from './curl-steps.ts';
import { apiAddressIn } from './curl.ts';
import { errorAt, importEach, type Imported } from './imported.ts';

/** Such as `I1230 23:22:59.938117   23678 cmd.go:527] `. A terminal or a CI log may put more before it. */
const ENTRY_START = /^.*?\b[IWEF]\d{4} [\d:.]+ +\d+ [\w.-]+\.go:\d+\] /;
const BODY = /^(?:"Request Body" body=|Request Body:\s?)([^]*)/;
const REQUEST = /^(?:"Request" verb="(\w+)" url="([^"]*)"|([A-Z]+) (http\S+)$)|\bcurl .*?-X(\w+) .*'(http[^']*)'/m;
const HEADER = /\b(Content-Type|User-Agent): ([^"\n]+)/g;
const DISCOVERY = /^\/api\/v\d\w*\/?$|^\/apis(\/[^/]+){0,2}\/?$/;

interface Entry {
  readonly line: number;
  text: string;
}

interface Logged {
  readonly line: number;
  readonly method: string;
  readonly url: string;
  readonly headers: Map<string, string>;
  /** As the log writes it. */
  readonly body: string | undefined;
}

export const isKubectlLog = (text: string) => /\b[IWEF]\d{4} [\d:.]+ +\d+ round_trippers\.go:\d+\] /.test(text);

/** An entry goes on until the next one, so it may end in lines that kubectl printed as its result. */
function entriesIn(log: string): Entry[] {
  const entries: Entry[] = [];
  for (const [index, line] of log.split(/\r?\n/).entries()) {
    const start = ENTRY_START.exec(line)?.[0];
    const last = entries.at(-1);
    if (start) entries.push({ line: index + 1, text: line.slice(start.length) });
    else if (last) last.text += `\n${line}`;
  }
  return entries;
}

function requestsIn(log: string): Logged[] {
  const requests: Logged[] = [];
  let body: string | undefined;
  let open: Logged | undefined;
  for (const { line, text } of entriesIn(log)) {
    const sent = BODY.exec(text);
    if (sent) body = sent[1];
    if (sent || /^"?Response/.test(text)) {
      open = undefined;
      continue;
    }
    const [method, url] = REQUEST.exec(text)?.slice(1).filter(Boolean) ?? [];
    if (method && url) {
      open = { line, method, url, headers: new Map(), body };
      requests.push(open);
      body = undefined;
    }
    for (const [, name = '', value = ''] of text.matchAll(HEADER)) open?.headers.set(name.toLowerCase(), value.trim());
  }
  return requests;
}

/** A body is one quoted line, an indented block between `<` and `>`, or in old logs the text itself. */
function unwrapped(body: string, line: number): string {
  if (body.startsWith('<\n'))
    return body
      .slice(2)
      .split(/^ ?>/m)[0]!
      .replace(/^(\t| {1,8})/gm, '');
  if (!body.startsWith('"')) return body;
  try {
    return readJson(body.split('\n')[0]!) as string;
  } catch {
    throw errorAt(line, 'The body of this request is cut off or damaged.');
  }
}

/** kubectl sends protobuf for the kinds that it generates, and logs that as a hex dump. */
function fromHexDump(dump: string, line: number): string {
  const digits = [...dump.matchAll(/^\s*[\da-f]{8} +((?:[\da-f]{2} +)+)/gm)].map(([, bytes = '']) =>
    bytes.replaceAll(' ', ''),
  );
  try {
    const request = { method: 'POST', path: '', body: hex.decode(digits.join('')) };
    return String(fromProtobuf(request, { apiVersion: '', kind: '' }).body);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw errorAt(line, `The protobuf body of this request cannot be read: ${error.message}`);
  }
}

function requestOf({ line, method, url, headers, body: logged }: Logged): ApiRequest | undefined {
  const address = apiAddressIn(url);
  if (!address || DISCOVERY.test(address.path)) return undefined;
  if (logged === undefined && method !== 'GET' && method !== 'DELETE')
    throw errorAt(line, `The log has no body for this ${method}. Run kubectl with -v=8 or more.`);
  if (/\[truncated \d+ chars\]/.test(logged ?? ''))
    throw errorAt(line, `kubectl cut the body of this ${method} short. With -v=10 it prints all of it.`);
  const text = unwrapped(logged ?? '', line);
  const isProtobuf = /^\s*0{8} +6b 38 73 00 /.test(text);
  const query = new URLSearchParams(address.query);
  // These say how fresh or how quick an answer from that cluster had to be.
  for (const name of ['timeout', 'timeoutSeconds', 'resourceVersion']) query.delete(name);
  return {
    method,
    path: `${address.path}?${query.toString()}`,
    headers: { ...Object.fromEntries(headers), ...(isProtobuf && { 'content-type': 'application/json' }) },
    body: isProtobuf ? fromHexDump(text, line) : text,
  };
}

export function importKubectlLog(log: string, cluster: ClusterState): Imported {
  let watches = 0;
  const { steps, notes } = importEach(requestsIn(log), cluster, (logged, latest) => {
    const request = requestOf(logged);
    const isWatch = !!request && describeRequest(latest, request)?.verb === 'watch';
    if (isWatch) watches++;
    return { steps: request && !isWatch ? [stepOfHttp(request, latest, logged.line)] : [], notes: [] };
  });
  if (steps.length === 0)
    throw new ScenarioError('This log has no request for a resource. Run kubectl with -v=8 or more.');
  return { steps, notes: watches > 0 ? [...notes, `Left out: ${counted(watches, 'request')} to watch.`] : notes };
}
