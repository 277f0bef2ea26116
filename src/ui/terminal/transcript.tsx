import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';
import { commandAt, requestsOf, type TracedCommand } from '../../trace/commands.ts';
import type { Trace } from '../../trace/trace.ts';
import { IconButton } from '../controls/button.tsx';
import { Prose } from '../controls/prose.tsx';
import { laneColour } from '../theme/colours.ts';
import { selecting, type Viewed } from '../timeline/cursor.ts';
import { isOpenOn, removeCommand } from './actions.ts';
import { useTerminal } from './state.ts';

export const laneStyle = ({ lanes }: Trace, client: string) =>
  ({ '--lane': laneColour(lanes.findIndex(({ name }) => name === client)) }) as CSSProperties;

function Output({ command, playhead }: { command: TracedCommand; playhead: number }) {
  const isEditing = useTerminal(({ editors }) => isOpenOn(editors.get(command.client), command));
  if (isEditing) return <p className="muted">The editor is open…</p>;
  const printed = command.printed.filter(({ move }) => move < playhead);
  const hasEnded = command.exitCode !== undefined && command.last < playhead;
  return (
    <>
      {printed.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A wide table must scroll from the keyboard.
        <pre tabIndex={0}>
          {printed.map(({ stream, text }, index) => (
            <span key={index} data-stream={stream} data-failed={command.exitCode ? '' : undefined}>
              {text}
            </span>
          ))}
        </pre>
      )}
      {!hasEnded && command.first < playhead && <p className="muted">Still running…</p>}
    </>
  );
}

/** Every client's commands in the order in which they started, with what they had printed at the playhead. */
export function Transcript({ trace, cursor, onCursor, children }: Viewed & { children: ReactNode }) {
  const asides = useTerminal((terminal) => terminal.asides);
  const commands = trace.commands ?? [];
  const log = useRef<HTMLDivElement>(null);
  const selectedMove = trace.moves[cursor.selected ?? -1];
  const selected = selectedMove && commandAt(commands, selectedMove.lane, cursor.selected ?? -1);
  useEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [commands.length, asides]);
  const show = (command: TracedCommand) =>
    onCursor(selecting(cursor, requestsOf(trace, command).at(-1)?.moves.at(-1) ?? command.last));
  return (
    <div ref={log} className="terminal-log" role="log" aria-label="Commands and their output">
      {commands.length + asides.length === 0 && children}
      {commands.map((command, index) => (
        <div
          key={index}
          className="terminal-entry"
          style={laneStyle(trace, command.client)}
          data-selected={command === selected ? '' : undefined}
        >
          <div className="terminal-line">
            <button type="button" title="Show it on the timeline" onClick={() => show(command)}>
              <b>{command.client} $</b> kubectl {command.line}
            </button>
            <IconButton icon="trash" label={`Remove kubectl ${command.line}`} onClick={() => removeCommand(command)} />
          </div>
          <Output command={command} playhead={cursor.playhead} />
        </div>
      ))}
      {asides.map(({ client, line, text, failed }, index) => (
        <div key={index} className="terminal-entry" style={laneStyle(trace, client)}>
          {line && (
            <p>
              <b>{client} $</b> {line}
            </p>
          )}
          <p className="terminal-aside" data-failed={failed ? '' : undefined}>
            <Prose>{text}</Prose>
          </p>
        </div>
      ))}
    </div>
  );
}
