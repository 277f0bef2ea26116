import { ALL_CONTROLLERS } from '../../scenario/format/built-in-clients.ts';
import { counted } from '../../text/wording.ts';
import { Icon } from '../controls/icon.tsx';
import { laneColour } from '../theme/colours.ts';
import { bandOf, type Row } from './rows.ts';
import { ObjectName } from '../controls/object-name.tsx';

interface Props {
  row: Row;
  /** The objects are in more than one namespace. */
  namesNamespaces: boolean;
  /** Opens or closes the controllers' lane, if this is it or part of it. */
  onToggle?: () => void;
}

function Words({ row, namesNamespaces, onToggle }: Props) {
  if (row.kind === 'lock') {
    return (
      <>
        <Icon name="lock" />
        <small>write lock</small>
      </>
    );
  }
  if (row.kind === 'others') return <small>{counted(row.count, 'other object')}</small>;
  if (row.kind === 'commands') return <small>$ kubectl</small>;
  if (row.kind === 'cache') return <small title={`${row.client}'s view of ${row.stream}`}>↳ {row.stream}</small>;
  if (row.kind === 'lane' && onToggle) {
    return (
      // The timeline's bar has the same control, for the keyboard and for screen readers.
      <button type="button" tabIndex={-1} title={row.lane.name} onClick={onToggle}>
        <Icon name={row.lane.name === ALL_CONTROLLERS ? 'right' : 'down'} />
        <span>{row.lane.name.replace(/-controller$/, '')}</span>
      </button>
    );
  }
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
    <span title={label}>
      <small>{label.split('/')[0]}</small>
      <ObjectName name={ref.name} />
      {namesNamespaces && ref.namespace && <small>in {ref.namespace}</small>}
    </span>
  );
}

export function RowLabel(props: Props) {
  return (
    <div className="row-label" style={bandOf(props.row)}>
      <Words {...props} />
    </div>
  );
}
