export const sumOf = <T>(items: readonly T[], amountOf: (item: T) => number | undefined) =>
  items.reduce((sum, item) => sum + (amountOf(item) ?? 0), 0);

export const countOf = <T>(items: readonly T[], test: (item: T) => boolean) =>
  sumOf(items, (item) => Number(test(item)));

/** A count, or a percentage of `total`. */
export const shareOf = (value: number | string | undefined, total: number, round: (share: number) => number) =>
  typeof value === 'string' ? round((Number.parseInt(value) * total) / 100) || 0 : (value ?? 0);
