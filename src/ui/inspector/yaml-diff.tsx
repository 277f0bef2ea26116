import './yaml-diff.css';
import { useMemo, useState } from 'react';
import { stringify } from 'yaml';
import type { Json } from '../../apiserver/index.ts';
import { Button } from '../controls/button.tsx';
import { diffRows, foldRows } from './diff-rows.ts';

export interface Side {
  title: string;
  /** Undefined where there is no object. */
  value: Json | undefined;
}

/** As kubectl prints it: lists are not indented, and a string such as "yes" is quoted. */
export const toYaml = (value: Json) =>
  stringify(value, { version: '1.1', indentSeq: false, lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();

const linesOf = (value: Json | undefined) => (value === undefined ? [] : toYaml(value).split('\n'));

function Cell({ line, Change }: { line: string | undefined; Change: 'del' | 'ins' | undefined }) {
  if (line === undefined) return <td className="gap" />;
  return <td className={Change}>{Change ? <Change>{line}</Change> : line}</td>;
}

export function YamlDiff({ left, right }: { left: Side; right: Side }) {
  const [unfolded, setUnfolded] = useState(false);
  const rows = useMemo(() => diffRows(linesOf(left.value), linesOf(right.value)), [left.value, right.value]);
  return (
    <table className="yaml-diff">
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
        {(unfolded ? rows : foldRows(rows)).map((row, index) => (
          <tr key={index}>
            {row.kind === 'fold' ? (
              <td colSpan={2} className="fold">
                <Button variant="link" onClick={() => setUnfolded(true)}>
                  {row.lines} equal lines
                </Button>
              </td>
            ) : (
              <>
                <Cell line={row.left} Change={row.kind === 'changed' ? 'del' : undefined} />
                <Cell line={row.right} Change={row.kind === 'changed' ? 'ins' : undefined} />
              </>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
