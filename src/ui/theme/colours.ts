/** What a colour means. An element takes one with `data-tone`. */
export type Tone = 'plain' | 'accent' | 'good' | 'warn' | 'bad';

const LANE_COLOURS = 6;

/** The colour of the nth client or field manager. */
export const laneColour = (index: number) => `var(--lane-${Math.max(index, 0) % LANE_COLOURS})`;
