import { diffArrays } from 'diff';

export interface DiffRow {
  readonly changed: boolean;
  readonly left: string | undefined;
  readonly right: string | undefined;
}

/** Past this many differing lines, two texts count as wholly different. */
const MOST_EDITS = 2000;

function pairUp(left: string[], right: string[]): DiffRow[] {
  const length = Math.max(left.length, right.length);
  return Array.from({ length }, (_, index) => ({ changed: true, left: left[index], right: right[index] }));
}

/** Two texts side by side, line for line. */
export function diffRows(left: string[], right: string[]): DiffRow[] {
  const parts = diffArrays(left, right, { maxEditLength: MOST_EDITS });
  if (!parts) return pairUp(left, right);
  return parts.flatMap(({ added, removed, value }, index) => {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    if (removed) return pairUp(value, after?.added ? after.value : []);
    if (added) return before?.removed ? [] : pairUp([], value);
    return value.map((line) => ({ changed: false, left: line, right: line }));
  });
}

/** A list item lies between its list's key and its own fields. */
function depthOf(line = ''): number {
  const indent = line.search(/\S|$/);
  return line.startsWith('- ', indent) ? indent + 1 : indent;
}

/** The changed lines of YAML, and the keys and list items that they sit under. */
export function changesInPlace(rows: readonly DiffRow[]): DiffRow[] {
  const kept: DiffRow[] = [];
  let depth = 0;
  for (const row of rows.toReversed()) {
    const own = depthOf(row.left ?? row.right);
    if (!row.changed && own >= depth) continue;
    kept.push(row);
    depth = own;
  }
  return kept.reverse();
}
