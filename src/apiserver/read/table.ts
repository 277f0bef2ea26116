// The rows that `kubectl get` prints.
import type { HasMetadata, KubeObject } from '../object.ts';
import type { Resource } from '../resource.ts';
import { type Column, NAME_COLUMN } from '../strategy.ts';

const DEFAULT_COLUMNS: readonly Column<HasMetadata>[] = [
  NAME_COLUMN,
  { name: 'Created At', type: 'date', cell: ({ metadata }) => metadata.creationTimestamp ?? '' },
];

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 365 * 86_400 };
type Unit = keyof typeof SECONDS;

/** Up to each age, the unit that is shown, and the finer one that may follow it. */
const AGES: readonly [below: number, unit: Unit, finer?: Unit][] = [
  [2 * SECONDS.m, 's'],
  [10 * SECONDS.m, 'm', 's'],
  [3 * SECONDS.h, 'm'],
  [8 * SECONDS.h, 'h', 'm'],
  [2 * SECONDS.d, 'h'],
  [8 * SECONDS.d, 'd', 'h'],
  [2 * SECONDS.y, 'd'],
  [8 * SECONDS.y, 'y', 'd'],
];

function age(now: number, timestamp: string | null | undefined): string {
  if (!timestamp) return '<unknown>';
  const seconds = Math.trunc((now - Date.parse(timestamp)) / 1000);
  if (seconds < 0) return seconds < -1 ? '<invalid>' : '0s';
  const [, unit, finer] = AGES.find(([below]) => seconds < below) ?? [Infinity, 'y'];
  const rest = finer ? Math.floor((seconds % SECONDS[unit]) / SECONDS[finer]) : 0;
  return `${Math.floor(seconds / SECONDS[unit])}${unit}${rest ? `${rest}${finer}` : ''}`;
}

export function tabulate({ strategy }: Resource, objects: readonly KubeObject[], now: number) {
  const { columns = DEFAULT_COLUMNS } = strategy;
  return {
    columnDefinitions: columns.map(({ name, type = 'string', format = '', priority = 0 }) => ({
      name,
      type,
      format,
      description: '',
      priority,
    })),
    cells: objects.map((object) =>
      columns.map((column) =>
        column.cell(object, (timestamp, until) => age(until ? Date.parse(until) : now, timestamp)),
      ),
    ),
  };
}
