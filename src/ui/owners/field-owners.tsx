import { type CSSProperties, useEffect, useMemo, useRef, useState } from 'react';
import type { KubeObject, OwnedPath } from '../../apiserver/index.ts';
import type { Explanation } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Icon } from '../controls/icon.tsx';
import { laneColour } from '../theme/colours.ts';
import { type OwnedLine, ownedLines } from './owned-lines.ts';
import './field-owners.css';

interface Props {
  object: KubeObject;
  /** The timeline's lanes, so that a manager has its client's colour. */
  lanes: readonly string[];
  /** The fields that a refused apply ran into. */
  conflicts?: Explanation['fields'];
}

const wayOf = ({ operation, subresource }: OwnedPath) => [operation, subresource].filter(Boolean).join(' of ');

const managersOf = (owners: readonly OwnedPath[]) => [...new Set(owners.map(({ manager }) => manager))];

/** One stripe for each owner. */
function stripes(colours: string[]): CSSProperties {
  const bands = colours.map(
    (colour, index) => `${colour} ${index * 4}px ${index * 4 + 3}px, transparent 0 ${index * 4 + 4}px`,
  );
  return { '--owner': colours[0], backgroundImage: `linear-gradient(to right, ${bands.join()})` } as CSSProperties;
}

export function FieldOwners({ object, lanes, conflicts = [] }: Props) {
  const lines = useMemo(() => ownedLines(object), [object]);
  const [chosen, choose] = useState<string>();
  const table = useRef<HTMLTableElement>(null);
  const owners = lines.flatMap((line) => line.owners);
  const managers = managersOf(owners).sort();
  const outsiders = managers.filter((manager) => !lanes.includes(manager));
  const colourOf = (manager: string) => laneColour([...lanes, ...outsiders].indexOf(manager));
  const only = managers.find((manager) => manager === chosen);

  const conflictAt = (line: OwnedLine) =>
    line.continues
      ? []
      : conflicts.filter(({ path }) => line.owners.some(({ label }) => label === path || label === `.${path}`));
  const conflictKey = conflicts.map(({ path }) => path).join();
  useEffect(() => {
    if (conflictKey) table.current?.querySelector('.conflict')?.scrollIntoView({ block: 'nearest' });
  }, [conflictKey]);

  if (managers.length === 0) return <p className="muted">No manager owns a field of this object.</p>;
  return (
    <div className="stack">
      <fieldset className="row" aria-label="Show only one manager's fields">
        {managers.map((manager) => (
          <Button
            key={manager}
            small
            aria-pressed={manager === only}
            onClick={() => choose(manager === only ? undefined : manager)}
          >
            <span className="dot" style={{ color: colourOf(manager) }} />
            <b>{manager}</b>{' '}
            <span className="muted">
              {[...new Set(owners.filter((owner) => owner.manager === manager).map(wayOf))].join(', ')}
            </span>
          </Button>
        ))}
      </fieldset>
      <table ref={table} className="field-owners">
        <thead className="visually-hidden">
          <tr>
            <th scope="col">Field</th>
            <th scope="col">Managers</th>
          </tr>
        </thead>
        <tbody>
          {lines.map((line, index) => {
            const names = managersOf(line.owners).filter((manager) => !only || manager === only);
            const refused = conflictAt(line);
            return (
              <tr
                key={index}
                className={refused.length > 0 ? 'conflict' : names.length > 0 ? 'owned' : undefined}
                style={names.length > 0 ? stripes(names.map(colourOf)) : undefined}
              >
                <td>
                  <code>{line.text}</code>
                  {refused.map(({ message }) => (
                    <p key={message}>
                      <Icon name="cross" /> Apply refused: {message}
                    </p>
                  ))}
                </td>
                <td>
                  {!line.continues &&
                    names.map((manager) => (
                      <span key={manager} style={{ color: colourOf(manager) }}>
                        {' '}
                        {manager}
                      </span>
                    ))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
