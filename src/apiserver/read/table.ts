// The rows that `kubectl get` prints.
import { humanDuration } from '../duration.ts';
import type { HasMetadata, KubeObject } from '../object.ts';
import type { Resource } from '../resource.ts';
import { type Column, NAME_COLUMN } from '../strategy.ts';

const DEFAULT_COLUMNS: readonly Column<HasMetadata>[] = [
  NAME_COLUMN,
  { name: 'Created At', type: 'date', cell: ({ metadata }) => metadata.creationTimestamp ?? '' },
];

function age(now: number, timestamp: string | null | undefined): string {
  if (!timestamp) return '<unknown>';
  const seconds = Math.trunc((now - Date.parse(timestamp)) / 1000);
  if (seconds < 0) return seconds < -1 ? '<invalid>' : '0s';
  return humanDuration(seconds);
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
