const TOKEN = /"(?:[^"\\\n]|\\.)*"|[{}]/g;

/** Where each top-level object of a text ends. */
function objectEnds(text: string): number[] {
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) ends.push(index + 1);
  }
  return ends;
}

/**
 * JSON objects that follow one another, as `jq` prints them and kubectl reads them, as YAML documents. An object that
 * starts a line stays on that line, so that errors name the right one. Any other text is returned as it is.
 */
export function separateJsonDocuments(text: string): string {
  if (!/^\s*\{\s*"/.test(text)) return text;
  const starts = [0, ...objectEnds(text)];
  const parts = starts.map((start, index) => text.slice(start, starts[index + 1]));
  const separated = (part: string) =>
    part.replace(/^\s*(?=\{)/, (space) => `${space.slice(0, space.lastIndexOf('\n') + 1) || '\n'}--- `);
  return parts.map((part, index) => (index === 0 ? part : separated(part))).join('');
}
