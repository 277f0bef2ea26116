import { diffArrays } from 'diff';

export type DiffRow =
  | { readonly kind: 'same' | 'changed'; readonly left: string | undefined; readonly right: string | undefined }
  | { readonly kind: 'fold'; readonly lines: number };

const CONTEXT = 3;
const LEAST_FOLD = 4;
/** Past this many differing lines, two texts count as wholly different. */
const MOST_EDITS = 2000;

function pairUp(left: string[], right: string[]): DiffRow[] {
  const length = Math.max(left.length, right.length);
  return Array.from({ length }, (_, index) => ({ kind: 'changed', left: left[index], right: right[index] }));
}

/** Two texts side by side, line for line. */
export function diffRows(left: string[], right: string[]): DiffRow[] {
  const parts = diffArrays(left, right, { maxEditLength: MOST_EDITS });
  if (!parts) return pairUp(left, right);
  return parts.flatMap(({ added, removed, value }, index): DiffRow[] => {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    if (removed) return pairUp(value, after?.added ? after.value : []);
    if (added) return before?.removed ? [] : pairUp([], value);
    return value.map((line) => ({ kind: 'same', left: line, right: line }));
  });
}

const depthOf = (line = '') => line.search(/[^ -]|$/);

/** Folds long stretches of equal lines, but keeps the keys that each change sits under. */
export function foldRows(rows: readonly DiffRow[]): DiffRow[] {
  if (!rows.some(({ kind }) => kind === 'changed')) return [...rows];
  const kept = new Set<number>();
  let depth = 0;
  for (const [index, row] of [...rows.entries()].reverse()) {
    if (row.kind === 'fold') continue;
    const own = depthOf(row.left ?? row.right);
    if (row.kind === 'changed') {
      for (let near = index - CONTEXT; near <= index + CONTEXT; near++) kept.add(near);
      depth = own;
    } else if (own < depth) {
      kept.add(index);
      depth = own;
    }
  }
  const folded: DiffRow[] = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (!kept.has(start) && end < rows.length && !kept.has(end)) end++;
    if (end - start >= LEAST_FOLD) folded.push({ kind: 'fold', lines: end - start });
    else folded.push(...rows.slice(start, end));
  }
  return folded;
}
