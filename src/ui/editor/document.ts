// Changes to a scenario's text that keep its comments, and the spelling of whatever they do not touch.
import {
  Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  visit,
  YAMLMap,
  YAMLSeq,
} from 'yaml';
import { KUBERNETES_YAML } from '../../apiserver/index.ts';
import { isObject, type Json } from '../../json/json.ts';
import { keyText, OTHER_DOCUMENT, parseDocuments } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';

type Key = SourcePath[number];
type Value = Json | Node;

/** People write `{ a: 1 }` but `[1, 2]`. The library has one setting for both, so lists of scalars are given their own. */
export function print(document: Document): string {
  visit(document, {
    Seq(_, list) {
      if (!list.flow || !list.items.every(isScalar)) return;
      list.toString = (context, ...rest) =>
        YAMLSeq.prototype.toString.call(list, context && { ...context, flowCollectionPadding: '' }, ...rest);
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** A new key goes before any that comes later in this list, so that the long parts stay at the end. */
const KEY_ORDER =
  'version title description server given clients faults checks order leaks lesson body set steps else'.split(' ');

const pairIn = (parent: unknown, key: Key | undefined) =>
  isMap(parent) ? parent.items.find((pair) => keyText(pair.key) === String(key)) : undefined;

/** A scenario's YAML documents, changed in place through the paths that errors and traces use. */
export class Draft {
  private readonly documents: Document[];
  private readonly main: Document;
  private readonly aliased = new Map<Node, Node | undefined>();

  constructor(source: string) {
    const { documents, main } = parseDocuments(source.replaceAll('\r\n', '\n'));
    this.main = main ?? new Document({ version: 1 }, KUBERNETES_YAML);
    this.documents = main ? [...documents] : [this.main, ...documents];
    for (const document of this.documents) {
      visit(document, { Alias: (_, alias) => void this.aliased.set(alias, alias.resolve(document)) });
    }
  }

  private start(path: SourcePath): [Document, SourcePath] {
    const other = path[0] === OTHER_DOCUMENT ? this.documents[Number(path[1])] : undefined;
    return other ? [other, path.slice(2)] : [this.main, path];
  }

  private toNode(value: Value): Node {
    if (isNode(value)) return value;
    const node = this.main.createNode(value, { aliasDuplicateObjects: false });
    visit(node, { Seq: (_, list) => void (list.flow = list.items.every(isScalar)) });
    return node;
  }

  private plain(node: unknown, document: Document): Json | undefined {
    return isNode(node) ? (node.toJS(document, { maxAliasCount: -1 }) as Json) : undefined;
  }

  private put(parent: unknown, key: Key, node: Node): void {
    const pair = pairIn(parent, key);
    if (pair) pair.value = node;
    else if (isSeq(parent)) parent.items[Number(key)] = node;
    else if (isMap(parent)) {
      const later = parent.items.findIndex(
        (each) => KEY_ORDER.indexOf(keyText(each.key)) > KEY_ORDER.indexOf(String(key)),
      );
      parent.items.splice(later < 0 ? parent.items.length : later, 0, new Pair(this.toNode(key), node));
    }
  }

  /** The nodes along a path. What an alias or a `<<` supplies is written out, so that a change touches one place. */
  private walk(path: SourcePath, create = false): unknown[] {
    const [document, keys] = this.start(path);
    const nodes: unknown[] = [document.contents];
    for (const key of keys) {
      const parent = nodes.at(-1);
      let node = isSeq(parent) ? parent.items[Number(key)] : pairIn(parent, key)?.value;
      const merged = node === undefined && pairIn(parent, '<<') ? this.plain(parent, document) : undefined;
      const supplied = isAlias(node) ? this.plain(node, document) : isObject(merged) ? merged[key] : undefined;
      if (supplied !== undefined) this.put(parent, key, (node = this.toNode(supplied)) as Node);
      if (create && !isCollection(node)) this.put(parent, key, (node = new YAMLMap(document.schema)) as Node);
      nodes.push(node);
    }
    return nodes;
  }

  /** Brackets suit only what fits on a line. */
  private makeRoom(ancestors: unknown[], node: Node): void {
    const isLong = isCollection(node) && node.items.length > 0 && !(isSeq(node) && node.flow);
    for (const ancestor of ancestors) {
      if (isCollection(ancestor) && (isLong || (isMap(ancestor) && ancestor.items.length === 0))) ancestor.flow = false;
    }
  }

  get(path: SourcePath): Json | undefined {
    return this.plain(this.walk(path).at(-1), this.start(path)[0]);
  }

  copy(path: SourcePath): Node | undefined {
    const node = this.walk(path).at(-1);
    return isNode(node) ? this.detach(node, this.start(path)[0]) : undefined;
  }

  /** A copy of a node that can go anywhere: with its comments, and without anchors or aliases. */
  detach(node: Node, document: Document): Node {
    const copy = node.clone() as Node;
    const values: Json[] = [];
    visit(node, { Alias: (_, alias) => void values.push(this.plain(alias, document) ?? null) });
    visit(copy, {
      Alias: () => this.toNode(values.shift() ?? null),
      Value: (_, each) => void (each.anchor = undefined),
    });
    return copy;
  }

  /** Writes out each alias whose value passes a test, so that a change at its anchor no longer reaches it. */
  unshare(test: (value: Json | undefined) => boolean): void {
    for (const document of this.documents) {
      visit(document, {
        Alias: (_, alias) => {
          const node = alias.resolve(document);
          return node && test(this.plain(node, document)) ? this.detach(node, document) : undefined;
        },
      });
    }
  }

  /** `undefined` removes the value. */
  set(path: SourcePath, value: Value | undefined): void {
    const [document, keys] = this.start(path);
    const key = keys.at(-1);
    if (key === undefined) {
      if (value === undefined) this.documents.splice(this.documents.indexOf(document), 1);
      else document.contents = this.toNode(value);
      return;
    }
    const ancestors = this.walk(path.slice(0, -1), value !== undefined);
    const parent = ancestors.at(-1);
    if (value === undefined) {
      if (isSeq(parent)) parent.items.splice(Number(key), 1);
      else if (isMap(parent)) parent.items = parent.items.filter((pair) => keyText(pair.key) !== String(key));
      return;
    }
    const [old, node] = [this.walk(path).at(-1), this.toNode(value)];
    if (isNode(old) && !isNode(value)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
    this.makeRoom(ancestors, node);
    this.put(parent, key, node);
  }

  /** Removes a value, and then each map above it that this leaves empty, up to `top`. */
  prune(path: SourcePath, top: SourcePath = []): void {
    this.set(path, undefined);
    const above = path.slice(0, -1);
    const parent = this.walk(above).at(-1);
    if (above.length > top.length && isMap(parent) && parent.items.length === 0) this.prune(above, top);
  }

  rename(path: SourcePath, name: string): void {
    const pair = pairIn(this.walk(path.slice(0, -1)).at(-1), path.at(-1));
    if (!pair) return;
    const { comment, commentBefore, spaceBefore } = isNode(pair.key) ? pair.key : this.toNode(null);
    pair.key = Object.assign(this.toNode(name), { comment, commentBefore, spaceBefore });
  }

  /** As an array's `splice`. Where the format allows one value in place of a list, that value becomes its first item. */
  splice(path: SourcePath, index: number, count: number, ...values: Value[]): Node[] {
    const old = this.walk(path).at(-1);
    const list = isSeq(old) ? old : new YAMLSeq(this.main.schema);
    if (list !== old) {
      if (this.get(path) != null) list.items.push(old);
      this.set(path, list);
    }
    const nodes = values.map((value) => this.toNode(value));
    for (const node of nodes) this.makeRoom(this.walk(path), node);
    return list.items.splice(index, count, ...nodes) as Node[];
  }

  /** Puts the value at a path into a new map, under `key`. */
  nest(path: SourcePath, key: string): void {
    const node = this.walk(path).at(-1);
    this.set(path, new YAMLMap(this.main.schema));
    if (isCollection(node)) this.set([...path, key], node);
  }

  toString(): string {
    return this.documents
      .map((document, index) => {
        // An alias whose anchor was removed, or moved below it, takes over the value.
        visit(document, {
          Alias: (_, alias) => {
            const meant = this.aliased.get(alias);
            return alias.resolve(document) === meant ? undefined : (meant?.clone() as Node | undefined);
          },
        });
        if (index > 0 && document.directives) document.directives.docStart = true;
        return print(document);
      })
      .join('');
  }
}

export function edit(source: string, change: (draft: Draft) => void): string {
  const draft = new Draft(source);
  change(draft);
  return draft.toString();
}

/** The text with one value set, or removed if it is `undefined`. */
export const setValue = (source: string, path: SourcePath, value: Json | undefined) =>
  edit(source, (draft) => (value === undefined ? draft.prune(path) : draft.set(path, value)));
