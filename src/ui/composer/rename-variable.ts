import { objectIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import { samePath, textOf } from '../editor/paths.ts';
import { rewriteChecks, rewriteStep, variantPaths } from './expressions.ts';
import { renameInExpression, type Renaming } from './rename-in-cel.ts';
import { type PlacedStep, stepsOf } from './steps.ts';

/** Makes a step use another variable. */
export function renameInStep(draft: Draft, path: SourcePath, old: string, name: string): void {
  const rename: Renaming = ([variable = '', ...fields]) => [variable === old ? name : variable, ...fields];
  rewriteStep(draft, path, (expression) => renameInExpression(expression, rename));
  if (draft.get([...path, 'from']) === old) draft.set([...path, 'from'], name);
}

/** The variable that a step's `as` gives. */
export const variableOf = ({ as, each }: PlacedStep['step']) => textOf(as) || (each === undefined ? '' : 'item');

/** The variables of a client. */
export const variablesOf = (steps: readonly PlacedStep[]) =>
  steps.flatMap(({ step }) => [variableOf(step), ...Object.keys(objectIn(step.let))]).filter(Boolean);

function renameInSteps(draft: Draft, steps: readonly PlacedStep[], old: string, name: string): void {
  for (const { path, step } of steps) {
    renameInStep(draft, path, old, name);
    if (variableOf(step) === old) draft.set([...path, 'as'], name);
    if (step.unwatch === old) draft.set([...path, 'unwatch'], name);
    if (objectIn(step.let)[old] !== undefined) draft.rename([...path, 'let', old], name);
  }
}

/** Renames the variable that the step at `path` gives: in all of its client's steps, in checks, and in a lesson. */
export function renameVariable(
  draft: Draft,
  path: SourcePath,
  name: string,
  old = variableOf(objectIn(draft.get(path))),
): void {
  const client = String(path[1]);
  if (!old || !name) return draft.set([...path, 'as'], name || undefined);
  // Another client may share these steps through an anchor, and keeps its own name for the variable.
  draft.unshare((value) =>
    printJson(value ?? null)
      .split(/\W/)
      .includes(old),
  );
  for (const variant of variantPaths(draft)) {
    const steps = stepsOf(draft.get(variant), client).map((each) => ({ ...each, path: [...variant, ...each.path] }));
    const isOwn = steps.some((each) => samePath(each.path, path));
    if (isOwn || !variablesOf(steps).includes(name)) renameInSteps(draft, steps, old, name);
  }
  const isLane = (lane = '') =>
    lane === client || (lane.replace(/-\d+$/, '') === client && !draft.get(['clients', lane]));
  const rename: Renaming = (names) =>
    names[0] === 'clients' && isLane(names[1]) && names[2] === old ? names.with(2, name) : names;
  rewriteChecks(draft, (expression) => renameInExpression(expression, rename));
}
