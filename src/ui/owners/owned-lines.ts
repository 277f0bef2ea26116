// An object as lines of YAML, each with the managers that own it.
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import {
  bootstrap,
  childSchema,
  findKind,
  type KubeObject,
  type OwnedPath,
  ownedPaths,
  type Schema,
} from '../../apiserver/index.ts';
import { printJson } from '../../json/text.ts';
import { toYaml, withoutOwners } from '../editor/object-yaml.ts';
import { startsWith } from '../editor/paths.ts';

export interface OwnedLine {
  readonly text: string;
  readonly owners: readonly OwnedPath[];
  /** It is a later line of a value that is owned as a whole. */
  readonly continues: boolean;
}

type Path = OwnedPath['path'];

function spanOf(root: unknown, path: Path): [start: number, end: number] | undefined {
  let [node, first]: unknown[] = [root];
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.source === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    first = pair?.key ?? node;
  }
  return isNode(first) && isNode(node) && first.range && node.range ? [first.range[0], node.range[1] - 1] : undefined;
}

/** A manager can own a map itself, as an empty `strategy: {}` makes it do, and none of the defaults inside. */
function hasOwnParts(kind: Schema | undefined, path: Path): boolean {
  const schema = path.reduce(
    (parent, key) => (parent?.type === 'list' ? parent.items : parent && childSchema(parent, String(key))),
    kind,
  );
  return (schema?.type === 'struct' || schema?.type === 'map') && !schema.atomic;
}

export function ownedLines(object: KubeObject): OwnedLine[] {
  const text = toYaml(withoutOwners(object));
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(text, { lineCounter, uniqueKeys: false });
  const schema = findKind(bootstrap(), object.apiVersion, object.kind)?.schema;
  const lines: OwnedLine[] = text.split('\n').map((line) => ({ text: line, owners: [], continues: false }));
  const owned = ownedPaths(object).toSorted((a, b) => a.path.length - b.path.length);
  const parents = new Set(owned.flatMap(({ path }) => path.map((_, length) => printJson(path.slice(0, length)))));
  for (const owner of owned) {
    const [first = 0, last = -1] =
      spanOf(contents, owner.path)?.map((offset) => lineCounter.linePos(offset).line - 1) ?? [];
    const isWhole = !parents.has(printJson(owner.path)) && !hasOwnParts(schema, owner.path);
    for (const [offset, line] of lines.slice(first, (isWhole ? last : Math.min(first, last)) + 1).entries()) {
      // A list item shares its line with its first field, and the line is about the field.
      const peers = line.owners.filter(({ path }) => startsWith(path, owner.path));
      lines[first + offset] = { ...line, owners: [...peers, owner], continues: offset > 0 };
    }
  }
  return lines;
}
