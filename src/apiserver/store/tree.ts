// A persistent ordered map: an AVL tree of plain data. A change copies one path, so forking a cluster is free.

export type Tree<T> = TreeNode<T> | undefined;

interface TreeNode<T> {
  readonly key: string;
  readonly value: T;
  readonly left: Tree<T>;
  readonly right: Tree<T>;
  readonly height: number;
  /** How many entries it holds, its own included. */
  readonly size: number;
}

const heightOf = (tree: Tree<unknown>) => tree?.height ?? 0;
const sizeOf = (tree: Tree<unknown>) => tree?.size ?? 0;

function node<T>({ key, value }: Pick<TreeNode<T>, 'key' | 'value'>, left: Tree<T>, right: Tree<T>): TreeNode<T> {
  const height = 1 + Math.max(heightOf(left), heightOf(right));
  return { key, value, left, right, height, size: 1 + sizeOf(left) + sizeOf(right) };
}

function balanced<T>(top: TreeNode<T>, left: Tree<T>, right: Tree<T>): TreeNode<T> {
  if (left && left.height > heightOf(right) + 1) {
    const inner = left.right;
    if (!inner || inner.height <= heightOf(left.left)) return node(left, left.left, node(top, inner, right));
    return node(inner, node(left, left.left, inner.left), node(top, inner.right, right));
  }
  if (right && right.height > heightOf(left) + 1) {
    const inner = right.left;
    if (!inner || inner.height <= heightOf(right.right)) return node(right, node(top, left, inner), right.right);
    return node(inner, node(top, left, inner.left), node(right, inner.right, right.right));
  }
  return node(top, left, right);
}

export function lookUp<T>(tree: Tree<T>, key: string): T | undefined {
  let at = tree;
  while (at && at.key !== key) at = key < at.key ? at.left : at.right;
  return at?.value;
}

export function withEntry<T>(tree: Tree<T>, key: string, value: T): Tree<T> {
  if (!tree || key === tree.key) return node({ key, value }, tree?.left, tree?.right);
  return key < tree.key
    ? balanced(tree, withEntry(tree.left, key, value), tree.right)
    : balanced(tree, tree.left, withEntry(tree.right, key, value));
}

export function withoutEntry<T>(tree: Tree<T>, key: string): Tree<T> {
  if (!tree) return undefined;
  if (key < tree.key) return balanced(tree, withoutEntry(tree.left, key), tree.right);
  if (key > tree.key) return balanced(tree, tree.left, withoutEntry(tree.right, key));
  let next = tree.right;
  if (!next) return tree.left;
  while (next.left) next = next.left;
  return balanced(next, tree.left, withoutEntry(tree.right, next.key));
}

/** How many keys come before this one. */
export function countBelow(tree: Tree<unknown>, key: string): number {
  if (!tree) return 0;
  return key <= tree.key ? countBelow(tree.left, key) : sizeOf(tree.left) + 1 + countBelow(tree.right, key);
}

/** The values whose keys start with `prefix` and do not come before `from`, in key order. */
export function* valuesUnder<T>(tree: Tree<T>, prefix: string, from = prefix): Generator<T> {
  const pending: TreeNode<T>[] = [];
  function descend(top: Tree<T>): void {
    for (let at = top; at; at = at.key < from ? at.right : at.left) if (at.key >= from) pending.push(at);
  }
  descend(tree);
  for (let next = pending.pop(); next?.key.startsWith(prefix); next = pending.pop()) {
    yield next.value;
    descend(next.right);
  }
}
