const MAX_LISTED = 4;

export function listed(items: readonly string[]): string {
  const shown =
    items.length > MAX_LISTED ? [...items.slice(0, MAX_LISTED - 1), `${items.length - MAX_LISTED + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export const shorten = (text: string, length = 60) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** These two take a decimal string too. */
export const numeral = (count: number | string | bigint) => BigInt(count).toLocaleString('en');

export const counted = (count: number | string, noun: string) =>
  `${numeral(count)} ${noun}${String(count) === '1' ? '' : 's'}`;

export const formatDuration = (ms: number) => (ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`);

/** Keeps a scenario's text from moving a terminal's cursor or breaking a line. */
export const printable = (text: string) => text.replace(/\s*\n\s*/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');
