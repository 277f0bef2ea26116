// When a CronJob's schedule comes round.
import { parseSchedule, type Schedule } from '../../apiserver/kinds/workloads/batch/schedule.ts';
import { remembering } from '../../json/remember.ts';

const MINUTE = 60_000;
/** A schedule that does not come round in this time, such as 30 February, never does. */
const HORIZON = 5 * 366 * 24 * 60 * MINUTE;

type Calendar = Extract<Schedule, { minutes: unknown }>;

const offsetFormat = remembering(
  (timeZone: string) => new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }),
);

/** A date whose UTC fields are what a clock in the zone shows. */
function wallClock(time: number, zone: string): Date {
  const [, sign = '', hours = 0, minutes = 0] =
    (zone !== 'UTC' && /GMT([+-])(\d+):(\d+)/.exec(offsetFormat(zone).format(time))) || [];
  return new Date(time + Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE);
}

function firstAfter(calendar: Calendar, zone: string, after: number): number {
  const { minutes, hours, days, months, weekdays, needsBothDays } = calendar;
  for (let time = (Math.floor(after / MINUTE) + 1) * MINUTE; time < after + HORIZON;) {
    const clock = wallClock(time, zone);
    const [minute, hour] = [clock.getUTCMinutes(), clock.getUTCHours()];
    const dayTests = [days.has(clock.getUTCDate()), weekdays.has(clock.getUTCDay())];
    const isDay =
      months.has(clock.getUTCMonth() + 1) && (needsBothDays ? dayTests.every(Boolean) : dayTests.some(Boolean));
    // It stops short of midnight, since the day may be an hour shorter.
    if (!isDay) time += (60 * Math.max(0, 22 - hour) + 60 - minute) * MINUTE;
    else if (!hours.has(hour)) time += (60 - minute) * MINUTE;
    else if (!minutes.has(minute)) time += MINUTE;
    else return time;
  }
  return Infinity;
}

/** The last time after `since` that has come, if any has, and the next that is to come. The default zone is UTC. */
export function timesAround(
  text: string,
  timeZone: string | undefined,
  since: number,
  now: number,
): { last?: number; next: number } {
  const schedule = parseSchedule(text);
  if (typeof schedule === 'string') return { next: Infinity };
  if ('everyMs' in schedule) {
    const periods = Math.max(0, Math.floor((now - since) / schedule.everyMs));
    const last = since + periods * schedule.everyMs;
    return { last: periods > 0 ? last : undefined, next: last + schedule.everyMs };
  }
  const zone = timeZone ?? schedule.zone ?? 'UTC';
  const after = (time: number) => firstAfter(schedule, zone, time);
  // Looking back over ever longer stretches spares it a walk through every minute of a long gap.
  let from = now;
  for (let stretch = MINUTE; from > since && after(from) > now; stretch *= 4) from = Math.max(since, now - stretch);
  let last: number | undefined;
  let next = after(Math.max(from, since));
  for (; next <= now; next = after(next)) last = next;
  return { last, next };
}
