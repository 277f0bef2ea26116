import { quote } from '../../../../go/print.ts';

/** How many indexes a list such as `1,3-5` names, or the real server's complaint about it. */
export function countIndexes(text: string, completions: number): number | string {
  let [count, last] = [0, -1];
  for (const interval of text ? text.split(',') : []) {
    const bounds = interval.split('-');
    if (bounds.length > 2)
      return `the fragment ${quote(interval)} violates the requirement that an index interval can have at most two parts separated by '-'`;
    for (const bound of bounds) {
      if (!/^\+?\d+$/.test(bound)) return `cannot convert string to integer for index: ${quote(bound)}`;
      if (Number(bound) >= completions) return `too large index: ${quote(bound)}`;
      if (Number(bound) <= last) return `non-increasing order, previous: ${last}, current: ${Number(bound)}`;
      last = Number(bound);
    }
    count += last - Number(bounds[0]) + 1;
  }
  return count;
}
