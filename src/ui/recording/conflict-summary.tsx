import { useMemo, useState } from 'react';
import { counted, numeral } from '../../text/wording.ts';
import { type Conflict, type Tally, tally } from '../../trace/audit/conflicts.ts';
import { Button } from '../controls/button.tsx';

interface Props {
  conflicts: readonly Conflict[];
  /** How many the whole log has. */
  requests: number;
  onPick: (conflict: Conflict) => void;
}

const FIRST_OBJECTS = 4;
const MOST_OBJECTS = 100;
const MOST_IN_A_CELL = 3;

function Tallies({ tallies, onPick }: { tallies: readonly Tally[] } & Pick<Props, 'onPick'>) {
  if (tallies.length === 0) return <span className="muted">Not in the log</span>;
  return (
    <>
      {tallies.slice(0, MOST_IN_A_CELL).map(({ name, conflicts }) => (
        <button key={name} type="button" className="tally" onClick={() => onPick(conflicts[0]!)}>
          {name}
          {conflicts.length > 1 && <span className="muted"> ×{numeral(conflicts.length)}</span>}
        </button>
      ))}
      {tallies.length > MOST_IN_A_CELL && <span className="muted">and {tallies.length - MOST_IN_A_CELL} more</span>}
    </>
  );
}

/** Which objects conflict most, between whom and over what. Each entry leads to its first conflict on the timeline. */
export function ConflictSummary({ conflicts, requests, onPick }: Props) {
  const objects = useMemo(() => tally(conflicts, ({ object }) => [object]), [conflicts]);
  const [shown, setShown] = useState(FIRST_OBJECTS);
  return (
    <section className="card stack conflicts" aria-label="Summary">
      <h2 className="headline">
        {conflicts.length > 0 ? counted(conflicts.length, 'conflict') : 'No conflict'} in {counted(requests, 'request')}
      </h2>
      {objects.length > 0 && (
        <table>
          <thead>
            <tr>
              {['Object', 'Who wrote first, against whom', 'Over'].map((title) => (
                <th key={title} className="eyebrow" scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {objects.slice(0, shown).map((object) => (
              <tr key={object.name}>
                <th scope="row">
                  <Tallies tallies={[object]} onPick={onPick} />
                </th>
                <td>
                  <Tallies tallies={tally(object.conflicts, ({ parties }) => [parties])} onPick={onPick} />
                </td>
                <td>
                  <Tallies tallies={tally(object.conflicts, ({ fields }) => fields)} onPick={onPick} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {objects.length > shown && (
        <div className="row">
          <Button small onClick={() => setShown(shown + MOST_OBJECTS)}>
            Show {counted(Math.min(objects.length - shown, MOST_OBJECTS), 'more object')}
          </Button>
        </div>
      )}
    </section>
  );
}
