// Everything that names a client follows it: orders, faults, leaks, checks, conditions and a lesson.
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import { textOf } from '../editor/paths.ts';
import { allSteps, itemPaths, rewriteChecks, rewriteStep, variantPaths } from './expressions.ts';
import { celString, renameInExpression, type Renaming } from './rename-in-cel.ts';

/** What becomes of each name of a client or of its copies. `undefined` means that it is gone. */
export interface NewNames {
  /** Where one lane is meant, as in an order. */
  readonly lanes: ReadonlyMap<string, string | undefined>;
  /** Where a client's own name stands for all of its copies, as in a fault. */
  readonly families: ReadonlyMap<string, string | undefined>;
}

/** An entry is a name, perhaps a worker's number such as `#2`, and perhaps a colon and more. */
function renameEntry(entry: string, ...maps: NewNames['lanes'][]): string | undefined {
  const [name = ''] = entry.split(/:|#(?=\d+(?::|$))/);
  const map = maps.find((each) => each.has(name));
  if (!map) return entry;
  const renamed = map.get(name);
  return renamed === undefined ? undefined : renamed + entry.slice(name.length);
}

export const renameInOrder = (order: readonly string[], { lanes }: NewNames) =>
  order.flatMap((entry) => renameEntry(entry, lanes) ?? []);

function renameInList(draft: Draft, list: SourcePath, ...maps: NewNames['lanes'][]): void {
  const paths = itemPaths(draft, list);
  for (const path of paths.toReversed()) {
    const entry = textOf(draft.get(path));
    if (renameEntry(entry, ...maps) !== entry) draft.set(path, renameEntry(entry, ...maps));
  }
  if (paths.length > 0 && itemPaths(draft, list).length === 0) draft.prune(list);
}

function renameKeys(draft: Draft, path: SourcePath, names: NewNames['lanes']): void {
  for (const key of Object.keys(objectIn(draft.get(path))).filter((each) => names.has(each))) {
    const name = names.get(key);
    if (name === undefined) draft.set([...path, key], undefined);
    else draft.rename([...path, key], name);
  }
}

function renameInExpressions(draft: Draft, { lanes }: NewNames): void {
  const rename: Renaming = (names) => {
    const lane = names[0] === 'clients' ? lanes.get(names[1] ?? '') : undefined;
    return lane === undefined ? names : names.with(1, lane);
  };
  // A client's name is also its `client` variable and its field manager, so what those are compared with follows.
  const rewrite = (expression: string) =>
    renameInExpression(expression, rename).replace(
      /((?:(?<![.\w])client|\.manager)\s*[=!]=\s*)(['"])(.*?)\2/g,
      (comparison, start: string, _, old: string) =>
        lanes.get(old) ? start + celString(lanes.get(old) ?? '') : comparison,
    );
  rewriteChecks(draft, rewrite);
  for (const { path, step } of allSteps(draft)) {
    if (step.await === undefined) rewriteStep(draft, path, rewrite);
    const manager = lanes.get(textOf(step.manager));
    if (manager) draft.set([...path, 'manager'], manager);
  }
}

export function applyNewNames(draft: Draft, names: NewNames): void {
  const { lanes, families } = names;
  renameInExpressions(draft, names);
  for (const variant of variantPaths(draft)) {
    const at = (...keys: SourcePath) => [...variant, ...keys];
    for (const key of ['order', 'select']) renameInList(draft, at(key), lanes);
    renameInList(draft, at('edit'), families);
    renameInList(draft, at('leaks', 'allow'), families, lanes);
    for (const fault of itemPaths(draft, at('faults'))) renameInList(draft, [...fault, 'clients'], families, lanes);
    for (const claim of itemPaths(draft, at('claims'))) {
      renameKeys(draft, [...claim, 'answers'], lanes);
      if (textOf(draft.get([...claim, 'finds'])).includes(':')) renameInList(draft, [...claim, 'finds'], lanes);
    }
    renameKeys(draft, at('clients'), families);
  }
}
