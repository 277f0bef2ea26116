// The nodes of field sets. Objects of one shape have the same sets, so a node is built once and then shared.
import { setOwn } from '../../json/json.ts';
import { compareStrings } from '../../go/print.ts';

/** Frozen, with its steps in order, unless a client sent it. */
export type FieldNode = { readonly [step: string]: FieldNode };

export const LEAF: FieldNode = Object.freeze({});

/** The children of a node in the making. Adding the same ones in the same order leads to the same object. */
export interface Children {
  readonly earlier: Children | undefined;
  readonly step: string;
  readonly child: FieldNode;
  longer: Map<string, Map<FieldNode, Children>> | undefined;
  /** The last of `longer` that was asked for, which is most often the next too. */
  latest: Children | undefined;
  node: FieldNode | undefined;
}

/** About how many bytes are spent on remembering nodes before all are forgotten. Sharing only saves work. */
const BUDGET = 4_000_000;
const BYTES_EACH = 500;

let firsts: NonNullable<Children['longer']> = new Map();
let spent = 0;

function lookUp(earlier: Children | undefined, step: string, child: FieldNode): Children {
  const byStep = earlier ? (earlier.longer ??= new Map()) : firsts;
  let byChild = byStep.get(step);
  if (!byChild) byStep.set(step, (byChild = new Map()));
  let children = byChild.get(child);
  if (children) return children;
  byChild.set(child, (children = { earlier, step, child, longer: undefined, latest: undefined, node: undefined }));
  spent += BYTES_EACH + step.length;
  if (spent > BUDGET) [firsts, spent] = [new Map(), 0];
  return children;
}

export function withChild(earlier: Children | undefined, step: string, child: FieldNode): Children {
  if (!earlier) return lookUp(earlier, step, child);
  const { latest } = earlier;
  return latest?.step === step && latest.child === child ? latest : (earlier.latest = lookUp(earlier, step, child));
}

function build(children: Children): FieldNode {
  const all: Children[] = [];
  for (let at: Children | undefined = children; at; at = at.earlier) all.push(at);
  const node: Record<string, FieldNode> = {};
  for (const { step, child } of all.sort((a, b) => compareStrings(a.step, b.step))) setOwn(node, step, child);
  return Object.freeze(node);
}

/** Gives nothing for a node that is no member and has no children. */
export function nodeOf(member: boolean, children: Children | undefined): FieldNode | undefined {
  if (!children) return member ? LEAF : undefined;
  const all = member ? withChild(children, '.', LEAF) : children;
  return (all.node ??= build(all));
}

/** A node as it is stored. One that is frozen is so already. */
export function storable(node: FieldNode): FieldNode {
  if (Object.isFrozen(node)) return node;
  let children: Children | undefined;
  for (const step in node) children = withChild(children, step, storable(node[step] ?? LEAF));
  return nodeOf(false, children) ?? LEAF;
}
