import { type ReactNode, useMemo, useState } from 'react';
import { type Recording, traceRecording } from '../../trace/recording.ts';
import type { Trace } from '../../trace/trace.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { type Cursor, cursorAfter, openingCursor } from '../timeline/cursor.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { SaveStretch } from './save-stretch.tsx';
import './recording.css';

interface Props {
  recording: Recording;
  /** Of a scenario that is saved from it. */
  title: string;
  empty: ReactNode;
  status?: ReactNode;
  /** For a recording that grows. The newest request is then selected, until the person picks something. */
  onPick?: () => void;
}

export function RecordingView({ recording, title, empty, status, onPick }: Props) {
  const trace = useMemo(() => traceRecording(recording), [recording]);
  const [picked, setPicked] = useState<{ trace: Trace; cursor: Cursor }>();
  const opening = onPick ? cursorAfter(trace.moves.length) : openingCursor(trace);
  const cursor = picked?.trace === trace ? picked.cursor : opening;
  function onCursor(next: Cursor) {
    onPick?.();
    setPicked({ trace, cursor: next });
  }
  return (
    <>
      <Timeline {...{ trace, cursor, onCursor, empty, status }} />
      {trace.moves.length > 0 && (
        <div className="recording-panes">
          <Inspector {...{ trace, cursor, onCursor }} />
          <SaveStretch {...{ recording, title }} selected={cursor.selected} onFocus={onPick} />
        </div>
      )}
    </>
  );
}
