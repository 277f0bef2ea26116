// A length of time as kubectl words it, such as `5m30s`.
const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 365 * 86_400 };
type Unit = keyof typeof SECONDS;

/** Up to each age, the unit that is shown, and the finer one that may follow it. */
const AGES: readonly [below: number, unit: Unit, finer?: Unit][] = [
  [2 * SECONDS.m, 's'],
  [10 * SECONDS.m, 'm', 's'],
  [3 * SECONDS.h, 'm'],
  [8 * SECONDS.h, 'h', 'm'],
  [2 * SECONDS.d, 'h'],
  [8 * SECONDS.d, 'd', 'h'],
  [2 * SECONDS.y, 'd'],
  [8 * SECONDS.y, 'y', 'd'],
];

export function humanDuration(seconds: number): string {
  const [, unit, finer] = AGES.find(([below]) => seconds < below) ?? [Infinity, 'y'];
  const rest = finer ? Math.floor((seconds % SECONDS[unit]) / SECONDS[finer]) : 0;
  return `${Math.floor(seconds / SECONDS[unit])}${unit}${rest ? `${rest}${finer}` : ''}`;
}
