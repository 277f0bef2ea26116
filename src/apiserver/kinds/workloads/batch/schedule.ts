// A CronJob's schedule: what it means, or the real server's complaint about it.
import { quote } from '../../../../go/print.ts';

const FIELDS = [
  { low: 0, high: 59, names: [] },
  { low: 0, high: 23, names: [] },
  { low: 1, high: 31, names: [] },
  { low: 1, high: 12, names: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'] },
  { low: 0, high: 6, names: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] },
];
const DESCRIPTORS = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
]);
const UNIT_SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 1e-3 };
const DURATION = /^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h))+)$/;

type Values = ReadonlySet<number>;

export type Schedule =
  | { readonly everyMs: number }
  | (Readonly<Record<'minutes' | 'hours' | 'days' | 'months' | 'weekdays', Values>> & {
      /** Where both the day of the month and the day of the week are restricted, either will do. */
      readonly needsBothDays: boolean;
      readonly zone: string | undefined;
    });

function parseNumber(text: string): number | string {
  if (!/^[-+]?\d+$/.test(text))
    return `failed to parse int from ${text}: strconv.Atoi: parsing ${quote(text)}: invalid syntax`;
  return Number(text) < 0 ? `negative number (${Number(text)}) not allowed: ${text}` : Number(text);
}

function parseRange(
  text: string,
  { low, high, names }: { low: number; high: number; names: string[] },
): number[] | string {
  const [range = '', stepText, ...moreSteps] = text.split('/');
  const [from = '', to, ...moreBounds] = range.split('-');
  const parse = (bound: string) =>
    names.includes(bound.toLowerCase()) ? low + names.indexOf(bound.toLowerCase()) : parseNumber(bound);
  const isAny = from === '*' || from === '?';
  const start = isAny ? low : parse(from);
  if (typeof start === 'string') return start;
  if (!isAny && moreBounds.length > 0) return `too many hyphens: ${text}`;
  const impliedEnd = isAny || stepText !== undefined ? high : start;
  const end = !isAny && to !== undefined ? parse(to) : impliedEnd;
  if (typeof end === 'string') return end;
  if (moreSteps.length > 0) return `too many slashes: ${text}`;
  const step = parseNumber(stepText ?? '1');
  if (typeof step === 'string') return step;
  if (start < low) return `beginning of range (${start}) below minimum (${low}): ${text}`;
  if (end > high) return `end of range (${end}) above maximum (${high}): ${text}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${text}`;
  if (step === 0) return `step of range should be a positive number: ${text}`;
  return Array.from({ length: Math.floor((end - start) / step) + 1 }, (_, index) => start + index * step);
}

/** A period is a whole number of seconds, and at least one. */
function parsePeriod(text: string): Schedule | string {
  if (DURATION.test(text)) {
    const parts = text.startsWith('-') ? [] : [...text.matchAll(/([\d.]+)([^\d.]+)/g)];
    const seconds = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_SECONDS[unit] ?? 0), 0);
    return { everyMs: Math.max(1, Math.floor(seconds)) * 1000 };
  }
  const unit = /^[-+]?(?:[\d.]+(?:ns|us|µs|ms|s|m|h)(?=[\d.]))*[\d.]+([^\d.]*)/.exec(text)?.[1];
  const fault = unit === undefined ? 'invalid' : unit ? `unknown unit ${quote(unit)} in` : 'missing unit in';
  return `failed to parse duration @every ${text}: time: ${fault} duration ${quote(text)}`;
}

export function parseSchedule(schedule: string): Schedule | string {
  const [prefix = '', zone] = /^(?:CRON_)?TZ=(\S*) +/.exec(schedule) ?? [];
  if (zone && zone !== 'Local' && !isKnownZone(zone)) return `provided bad location ${zone}: unknown time zone ${zone}`;
  const text = schedule.slice(prefix.length);
  if (text.startsWith('@every ')) return parsePeriod(text.slice('@every '.length));
  if (text.startsWith('@') && !DESCRIPTORS.has(text)) return `unrecognized descriptor: ${text}`;
  const parts = (DESCRIPTORS.get(text) ?? text).split(/\s+/).filter(Boolean);
  if (parts.length !== FIELDS.length) return `expected exactly 5 fields, found ${parts.length}: [${parts.join(' ')}]`;
  const rangesIn = (index: number) => parts[index]?.split(',').filter(Boolean) ?? [];
  const fields = FIELDS.map((field, index) =>
    rangesIn(index).flatMap<number | string>((range) => parseRange(range, field)),
  );
  const complaint = fields.flat().find((value) => typeof value === 'string');
  if (complaint) return complaint;
  const valuesIn = (index: number) => new Set(fields[index]?.map(Number));
  return {
    minutes: valuesIn(0),
    hours: valuesIn(1),
    days: valuesIn(2),
    months: valuesIn(3),
    weekdays: valuesIn(4),
    needsBothDays: [...rangesIn(2), ...rangesIn(4)].some((range) => /^[*?](\/1)?$/.test(range)),
    zone: zone && zone !== 'Local' ? zone : undefined,
  };
}

export function scheduleComplaint(schedule: string): string | undefined {
  const parsed = parseSchedule(schedule);
  return typeof parsed === 'string' ? parsed : undefined;
}

/** `Intl` also takes three-letter names that the time zone database does not have, such as `PST`. */
const SHORT_ZONES = /^(CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)$/;

function isKnownZone(timeZone: string): boolean {
  if (timeZone.length === 3) return SHORT_ZONES.test(timeZone);
  try {
    // `Intl` ignores case, where the real server looks for a file of that name.
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    return /^[A-Z]/.test(timeZone) && (known === timeZone || known.toLowerCase() !== timeZone.toLowerCase());
  } catch {
    return false;
  }
}

export function timeZoneComplaint(timeZone: string): string | undefined {
  if (!timeZone) return 'timeZone must be nil or non-empty string';
  if (timeZone.toLowerCase() === 'local')
    return 'timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones';
  return isKnownZone(timeZone) ? undefined : `unknown time zone ${timeZone}`;
}
