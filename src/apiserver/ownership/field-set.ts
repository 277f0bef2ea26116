// Sets of field paths, kept in the form that `fieldsV1` has on the wire, so that nothing is ever converted.
//
// A key is one step: `f:name` for a field, `k:{"name":"a"}` for an item by its keys, `v:"a"` for an item of a set.
// A node is in the set when it is empty or has the key `.`. The empty set is `undefined`.
import { hasKeys } from '../../json/json.ts';
import { rememberingObjects, rememberingPairs } from '../../json/remember.ts';
import { type Children, type FieldNode, LEAF, nodeOf, storable, withChild } from './field-node.ts';

export type FieldSet = FieldNode | undefined;

export const isMember = (set: FieldSet) => set !== undefined && ('.' in set || !hasKeys(set));

/** Whether some path leads through a list item that has none of its keys. */
export const hasKeylessItem = rememberingObjects((node: FieldNode): boolean =>
  Object.entries(node).some(([step, child]) => step === 'k:{}' || hasKeylessItem(child)),
);

/** Keeps the children of `set` for which `change` gives a set. */
function mapChildren(set: FieldNode, member: boolean, change: (child: FieldNode, step: string) => FieldSet): FieldSet {
  let children: Children | undefined;
  for (const step in set) {
    const child = step === '.' ? undefined : change(set[step] ?? LEAF, step);
    if (child) children = withChild(children, step, child);
  }
  return nodeOf(member, children);
}

const unionOfNodes = rememberingPairs((a: FieldNode, b: FieldNode) => {
  let children: Children | undefined;
  for (const step in a) if (step !== '.') children = withChild(children, step, union(a[step], b[step]) ?? LEAF);
  for (const step in b) if (step !== '.' && !a[step]) children = withChild(children, step, b[step] ?? LEAF);
  return nodeOf(isMember(a) || isMember(b), children);
});

export const union = (a: FieldSet, b: FieldSet): FieldSet => (a && b && a !== b ? unionOfNodes(a, b) : (a ?? b));

const differenceOfNodes = rememberingPairs((a: FieldNode, b: FieldNode) =>
  mapChildren(a, isMember(a) && !isMember(b), (child, step) => difference(child, b[step])),
);

export const difference = (a: FieldSet, b: FieldSet): FieldSet => (a && b ? differenceOfNodes(a, b) : a);

export function intersection(a: FieldSet, b: FieldSet): FieldSet {
  if (!a || !b) return undefined;
  return mapChildren(a, isMember(a) && isMember(b), (child, step) => intersection(child, b[step]));
}

const nodeWithoutSubtrees = rememberingPairs((a: FieldNode, b: FieldNode) =>
  isMember(b) ? undefined : mapChildren(a, isMember(a), (child, step) => withoutSubtrees(child, b[step])),
);

/** Without the members of `b` and everything under them. */
export const withoutSubtrees = (a: FieldSet, b: FieldSet): FieldSet => (a && b ? nodeWithoutSubtrees(a, b) : a);

/** The set of some dotted paths, such as `spec.replicas`. */
export function setOf(dottedPaths: readonly string[]): FieldSet {
  const single = (path: string) =>
    storable(path.split('.').reduceRight((child, name): FieldNode => ({ [`f:${name}`]: child }), LEAF));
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
