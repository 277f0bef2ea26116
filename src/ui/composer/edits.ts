// Changes to the order and nesting of steps. Each returns the path at which the step ends up.
import type { JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import { itemsOf, textOf } from '../editor/paths.ts';
import { readableExpressionsIn, renameInExpression, type Renaming } from './rename-in-cel.ts';
import { splitPath } from './steps.ts';

const lengthOf = (draft: Draft, list: SourcePath) => itemsOf(draft.get(list)).length;

export function append(draft: Draft, list: SourcePath, ...values: Parameters<Draft['splice']>[3][]): SourcePath {
  draft.splice(list, lengthOf(draft, list), 0, ...values);
  return [...list, lengthOf(draft, list) - 1];
}

export function duplicate(draft: Draft, path: SourcePath): SourcePath {
  const [list, index] = splitPath(path);
  draft.splice(list, index + 1, 0, draft.copy(path) ?? null);
  return [...list, index + 1];
}

export const isNested = (path: SourcePath) => typeof path.at(-3) === 'number' && path.length > 4;

/** One place up or down, as the eye reads it: into a neighbouring block, and out again at its end. */
export function moveStep(draft: Draft, path: SourcePath, by: -1 | 1): SourcePath {
  const [list, index] = splitPath(path);
  const neighbour = index + by < 0 ? undefined : draft.get([...list, index + by]);
  if (neighbour === undefined && !isNested(path)) return path;
  const nodes = draft.splice(list, index, 1);
  let [target, at] = [list, index + by];
  if (neighbour === undefined) {
    [target, at] = splitPath(path.slice(0, -2));
    if (by > 0) at++;
  } else if (objectIn(neighbour).steps !== undefined) {
    target = [...list, Math.min(index, at), 'steps'];
    at = by > 0 ? 0 : lengthOf(draft, target);
  }
  draft.splice(target, at, 0, ...nodes);
  return [...target, at];
}

/** Whether a step, apart from the steps inside it, reads a variable. */
export function uses(step: JsonObject, name: string): boolean {
  const conditions = [step.if, step.await, step.each, objectIn(step.loop).while].map(textOf);
  const expressions = [...conditions, ...readableExpressionsIn({ ...step, steps: null, else: null, note: null })];
  const hide: Renaming = (names) => (names[0] === name ? names.with(0, '') : names);
  return (
    [step.from, step.unwatch].includes(name) || expressions.some((text) => renameInExpression(text, hide) !== text)
  );
}

/** Sending the same body again never helps, so the retry starts at the reads that the step was computed from. */
export function wrapInRetry(draft: Draft, path: SourcePath): SourcePath {
  const [list, index] = splitPath(path);
  const steps = itemsOf(draft.get(list)).map(objectIn);
  const given = new Set<string>();
  let first = index;
  for (let at = index - 1; at >= 0; at--) {
    const { as, let: variables } = steps[at] ?? {};
    const names = [...itemsOf(as).map(textOf), ...Object.keys(objectIn(variables))].filter((name) => !given.has(name));
    const users = steps.slice(first, index + 1);
    const needed = names.filter((name) => users.some((step) => uses(step, name)));
    for (const name of needed) given.add(name);
    if (needed.length > 0) first = at;
  }
  const nodes = draft.splice(list, first, index - first + 1, { retry: { reasons: ['Conflict'], attempts: 10 } });
  draft.splice([...list, first, 'steps'], 0, 0, ...nodes);
  return [...list, first, 'steps', index - first];
}

/** Takes away the block around a step, and keeps the block's steps. */
export function unwrap(draft: Draft, path: SourcePath): SourcePath {
  const [inner, offset] = splitPath(path);
  const [list, index] = splitPath(inner.slice(0, -1));
  draft.splice(list, index, 1, ...draft.splice(inner, 0, Infinity));
  return [...list, index + offset];
}
