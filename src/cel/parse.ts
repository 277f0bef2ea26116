// The syntax tree of an expression. Only the parser of cel-js is used.
import { type ASTNode, Environment } from '@marcbachmann/cel-js';

const parser = new Environment({
  enableOptionalTypes: true,
  limits: { maxDepth: 1000, maxListElements: 100_000, maxMapEntries: 100_000 },
});

/** Text and comments, which are passed over, or the `?` before an optional item of a list or entry of a map. */
const OPTIONAL_MARK =
  /\/\/.*|\b[bB]?[rR]("""|'''|["'])[^]*?\1|("""|'''|["'])(?:\\[^]|[^\\])*?\2|((?:[,{]|\[(?<=(?:^|\bin|[^\w\s)\]}'"])\s*\[))\s*)\?/g;

/** The parser does not know those marks, so it is shown spaces. Throws its `ParseError`. */
export function parse(source: string): ASTNode {
  const blank = (match: string, _raw: unknown, _quote: unknown, lead?: string) => (lead ? `${lead} ` : match);
  return parser.parse(source.includes('?') ? source.replace(OPTIONAL_MARK, blank) : source).ast;
}

/** Whether an item of a list, or a key of a map, has such a mark before it. */
export const isMarkedOptional = (source: string, { start }: ASTNode) =>
  /\?[\s(]*$/.test(source.slice(Math.max(start - 40, 0), start));
