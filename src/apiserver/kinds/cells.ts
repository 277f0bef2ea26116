// Wording that the columns of several kinds share.

export const joinOr = (items: readonly (string | number)[] | null | undefined, whenEmpty = '<none>') =>
  items?.join(',') || whenEmpty;

export const formatLabels = (labels: Record<string, string> = {}) =>
  joinOr(
    Object.entries(labels)
      .map(([key, value]) => `${key}=${value}`)
      .sort(),
  );

/** The first three, and how many more there are. */
export const firstThree = (items: readonly (string | number)[], whenEmpty: string) =>
  joinOr(items.slice(0, 3), whenEmpty) + (items.length > 3 ? ` + ${items.length - 3} more...` : '');
