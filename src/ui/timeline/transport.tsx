import { Button, IconButton } from '../controls/button.tsx';
import { cursorAfter, type Cursor } from './cursor.ts';
import { firstWhere, type Mark } from './marks.ts';

interface Props {
  marks: readonly Mark[];
  playhead: number;
  onCursor: (cursor: Cursor) => void;
}

/** Rewinds and steps through the marks that are drawn. */
export function Transport({ marks, playhead, onCursor }: Props) {
  const made = firstWhere(marks, ({ move }) => move >= playhead);
  const seek = (count: number) => onCursor(cursorAfter((marks[Math.min(count, marks.length) - 1]?.move ?? -1) + 1));
  const position = `${made.toLocaleString('en')} of ${marks.length.toLocaleString('en')}`;
  return (
    <div className="transport">
      <IconButton icon="first" label="Rewind" onClick={() => seek(0)} />
      <IconButton icon="left" label="Step back" onClick={() => seek(made - 1)} />
      <Button
        small
        title={made < marks.length ? 'Make the next step' : 'Start again from the first step'}
        onClick={() => seek(made < marks.length ? made + 1 : 1)}
      >
        Step
      </Button>
      <IconButton icon="last" label="Go to the end" onClick={() => seek(marks.length)} />
      <input
        type="range"
        aria-label="Steps made"
        aria-valuetext={position}
        min={0}
        max={marks.length}
        value={made}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
      <span className="muted">{position}</span>
    </div>
  );
}
