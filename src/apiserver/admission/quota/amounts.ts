// Sums of resource lists, kept exact and printed as the real server prints them.
import { formatQuantity, nanosOf, parseQuantity, type Quantity } from '../../../go/quantity.ts';
import { own } from '../../../json/json.ts';
import type { ResourceList } from '../../kinds/pod-spec/resource-list.ts';

function formatOf(amount: string): Quantity['format'] {
  const quantity = parseQuantity(amount);
  return typeof quantity === 'string' ? 'decimal' : quantity.format;
}

/** A sum is written with the suffixes of its first term that is not zero. */
export const plus = (a = '0', b = '0') =>
  formatQuantity({ nanos: nanosOf(a) + nanosOf(b), format: formatOf(nanosOf(a) === 0n ? b : a) });

/** How much more `after` has of each resource that has grown. */
export function growth(before: ResourceList, after: ResourceList): ResourceList {
  const grown = Object.entries(after).flatMap(([name, amount]) => {
    const nanos = nanosOf(amount) - nanosOf(own(before, name));
    return nanos > 0n ? [[name, formatQuantity({ nanos, format: formatOf(amount) })]] : [];
  });
  return Object.fromEntries(grown);
}
