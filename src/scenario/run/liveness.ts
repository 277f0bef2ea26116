// Which variables a client can still use at each instruction. Forgetting the others lets equal states merge.
import type { Json } from '../../json/json.ts';
import { compile } from '../expression/evaluate.ts';
import type { Reference } from '../../cel/compile.ts';
import { expressionsIn } from '../expression/template.ts';
import { type Instruction, itemsOf, type Operation } from './program.ts';

export const referencesIn = (...templates: (Json | undefined)[]): Reference[] =>
  templates.flatMap(expressionsIn).flatMap((source) => compile(source).references);

export function uses(operation: Operation): string[] {
  const names = (references: readonly Reference[]) => references.map(([name]) => name);
  switch (operation.kind) {
    case 'request': {
      const { target, namespace, manager, query, body, set, from } = operation;
      return [...names(referencesIn(target, namespace, manager, query, body, set)), ...(from ? [from] : [])];
    }
    case 'kubectl': {
      const { words, body, set, from } = operation;
      return [...names(referencesIn(...words, body, set)), ...(from ? [from] : [])];
    }
    case 'let':
    case 'share':
      return names(referencesIn(operation.values));
    case 'await':
      return names(compile(operation.condition).references);
    case 'jump':
      return operation.unless ? names(compile(operation.unless).references) : [];
    case 'enter':
      return operation.block.step.kind === 'each' ? names(referencesIn(operation.block.step.items)) : [];
    case 'count':
      return [itemsOf(operation.block)];
    default:
      return [];
  }
}

/** Only what is certain to be overwritten. */
function overwrites(operation: Operation): string[] {
  if (operation.kind === 'let') return Object.keys(operation.values);
  if (operation.kind === 'enter') return [itemsOf(operation.block)];
  if (operation.kind !== 'request') return [];
  // A request that uses a variable is skipped if that holds a refusal.
  return uses(operation).length > 0 ? [] : ['status', operation.as ?? 'status'];
}

function successors({ operation, blocks }: Instruction, at: number): number[] {
  switch (operation.kind) {
    case 'end':
    case 'return':
    case 'requeue':
      return [];
    case 'jump':
      return operation.unless ? [at + 1, operation.to] : [operation.to];
    case 'count':
    case 'pause':
    case 'gate':
      return [at + 1, operation.block.end];
    case 'request':
    case 'kubectl':
      return [at + 1, ...blocks.filter(({ step }) => step.kind === 'retry').map(({ start }) => start)];
    default:
      return [at + 1];
  }
}

/** Gives a test of whether a variable is live at an instruction. Each variable is worked out when first asked about. */
export function liveness(program: readonly Instruction[]): (name: string, at: number) => boolean {
  const used = program.map(({ operation }) => new Set(uses(operation)));
  const overwritten = program.map(({ operation }) => new Set(overwrites(operation)));
  const predecessors = program.map((): number[] => []);
  program.forEach((instruction, at) => successors(instruction, at).forEach((next) => predecessors[next]?.push(at)));
  const known = new Map<string, Uint8Array>();

  function placesOf(name: string): Uint8Array {
    const live = new Uint8Array(program.length);
    const pending = [...used.keys()].filter((at) => used[at]?.has(name));
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      if (live[at]) continue;
      live[at] = 1;
      for (const before of predecessors[at] ?? []) if (!overwritten[before]?.has(name)) pending.push(before);
    }
    known.set(name, live);
    return live;
  }

  return (name, at) => (known.get(name) ?? placesOf(name))[at] === 1;
}
