// The timeline as a picture that needs no style sheet, font file or script.
import { counted, shorten } from '../../text/wording.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Tone } from '../theme/colours.ts';
import { summarise } from '../timeline/field-summary.ts';
import { middleOf } from '../timeline/frame.ts';
import { CHARACTER_WIDTH, type Mark, placeMarks } from '../timeline/marks.ts';
import { bandOf, laneKey, objectKey, type Row, stackRows } from '../timeline/rows.ts';

const TONES: Record<Tone, readonly [ink: string, tint: string]> = {
  plain: ['#586379', '#ffffff'],
  accent: ['#1f52cf', '#e7eefc'],
  good: ['#0a7040', '#e4f7ec'],
  warn: ['#9a4a00', '#fff4e0'],
  bad: ['#bd2018', '#fdebe9'],
};
const [INK, MUTED, RULE, BAND] = ['#171e2c', '#586379', '#e0e4ec', '#eff1f5'];
const [MARGIN, HEADING, STRETCH] = [16, 36, 1.25];

/** XML cannot hold control characters, even escaped. */
const escape = (value: string | number) =>
  String(value)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function element(name: string, attributes: Record<string, string | number>, content = ''): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escape(value)}"`);
  return `<${name}${written.join('')}>${content}</${name}>`;
}

const text = (x: number, y: number, words: string, more = {}) => element('text', { x, y, ...more }, escape(words));

function nameOf(row: Row): string {
  if (row.kind === 'lane') return row.lane.name;
  if (row.kind === 'commands') return '  $ kubectl';
  if (row.kind === 'cache') return `  sees ${row.stream}`;
  if (row.kind === 'others') return counted(row.count, 'other object');
  return row.kind === 'lock' ? 'write lock' : row.object.label;
}

function bandsOf(row: Row): { from: number; to: number; lines: string[] }[] {
  if (row.kind === 'lane' || row.kind === 'others') return [];
  if (row.kind === 'commands') return row.spans.map(({ from, to, command }) => ({ from, to, lines: [command.line] }));
  if (row.kind === 'lock') return row.spans.map((span) => ({ ...span, lines: [span.holder] }));
  if (row.kind === 'cache')
    return row.spans.map((span) => ({ ...span, lines: [span.behind ? `${span.behind} behind` : 'current'] }));
  return row.spans.flatMap(({ from, to, object, writer }, index) => {
    const version = `rv ${object?.metadata.resourceVersion}${writer ? ` by ${writer}` : ''}`;
    return object ? { from, to, lines: [version, summarise(row.spans, index)] } : [];
  });
}

export function timelineSvg(trace: Trace, title: string): string {
  const steps = trace.order.some((entry) => entry.endsWith(':read'));
  const placed = placeMarks(trace, { steps, filter: '' });
  const { rows, byKey, height } = stackRows(trace, placed);
  const gutter = Math.max(0, ...rows.map((row) => nameOf(row).length)) * CHARACTER_WIDTH + 2 * MARGIN;
  const right = Math.max(gutter + placed.width * STRETCH + 60, title.length * 9 + MARGIN);
  const xOf = (move: number) => (move < 0 ? gutter : Math.min(gutter + (placed.xs[move] ?? Infinity) * STRETCH, right));

  function drawRow(row: Row): string[] {
    const band = bandOf(row);
    const y = band.top + band.height / 2;
    const bands = bandsOf(row).flatMap(({ from, to, lines }) => {
      const width = Math.max(xOf(to) - xOf(from) - 2, row.kind === 'lock' ? 64 : 1);
      const x = xOf(from) - (row.kind === 'lock' && xOf(from) === xOf(to) ? 32 : 0);
      const room = Math.max(Math.floor((width - 10) / CHARACTER_WIDTH), 0);
      return [
        element('rect', { x, y: band.top, width, height: band.height, rx: 6, fill: BAND }),
        ...lines.map((line, at) =>
          text(x + 7, y + 4 + 16 * at - 8 * (lines.length - 1), room > 0 ? shorten(line, room) : ''),
        ),
      ];
    });
    const rule = row.kind === 'lane' ? [element('path', { d: `M${gutter} ${y}H${right}`, stroke: RULE })] : [];
    return [text(MARGIN, y + 4, nameOf(row), { fill: row.kind === 'lane' ? INK : MUTED }), ...rule, ...bands];
  }

  function drawArrow({ move, lane, request, tone, role, isQuiet }: Mark): string[] {
    const [from, to] = [byKey.get(laneKey(lane)), byKey.get(objectKey(request?.object ?? ''))];
    if (!from || !to || isQuiet || role === 'event' || request?.cached) return [];
    const stores = !!trace.moves[move]?.changes.length;
    const end = stores ? 'l-4 -7m4 7l4 -7' : tone === 'bad' ? 'm-4 -8l8 8m0 -8l-8 8' : '';
    const d = `M${xOf(move)} ${middleOf(from)}V${bandOf(to).top}${end}`;
    return [element('path', { d, fill: 'none', stroke: TONES[tone][0], 'stroke-dasharray': end ? 'none' : '3 3' })];
  }

  function drawPill({ move, lane, width, title: head, detail, tone, isQuiet }: Mark): string[] {
    const row = byKey.get(laneKey(lane));
    if (!row) return [];
    const [x, y, [stroke, fill]] = [xOf(move), middleOf(row), TONES[tone]];
    if (isQuiet) return [element('rect', { x: x - width / 2, y: y - 10, width, height: 20, rx: 3, fill: RULE })];
    return [
      element('rect', { x: x - width / 2, y: y - 18, width, height: 36, rx: 8, fill, stroke }),
      text(x, detail ? y - 3 : y + 4, head, { 'text-anchor': 'middle', 'font-weight': 700 }),
      text(x, y + 12, detail, { 'text-anchor': 'middle', fill: stroke }),
    ];
  }

  const drawing = [...placed.marks.flatMap(drawArrow), ...rows.flatMap(drawRow), ...placed.marks.flatMap(drawPill)];
  const size = { width: Math.ceil(right + MARGIN), height: height + HEADING + MARGIN };
  return element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      ...size,
      viewBox: `0 0 ${size.width} ${size.height}`,
      role: 'img',
      fill: INK,
    },
    [
      element('title', {}, escape(title)),
      element('rect', { ...size, rx: 12, fill: '#ffffff' }),
      text(MARGIN, 26, title, { 'font-family': 'system-ui, sans-serif', 'font-size': 15, 'font-weight': 700 }),
      element(
        'g',
        { transform: `translate(0 ${HEADING})`, 'font-family': 'ui-monospace, Menlo, monospace', 'font-size': 11.5 },
        drawing.join('\n'),
      ),
    ].join('\n'),
  );
}
