// The CEL library has no cost limit. This prints an expression again with each value passed through `metered()`.
import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import { isInLibrary } from './library.ts';

/** A variable that an expression reads, then the fields that it selects from it: `['cm', 'data', 'count']`. */
export type Reference = readonly [variable: string, ...fields: string[]];

export interface Instrumented {
  readonly text: string;
  readonly references: readonly Reference[];
  /** Each call of a global function, with its first argument where that is a literal string. */
  readonly calls: readonly { readonly name: string; readonly literal?: string }[];
}

/** Macros whose first argument names a new variable. */
const BINDERS = new Set(['all', 'exists', 'exists_one', 'map', 'filter', 'bind']);
const LIBRARY_NAMES = new Set(
  'cel optional google int uint double bool string bytes list map type null_type'.split(' '),
);

/** Left to the CEL library without asking Kubernetes', which a page loads only after it has drawn its first race. */
const CORE = /^(int|uint|double|bool|string|size|has|object|objects|exists|contains|orValue)$/;
const PACKAGES = new Set(['sets', 'strings']);

const isKubernetes = (name: string) => !CORE.test(name) && isInLibrary(name);

export function instrument(root: ASTNode): Instrumented {
  const references: Reference[] = [];
  const calls: Instrumented['calls'][number][] = [];

  function print(node: ASTNode, bound: readonly string[], fields: readonly string[] = []): string {
    const value = (child: ASTNode, scope = bound) => {
      const text = print(child, scope);
      return child.op === 'id' && LIBRARY_NAMES.has(child.args) ? text : `metered(${text})`;
    };
    const values = (children: ASTNode[]) => children.map((child) => value(child)).join(', ');
    const libraryCall = (name: string, args: ASTNode[]) => `library('${name}', [${values(args)}])`;
    switch (node.op) {
      case 'value':
        if (typeof node.args === 'string') return JSON.stringify(node.args);
        return typeof node.args === 'number' ? node.args.toExponential() : serialize(node);
      case 'id':
        if (!bound.includes(node.args) && !LIBRARY_NAMES.has(node.args)) references.push([node.args, ...fields]);
        return node.args;
      case '.':
      case '.?':
        return `${print(node.args[0], bound, [node.args[1], ...fields])}${node.op}${node.args[1]}`;
      case '[]':
      case '[?]':
        return `${print(node.args[0], bound)}${node.op.slice(0, -1)}${value(node.args[1])}]`;
      case 'list':
        return `[${values(node.args)}]`;
      case 'map':
        return `{${node.args.map(([key, item]) => `${value(key)}: ${value(item)}`).join(', ')}}`;
      case '?:':
        return `(${value(node.args[0])} ? ${value(node.args[1])} : ${value(node.args[2])})`;
      case '!_':
      case '-_':
        return `(${node.op[0]}${value(node.args)})`;
      case 'call': {
        const [name, args] = node.args;
        const [first] = args;
        calls.push({ name, literal: first?.op === 'value' && typeof first.args === 'string' ? first.args : undefined });
        if (isKubernetes(name)) return libraryCall(name, args);
        // The library's own has() takes only a variable's fields, and checks need has(object('…').field).
        if (name !== 'has' || first?.op !== '.') return `${name}(${values(args)})`;
        return `${print(first.args[0], bound, [first.args[1]])}.?${first.args[1]}.hasValue()`;
      }
      case 'rcall': {
        const [name, receiver, args] = node.args;
        const [first, ...rest] = args;
        const qualified = receiver.op === 'id' && PACKAGES.has(receiver.args) ? `${receiver.args}.${name}` : '';
        if (qualified && isInLibrary(qualified)) return libraryCall(qualified, args);
        if (!BINDERS.has(name) && isKubernetes(name)) return libraryCall(name, [receiver, ...args]);
        if (name.startsWith('get') && first) return `${value(receiver)}.${name}(timeZone(${values(args)}))`;
        if (!BINDERS.has(name) || first?.op !== 'id') return `${value(receiver)}.${name}(${values(args)})`;
        const inner = rest.map((child, i) => value(child, name === 'bind' && i === 0 ? bound : [...bound, first.args]));
        return `${value(receiver)}.${name}(${[first.args, ...inner].join(', ')})`;
      }
      default:
        return `(${value(node.args[0])} ${node.op} ${value(node.args[1])})`;
    }
  }

  return { text: `metered(${print(root, [])})`, references, calls };
}
