// The syntax of a CronJob's schedule. Nothing here runs on a schedule, so only the complaints matter.
import { quote } from '../../../../go/print.ts';

const FIELDS = [
  { low: 0, high: 59, names: [] },
  { low: 0, high: 23, names: [] },
  { low: 1, high: 31, names: [] },
  { low: 1, high: 12, names: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'] },
  { low: 0, high: 6, names: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] },
];
const DESCRIPTORS = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/;
const DURATION = /^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h))+)$/;

function parseNumber(text: string): number | string {
  if (!/^[-+]?\d+$/.test(text))
    return `failed to parse int from ${text}: strconv.Atoi: parsing ${quote(text)}: invalid syntax`;
  return Number(text) < 0 ? `negative number (${Number(text)}) not allowed: ${text}` : Number(text);
}

function rangeComplaint(
  text: string,
  { low, high, names }: { low: number; high: number; names: string[] },
): string | undefined {
  const [range = '', stepText, ...moreSteps] = text.split('/');
  const [from = '', to, ...moreBounds] = range.split('-');
  const parse = (bound: string) =>
    names.includes(bound.toLowerCase()) ? low + names.indexOf(bound.toLowerCase()) : parseNumber(bound);
  const isAny = from === '*' || from === '?';
  const start = isAny ? low : parse(from);
  if (typeof start === 'string') return start;
  if (!isAny && moreBounds.length > 0) return `too many hyphens: ${text}`;
  const end = !isAny && to !== undefined ? parse(to) : isAny || stepText !== undefined ? high : start;
  if (typeof end === 'string') return end;
  if (moreSteps.length > 0) return `too many slashes: ${text}`;
  const step = parseNumber(stepText ?? '1');
  if (typeof step === 'string') return step;
  if (start < low) return `beginning of range (${start}) below minimum (${low}): ${text}`;
  if (end > high) return `end of range (${end}) above maximum (${high}): ${text}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${text}`;
  return step === 0 ? `step of range should be a positive number: ${text}` : undefined;
}

function durationComplaint(text: string): string | undefined {
  if (DURATION.test(text)) return undefined;
  const unit = /^[-+]?(?:[\d.]+(?:ns|us|µs|ms|s|m|h)(?=[\d.]))*[\d.]+([^\d.]*)/.exec(text)?.[1];
  const fault = unit === undefined ? 'invalid' : unit ? `unknown unit ${quote(unit)} in` : 'missing unit in';
  return `failed to parse duration @every ${text}: time: ${fault} duration ${quote(text)}`;
}

export function scheduleComplaint(schedule: string): string | undefined {
  const [prefix = '', zone] = /^(?:CRON_)?TZ=(\S*) +/.exec(schedule) ?? [];
  if (zone && zone !== 'Local' && !isKnownZone(zone)) return `provided bad location ${zone}: unknown time zone ${zone}`;
  const text = schedule.slice(prefix.length);
  if (text.startsWith('@every ')) return durationComplaint(text.slice('@every '.length));
  if (text.startsWith('@')) return DESCRIPTORS.test(text) ? undefined : `unrecognized descriptor: ${text}`;
  const parts = text.split(/\s+/).filter(Boolean);
  if (parts.length !== FIELDS.length) return `expected exactly 5 fields, found ${parts.length}: [${parts.join(' ')}]`;
  return FIELDS.flatMap((field, index) =>
    parts[index]
      ?.split(',')
      .filter(Boolean)
      .map((range) => rangeComplaint(range, field)),
  ).find(Boolean);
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
