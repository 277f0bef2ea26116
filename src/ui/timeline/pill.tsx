import type { ComponentProps } from 'react';
import { describeMove } from '../../trace/explain/timeline-text.ts';
import { senderOf } from '../../trace/inspect.ts';
import type { Tone } from '../theme/colours.ts';
import { type Frame, middleOf } from './frame.ts';
import { verbLabel } from './labels.ts';
import { CHARACTER_WIDTH, type Mark } from './marks.ts';
import { laneKey, THIN_LANE } from './rows.ts';

interface Props extends ComponentProps<'div'> {
  frame: Frame;
  mark: Mark;
  /** How far it has been dragged. */
  offset?: number;
}

/** Where no word fits, so that a result is never told by colour alone. */
const SIGNS: Partial<Record<Tone, string>> = { good: '+', warn: '!', bad: '×' };

/** A mark. Past the playhead it keeps its result to itself, and zoomed out it says as much as fits. */
export function Pill({ frame, mark, offset, ...rest }: Props) {
  const lane = frame.row(laneKey(mark.lane));
  if (!lane) return null;
  const width = frame.widthOf(mark);
  const fits = (text: string) => text.length * CHARACTER_WIDTH + 4 <= width;
  const ahead = mark.move >= frame.playhead;
  const title = ahead && mark.request && mark.detail ? verbLabel(mark.request) : mark.title;
  const words = title.split(' ');
  const [first = '', second = ''] = fits(title) ? [title, ahead ? '' : mark.detail] : words;
  const worded = fits(first) && lane.height > THIN_LANE;
  return (
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An <option> cannot be placed on a timeline.
      role="option"
      aria-selected={false}
      aria-label={ahead ? `${mark.lane}: ${title}, not yet made` : describeMove(frame.trace, mark.move)}
      className={`pill ${mark.role}${mark.isQuiet ? ' tick' : mark.detail ? '' : ' brief'}`}
      title={mark.isQuiet && mark.request ? `${senderOf(mark.request)}: ${title} ${mark.request.label}` : undefined}
      data-tone={ahead ? undefined : mark.isQuiet ? 'plain' : mark.tone}
      data-dragged={offset === undefined ? undefined : ''}
      style={{ left: mark.x * frame.scale - width / 2 + (offset ?? 0), top: middleOf(lane), width }}
      {...rest}
    >
      {!mark.isQuiet && <b>{worded ? first : !ahead && SIGNS[mark.tone]}</b>}
      {worded && second && fits(second) && <span>{second}</span>}
    </div>
  );
}
