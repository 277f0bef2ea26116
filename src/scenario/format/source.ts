// A scenario's text as YAML documents, and the way back from a path to a line.
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
  visit,
} from 'yaml';
import { KUBERNETES_YAML } from '../../apiserver/index.ts';
import { isObject, type Json } from '../../json/json.ts';
import { printJson, readJson } from '../../json/text.ts';
import { type Position, ScenarioError, type SourcePath } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';

/** Where kubectl's scalar rules hold. Elsewhere `y` and `no` are names like any other. */
const KUBECTL_SCALARS = new Set<unknown>(['given', 'body', 'set', 'force', 'cached', 'background']);

/** A path that starts with this key and an index leads into another document of the text. */
export const OTHER_DOCUMENT = '---';

/** A key as it was written, even one that YAML reads as a number or a boolean. */
export const keyText = (key: unknown) => (isScalar(key) ? (key.source ?? String(key.value)) : String(key));

export function parseDocuments(text: string) {
  const lineCounter = new LineCounter();
  // The library's own check for repeated keys takes quadratic time.
  const options = { ...KUBERNETES_YAML, lineCounter, prettyErrors: false, uniqueKeys: false };
  const documents = parseAllDocuments(text.replace(/^\uFEFF/, ''), options);
  const isEmpty = ({ contents }: Document) => !contents || (isScalar(contents) && contents.value === null);
  const main = documents.find((document) => !isEmpty(document) && !(isMap(document.contents) && document.has('kind')));
  function position([start, end]: readonly [number, number, ...number[]]): Position {
    const [from, to] = [lineCounter.linePos(start), lineCounter.linePos(end)];
    return { line: from.line, column: from.col, endLine: to.line, endColumn: to.col };
  }
  return { documents, main, position };
}

function restoreWords(document: Document): void {
  visit(document, {
    Pair: (_, { key }) => (isScalar(key) && KUBECTL_SCALARS.has(key.value) ? visit.SKIP : undefined),
    Scalar(_, node) {
      if (typeof node.value === 'boolean' && !/^(true|false)$/i.test(node.source ?? '')) node.value = node.source;
    },
  });
}

/** What is wrong with a document that the library parsed without complaint. */
function findFault(document: Document): [node: Node, reason: string] | undefined {
  let fault: [Node, string] | undefined;
  let aliases = 0;
  const anchors = new Set<string>();
  visit(document, {
    Node(_, node, ancestors) {
      if (node.anchor) anchors.add(node.anchor);
      if (ancestors.length > 2 * LIMITS.depth) fault = [node, `This is nested more than ${LIMITS.depth} levels deep.`];
      if (isAlias(node) && !anchors.has(node.source))
        fault = [node, `No anchor &${node.source} comes before this alias.`];
      if (isAlias(node) && ++aliases > LIMITS.aliases) fault = [node, `There are more than ${LIMITS.aliases} aliases.`];
      const keys = new Set<unknown>();
      for (const { key } of isMap(node) ? node.items : []) {
        if (isMap(key)) fault = [key, 'A key must be text. Inside { } or [ ], put quotes around "${{ … }}".'];
        if (!isScalar(key)) continue;
        if (keys.has(key.value)) fault = [key, `The key \`${String(key.value)}\` appears twice.`];
        keys.add(key.value);
      }
      return fault && visit.BREAK;
    },
  });
  return fault;
}

/** Gives each alias its own copy, and stops when they grow past the limits or contain themselves. */
function expand(document: Document, room: { left: number }): Json {
  function measure(value: unknown, depth: number): void {
    room.left -= typeof value === 'string' ? value.length + 1 : 1;
    if (room.left < 0 || depth > LIMITS.depth) throw new Error('they make it too large or too deep');
    if (Array.isArray(value)) for (const item of value) measure(item, depth + 1);
    else if (isObject(value)) for (const part of Object.entries(value).flat()) measure(part, depth + 1);
  }
  const value: unknown = document.toJS({ maxAliasCount: LIMITS.aliases }) ?? null;
  measure(value, 0);
  return readJson(printJson(value));
}

export interface Source {
  readonly scenario: Json;
  /** The keys under `clients` as they are written, which an object does not keep for names such as `2`. */
  readonly clientOrder: readonly string[];
  /** By document. The scenario's own and the empty ones are null. */
  readonly manifests: readonly Json[];
}

export function readSource(text: string): Source {
  if (text.length > LIMITS.sourceLength)
    throw new ScenarioError(`A scenario may have ${LIMITS.sourceLength} characters.`);
  const { documents, main, position } = parseDocuments(text);
  const room = { left: LIMITS.sourceLength };
  const values = documents.map((document) => {
    const [error] = document.errors;
    if (error) {
      const hint = /\$\{\{/.test(text.slice(Math.max(0, error.pos[0] - 2), error.pos[0] + 3))
        ? ' Put quotes around "${{ … }}".'
        : '';
      throw new ScenarioError(
        `This is not valid YAML: ${error.message.replace(/\.$/, '')}.${hint}`,
        position(error.pos),
      );
    }
    if (document === main) restoreWords(document);
    const fault = findFault(document);
    if (fault) throw new ScenarioError(fault[1], position(fault[0].range ?? document.range));
    try {
      return expand(document, room);
    } catch (error) {
      throw new ScenarioError(`The aliases cannot be expanded: ${(error as Error).message}.`, position(document.range));
    }
  });
  if (!main) {
    const what = values.some(Boolean) ? 'This has only Kubernetes objects' : 'This is empty';
    throw new ScenarioError(`${what}. A scenario has \`version: 1\` and \`clients\`.`, position([0, 0]));
  }
  const index = documents.findIndex((document) => document === main);
  const clients = isMap(main.contents) ? main.get('clients') : undefined;
  const clientOrder = isMap(clients) ? clients.items.map(({ key }) => String(key)) : [];
  return { clientOrder, scenario: values[index] ?? null, manifests: values.with(index, null) };
}

/** Where a path leads in a scenario's text, or else the nearest place above it. */
export function locate(source: string, path: SourcePath): Position | undefined {
  const { documents, main, position } = parseDocuments(source);
  const isOther = path[0] === OTHER_DOCUMENT;
  let node: unknown = (isOther ? documents[Number(path[1])] : main)?.contents;
  let range = isNode(node) ? node.range : undefined;
  for (const key of path.slice(isOther ? 2 : 0)) {
    const pair = isMap(node) ? node.items.find((item) => keyText(item.key) === String(key)) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const first = pair?.key ?? node;
    if (!isNode(first) || !first.range) break;
    const end = (isNode(node) ? node.range : undefined) ?? first.range;
    range = [first.range[0], end[1], end[2]];
  }
  return range ? position(range) : undefined;
}
