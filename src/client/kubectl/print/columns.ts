const widthOf = (text: string) => Array.from(text).length;

/**
 * Lines up text whose cells end in tabs. A column is as wide as its widest cell among the lines next to each other that
 * have it, plus the padding.
 */
export function aligned(text: string, padding: number, least = 0): string {
  const lines = text.split('\n').map((line) => line.split('\t'));
  const columns = lines.reduce((most, cells) => Math.max(most, cells.length - 1), 0);
  for (let column = 0; column < columns; column++) {
    let run: string[][] = [];
    for (const cells of [...lines, []]) {
      if (column < cells.length - 1) {
        run.push(cells);
        continue;
      }
      const width = run.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '') + padding), least);
      for (const row of run) row[column] += ' '.repeat(width - widthOf(row[column] ?? ''));
      run = [];
    }
  }
  return lines.map((cells) => cells.join('')).join('\n');
}

/** As `kubectl get` lays a table out. */
export const tableText = (rows: readonly (readonly string[])[]) =>
  aligned(rows.map((cells) => `${cells.join('\t')}\n`).join(''), 3, 6);
