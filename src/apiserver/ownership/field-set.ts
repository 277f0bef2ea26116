// Sets of field paths, kept in the form that `fieldsV1` has on the wire, so that nothing is ever converted.
//
// A key is one step: `f:name` for a field, `k:{"name":"a"}` for an item by its keys, `v:"a"` for an item of a set.
// A node is in the set when it is empty or has the key `.`. The empty set is `undefined`.
import { compareStrings } from '../../go/print.ts';
import { hasKeys, setOwn } from '../../json/json.ts';

/** Its steps are in order, as the real server writes them. It is never changed, so sets share nodes freely. */
export type FieldNode = { readonly [step: string]: FieldNode };
export type FieldSet = FieldNode | undefined;

/** The children of a node in the making, in any order. */
export type Children = [step: string, child: FieldNode][];

export const LEAF: FieldNode = Object.freeze({});

/** Gives nothing for a node that is no member and has no children. */
export function nodeOf(member: boolean, children: Children): FieldSet {
  if (children.length === 0) return member ? LEAF : undefined;
  const node: Record<string, FieldNode> = member ? { '.': LEAF } : {};
  if (children.length > 1) children.sort(([a], [b]) => compareStrings(a, b));
  for (const [step, child] of children) setOwn(node, step, child);
  return node;
}

export const isMember = (set: FieldSet) => set !== undefined && ('.' in set || !hasKeys(set));

/** Whether some path leads through a list item that has none of its keys. */
export function hasKeylessItem(node: FieldNode): boolean {
  for (const step in node) if (step === 'k:{}' || hasKeylessItem(node[step] ?? LEAF)) return true;
  return false;
}

/** Keeps the children of `set` for which `change` gives a set. Where nothing changes, no copy is made. */
function mapChildren(set: FieldNode, member: boolean, change: (child: FieldNode, step: string) => FieldSet): FieldSet {
  const children: Children = [];
  let isSame = member === isMember(set);
  for (const step in set) {
    if (step === '.') continue;
    const child = change(set[step] ?? LEAF, step);
    if (child) children.push([step, child]);
    if (child !== set[step]) isSame = false;
  }
  return isSame ? set : nodeOf(member, children);
}

/** A set that a client wrote, with its steps in order. */
export function sortedSet(set: FieldNode): FieldNode {
  const children = Object.entries(set).map(([step, child]): Children[number] => [step, sortedSet(child)]);
  return nodeOf(false, children) ?? LEAF;
}

export function union(a: FieldSet, b: FieldSet): FieldSet {
  if (!a || !b || a === b) return a ?? b;
  const children: Children = [];
  for (const step in a) if (step !== '.') children.push([step, union(a[step], b[step]) ?? LEAF]);
  for (const step in b) if (step !== '.' && !a[step]) children.push([step, b[step] ?? LEAF]);
  return nodeOf(isMember(a) || isMember(b), children);
}

/** In halves, so that a large set is not copied once for each small one. */
export function unionOfAll(sets: readonly FieldSet[]): FieldSet {
  if (sets.length <= 1) return sets[0];
  const half = sets.length >> 1;
  return union(unionOfAll(sets.slice(0, half)), unionOfAll(sets.slice(half)));
}

export function difference(a: FieldSet, b: FieldSet): FieldSet {
  if (!a || !b) return a;
  return mapChildren(a, isMember(a) && !isMember(b), (child, step) => difference(child, b[step]));
}

export function intersection(a: FieldSet, b: FieldSet): FieldSet {
  if (!a || !b) return undefined;
  return mapChildren(a, isMember(a) && isMember(b), (child, step) => intersection(child, b[step]));
}

/** Without the members of `b` and everything under them. */
export function withoutSubtrees(a: FieldSet, b: FieldSet): FieldSet {
  if (!a || !b) return a;
  return isMember(b) ? undefined : mapChildren(a, isMember(a), (child, step) => withoutSubtrees(child, b[step]));
}

/** The set of some dotted paths, such as `spec.replicas`. */
export function setOf(dottedPaths: readonly string[]): FieldSet {
  const single = (path: string) =>
    path.split('.').reduceRight((child, name): FieldNode => ({ [`f:${name}`]: child }), LEAF);
  return dottedPaths.reduce<FieldSet>((set, path) => union(set, single(path)), undefined);
}

/** The path of each member, a node's own members before those further down. */
export function membersOf(set: FieldSet): string[][] {
  const steps = Object.keys(set ?? {})
    .filter((step) => step !== '.')
    .sort();
  return [
    ...steps.filter((step) => isMember(set?.[step])).map((step) => [step]),
    ...steps.flatMap((step) => membersOf(set?.[step]).map((rest) => [step, ...rest])),
  ];
}
