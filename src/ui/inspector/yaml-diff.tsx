import { useMemo, useState } from 'react';
import type { Json } from '../../json/json.ts';
import { Button } from '../controls/button.tsx';
import { changesInPlace, diffRows } from './diff-rows.ts';
import { toYaml } from '../editor/object-yaml.ts';
import './yaml-diff.css';

export interface Side {
  title: string;
  /** Undefined where there is no object. */
  value: Json | undefined;
}

const linesOf = (value: Json | undefined) => (value === undefined ? [] : toYaml(value).split('\n'));

function Cell({ line, Change }: { line: string | undefined; Change: 'del' | 'ins' | undefined }) {
  return (
    <td className={line === undefined ? 'gap' : Change}>
      {Change && line !== undefined ? <Change>{line}</Change> : line}
    </td>
  );
}

export function YamlDiff({ left, right }: { left: Side; right: Side }) {
  const [whole, setWhole] = useState(false);
  const rows = useMemo(() => diffRows(linesOf(left.value), linesOf(right.value)), [left.value, right.value]);
  const changes = changesInPlace(rows);
  const foldable = changes.length > 0 && changes.length < rows.length;
  return (
    <div className="yaml-diff">
      <table>
        <thead>
          <tr>
            {[left, right].map(({ title, value }, index) => (
              <th key={index} className="eyebrow" scope="col">
                {title}
                {value === undefined && ': nothing'}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(foldable && !whole ? changes : rows).map((row, index) => (
            <tr key={index}>
              <Cell line={row.left} Change={row.changed ? 'del' : undefined} />
              <Cell line={row.right} Change={row.changed ? 'ins' : undefined} />
            </tr>
          ))}
        </tbody>
      </table>
      {foldable && (
        <Button variant="link" onClick={() => setWhole(!whole)}>
          {whole ? 'Show only what differs' : 'Show the whole object'}
        </Button>
      )}
    </div>
  );
}
