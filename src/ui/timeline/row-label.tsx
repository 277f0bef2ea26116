import { Icon } from '../controls/icon.tsx';
import { laneColour } from '../theme/colours.ts';
import type { Row } from './rows.ts';

function Words({ row }: { row: Row }) {
  if (row.kind === 'lock') {
    return (
      <>
        <Icon name="lock" />
        <small>write lock</small>
      </>
    );
  }
  if (row.kind === 'cache') return <small title={`${row.client}'s view of ${row.stream}`}>↳ {row.stream}</small>;
  if (row.kind === 'lane') {
    return (
      <>
        <i className="dot" style={{ color: laneColour(row.colour) }} />
        <span title={row.lane.name}>
          {row.lane.name}
          {row.lane.kind === 'controller' && <small>controller</small>}
        </span>
        {row.leaks.some(({ allowed }) => !allowed) && (
          <b className="leaks" title="It leaves something running">
            <Icon name="warning" />
          </b>
        )}
      </>
    );
  }
  const { label, ref } = row.object;
  return (
    <span title={ref.namespace ? `${label} in ${ref.namespace}` : label}>
      <small>{label.split('/')[0]}</small>
      {ref.name}
    </span>
  );
}

export function RowLabel({ row }: { row: Row }) {
  return (
    <div className="row-label" style={{ top: row.top, height: row.height }}>
      <Words row={row} />
    </div>
  );
}
