const MAX_LISTED = 25;

/** How many characters are left in the longer word, once what both start and end with is taken away. */
function difference(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let same = 0;
  while (same < shorter && a[same] === b[same]) same++;
  for (let back = 1; same < shorter && a.at(-back) === b.at(-back); back++) same++;
  return Math.max(a.length, b.length) - same;
}

/** A sentence that offers the nearest choice, or lists them. */
export function suggest(word: string, choices: readonly string[]): string {
  const distance = (choice: string) => difference(word.toLowerCase(), choice.toLowerCase());
  const [nearest] = choices.toSorted((a, b) => distance(a) - distance(b));
  if (nearest === undefined) return '';
  if (distance(nearest) <= Math.min(2, word.length - 1)) return `Did you mean \`${nearest}\`?`;
  return choices.length > MAX_LISTED ? '' : `The choices are ${choices.join(', ')}.`;
}
