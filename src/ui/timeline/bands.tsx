// What fills a row from left to right: an object's versions, the lock's holders, a cache's lag, a lane's leaks.
import { type CSSProperties, Fragment, type ReactNode } from 'react';
import { Icon } from '../controls/icon.tsx';
import { summarise } from './field-summary.ts';
import { type Frame, tailOf } from './frame.ts';
import { firstWhere } from './marks.ts';
import { bandOf, type Row } from './rows.ts';

/** A band begins a little before its move, so that the move's arrow lands on it. */
const LEAD = 12;
const PILL_REACH = 40;
const LOCK_REACH = 23;
const LEAST_TEXT_WIDTH = 28;
const LEAST_VERSION_WIDTH = 48;

interface BandProps {
  frame: Frame;
  row: Row;
  left: number;
  right: number;
  colour?: string;
  look?: string;
  text: () => ReactNode;
  title?: string;
}

function Band({ frame: { box }, row, colour, look, text, title, ...edges }: BandProps) {
  const left = Math.max(edges.left, box.left);
  const width = Math.min(edges.right, box.left + box.width) - left - 2;
  if (width <= 0) return null;
  const style = { left, width, ...bandOf(row), '--lane': colour } as CSSProperties;
  return (
    <div className={`band ${row.kind}`} data-look={look} style={style} title={title}>
      {width >= (row.kind === 'object' ? LEAST_VERSION_WIDTH : LEAST_TEXT_WIDTH) && <span>{text()}</span>}
    </div>
  );
}

function edges(frame: Frame, { from, to }: { from: number; to: number }) {
  const lead = LEAD * Math.min(frame.scale, 1);
  return { left: frame.xOf(from) - lead, right: to >= frame.playhead ? frame.width : frame.xOf(to) - lead };
}

function Versions({ frame, row }: { frame: Frame; row: Row & { kind: 'object' } }) {
  return frame.visible(row.spans).map((version) => {
    const { from, object, writer } = version;
    const text = () => {
      if (!object) return writer ? `deleted by ${writer}` : 'does not exist';
      const fields = summarise(
        row.spans,
        firstWhere(row.spans, (other) => other.from >= from),
      );
      return (
        <>
          <b>rv {object.metadata.resourceVersion}</b>
          {writer && ` by ${writer}`}
          <small>{fields || (writer && !version.previous ? 'created' : '')}</small>
        </>
      );
    };
    const colour = writer && frame.colourOf(writer);
    const look = object ? undefined : 'absent';
    return <Band key={from} {...{ frame, row, colour, look, text }} {...edges(frame, version)} />;
  });
}

function Holds({ frame, row }: { frame: Frame; row: Row & { kind: 'lock' } }) {
  return frame.visible(row.spans).map(({ from, to, holder, waiting }) => {
    const reach = LOCK_REACH * Math.min(frame.scale, 1.7);
    const queue = waiting.size > 0 ? ` · ${[...waiting].join(', ')} ${waiting.size > 1 ? 'wait' : 'waits'}` : '';
    const left = frame.xOf(from) - reach;
    const right = frame.xOf(Math.min(to, frame.playhead - 1)) + reach;
    const nameWidth = holder.length * 6;
    const hasRoom = right - left >= nameWidth + 10;
    const text = () => (
      <>
        {(!hasRoom || right - left > nameWidth + 28) && <Icon name="lock" />}
        {hasRoom && holder + queue}
      </>
    );
    const title = `${holder} holds the lock${queue}`;
    return <Band key={from} {...{ frame, row, left, right, text, title }} colour={frame.colourOf(holder)} />;
  });
}

/** A bracket under a command's requests, and its words. */
function Commands({ frame, row }: { frame: Frame; row: Row & { kind: 'commands' } }) {
  const reach = PILL_REACH * Math.min(frame.scale, 1);
  return frame.visible(row.spans).map(({ from, to, command: { line, last, exitCode } }) => {
    const [left, colour] = [frame.xOf(from) - reach, frame.colourOf(row.client)];
    const right = to === Infinity ? frame.width : frame.xOf(to) - reach - 4;
    const end = exitCode === undefined ? frame.width : frame.xOf(last) + reach;
    const look = exitCode && last < frame.playhead ? 'failed' : undefined;
    const text = () => `${look ? '✗ ' : ''}${line}`;
    return (
      <Fragment key={from}>
        <Band {...{ frame, row, left, colour }} right={Math.min(end, right)} look="bracket" text={() => ''} />
        <Band {...{ frame, row, left, right, colour, look, text }} title={`kubectl ${line}`} />
      </Fragment>
    );
  });
}

function Lags({ frame, row }: { frame: Frame; row: Row & { kind: 'cache' } }) {
  return frame.visible(row.spans).map((lag) => {
    const words = lag.behind ? `${lag.behind} behind` : 'up to date';
    const [look, title] = lag.behind ? ['behind', `${words}, at rv ${lag.revision}`] : [];
    return <Band key={lag.from} {...{ frame, row, look, title }} text={() => words} {...edges(frame, lag)} />;
  });
}

function Leaks({ frame, row }: { frame: Frame; row: Row & { kind: 'lane' } }) {
  const { leaks } = row;
  if (leaks.length === 0 || frame.playhead < frame.trace.moves.length) return null;
  const look = leaks.every(({ allowed }) => allowed) ? 'allowed' : 'leak';
  const title = leaks.map(({ message }) => message).join('\n');
  const text = () => (
    <>
      {look === 'leak' && <Icon name="warning" />}
      left running
      <small>{[...new Set(leaks.map(({ kind }) => kind))].join(', ')}</small>
    </>
  );
  return <Band {...{ frame, row, look, title, text }} left={frame.width - tailOf(frame.trace)} right={frame.width} />;
}

export function Bands({ frame, row }: { frame: Frame; row: Row }) {
  if (row.kind === 'object') return <Versions frame={frame} row={row} />;
  if (row.kind === 'others') {
    const text = () => 'Select a write in the controllers’ lane to see its object here';
    return <Band {...{ frame, row, text }} look="absent" left={0} right={frame.width} />;
  }
  if (row.kind === 'commands') return <Commands frame={frame} row={row} />;
  if (row.kind === 'lock') return <Holds frame={frame} row={row} />;
  return row.kind === 'cache' ? <Lags frame={frame} row={row} /> : <Leaks frame={frame} row={row} />;
}
