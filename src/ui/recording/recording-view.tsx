import { type ReactNode, useMemo, useState } from 'react';
import { type Recording, traceRecording } from '../../trace/recording.ts';
import type { Exchange } from '../../trace/trace.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { type Cursor, cursorAfter, openingCursor } from '../timeline/cursor.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { LaneEditor } from './lane-editor.tsx';
import { SaveStretch } from './save-stretch.tsx';
import { useLanes } from './use-lanes.ts';
import './recording.css';

interface Props {
  recording: Recording;
  /** All the requests, if the recording is only some of them. */
  all?: readonly Exchange[];
  /** Of a scenario that is saved from it. */
  title: string;
  empty: ReactNode;
  status?: ReactNode;
  /** What the person should know about what is shown. */
  notes?: readonly string[];
  /** The request to select, in place of the one that most needs explaining. */
  opensOn?: number;
  /** For a recording that grows. The newest request is then selected, until the person picks something. */
  onPick?: () => void;
}

export function RecordingView({ recording: given, all, title, empty, status, notes = [], opensOn, onPick }: Props) {
  const lanes = useLanes(given, all);
  const { recording } = lanes;
  const trace = useMemo(() => traceRecording(recording), [recording]);
  const [picked, setPicked] = useState<{ of: Recording; cursor: Cursor }>();
  const opening = onPick ? cursorAfter(trace.moves.length) : openingCursor(trace);
  const cursor = picked?.of === given ? picked.cursor : { ...opening, selected: opensOn ?? opening.selected };
  function onCursor(next: Cursor) {
    onPick?.();
    setPicked({ of: given, cursor: next });
  }
  return (
    <>
      <Timeline {...{ trace, cursor, onCursor, empty, status }} />
      {notes.length > 0 && <p className="muted">{notes.join(' ')}</p>}
      {trace.moves.length > 0 && (
        <div className="recording-panes">
          <Inspector {...{ trace, cursor, onCursor }} />
          <div className="stack" onFocusCapture={onPick}>
            <SaveStretch {...{ recording, title }} selected={cursor.selected} />
            <LaneEditor {...{ lanes, trace }} selected={cursor.selected} />
          </div>
        </div>
      )}
    </>
  );
}
