import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef } from 'react';
import { describeMove } from '../../trace/explain/timeline-text.ts';
import { selecting, type Viewed } from './cursor.ts';
import type { Mark } from './marks.ts';

interface Props extends Viewed {
  marks: readonly Mark[];
}

/** The timeline in words. */
export function MoveList({ trace, marks, cursor, onCursor }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- It concerns the React compiler, which is not in use.
  const list = useVirtualizer({
    count: marks.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 28,
    // A screen reader gets the whole of any ordinary run.
    overscan: 40,
  });
  return (
    <div ref={scroller} className="move-list">
      <ol aria-label="The run in words" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const mark = marks[index];
          if (!mark) return null;
          const ahead = mark.move >= cursor.playhead;
          return (
            <li key={index} ref={list.measureElement} data-index={index} style={{ top: start }}>
              <button
                type="button"
                aria-current={mark.move === cursor.selected}
                data-tone={ahead ? undefined : mark.tone}
                onClick={() => onCursor(selecting(cursor, mark.move))}
              >
                <span className="muted">{index + 1}</span>
                {ahead ? `${mark.lane}: not yet made` : describeMove(trace, mark.move)}
              </button>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
