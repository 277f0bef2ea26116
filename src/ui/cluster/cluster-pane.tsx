import { type CSSProperties, useMemo, useState } from 'react';
import { type ClusterState, keyOf } from '../../apiserver/index.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { ObjectName } from '../controls/object-name.tsx';
import { toYaml, withoutOwners } from '../editor/object-yaml.ts';
import { cursorAfter, type Viewed } from '../timeline/cursor.ts';
import { treeAfter, type TreeLine } from './tree.ts';
import './cluster.css';

const PAGE = 60;
const DEEPEST = 6;

interface LineProps {
  line: TreeLine;
  isChanged: boolean;
  namesNamespace: boolean;
  onOpen: () => void;
}

function Line({ line: { object, depth, ready, status, tone }, isChanged, namesNamespace, onOpen }: LineProps) {
  const { name, namespace } = object.metadata;
  return (
    <li
      aria-level={depth + 1}
      data-nested={depth > 0 || undefined}
      style={{ '--depth': Math.min(depth, DEEPEST) } as CSSProperties}
    >
      <button type="button" data-changed={isChanged || undefined} title={name} onClick={onOpen}>
        <span className="muted">{object.kind}</span> <ObjectName name={name ?? ''} />{' '}
        {namesNamespace && depth === 0 && namespace && <span className="muted">in {namespace} </span>}
        {(ready ?? status) && (
          <span className="badge" data-tone={tone}>
            {[ready, status].filter(Boolean).join(' ')}
          </span>
        )}
      </button>
    </li>
  );
}

/** The objects as the selected step left them, as a tree by owner. */
export function ClusterPane({ trace, cluster, cursor, onCursor }: Viewed & { cluster: ClusterState }) {
  const moves = cursor.selected === undefined ? cursor.playhead : cursor.selected + 1;
  const lines = useMemo(() => treeAfter(moves, trace, cluster), [moves, trace, cluster]);
  const [limit, setLimit] = useState(PAGE);
  const [openKey, setOpenKey] = useState<string>();
  const open = lines.find(({ key }) => key === openKey)?.object;
  const changed = new Set(trace.moves[moves - 1]?.changes.map(({ ref }) => keyOf(ref)));
  const namesNamespace = lines.some(({ object }) => (object.metadata.namespace ?? 'default') !== 'default');
  const isAtEnd = moves >= trace.moves.length;
  return (
    <>
      {trace.moves.length > 0 && (
        <p className="row muted tree-moment">
          {isAtEnd ? 'When the run has ended' : moves === 0 ? 'Before the first step' : 'After the selected step'}
          {!isAtEnd && (
            <Button variant="link" onClick={() => onCursor(cursorAfter(trace.moves.length))}>
              Skip to the end
            </Button>
          )}
        </p>
      )}
      {lines.length === 0 && <p className="muted">No objects but those that every cluster has.</p>}
      <ul className="tree" aria-label="Objects by owner">
        {lines.slice(0, limit).map((line) => (
          <Line
            key={line.key}
            {...{ line, namesNamespace }}
            isChanged={changed.has(line.key)}
            onOpen={() => setOpenKey(line.key)}
          />
        ))}
      </ul>
      {lines.length > limit && (
        <Button small onClick={() => setLimit(limit * 3)}>
          More of the {lines.length.toLocaleString('en')} objects
        </Button>
      )}
      {open && (
        <Dialog title={`${open.kind} ${open.metadata.name}`} onClose={() => setOpenKey(undefined)}>
          <pre className="tree-object">{toYaml(withoutOwners(open))}</pre>
        </Dialog>
      )}
    </>
  );
}
