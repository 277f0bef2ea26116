// Timestamps, to the millisecond, and durations.
import { parseGoDuration, stringFormat } from '../../go/string-formats.ts';
import { remembering } from '../../json/remember.ts';
import { Duration, durationOf, Failure, printTime } from '../values.ts';
import { unconvertible } from './conversions.ts';
import type { Declaration } from './overload.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];
const NANOS_PER_MILLI = 1_000_000n;
/** The years 1 to 9999. */
const [EARLIEST, LATEST] = [-62_135_596_800_000, 253_402_300_799_999];

function timeAt(millis: number): Date {
  if (!(millis >= EARLIEST && millis <= LATEST)) throw new Failure('timestamp overflow');
  return new Date(millis);
}

function toTimestamp(text: string): Date {
  if (!stringFormat('date-time')?.(text)) throw unconvertible(text, 'google.protobuf.Timestamp');
  return new Date(text);
}

function toDuration(text: string): Duration {
  const nanos = parseGoDuration(text);
  if (nanos === undefined) throw unconvertible(text, 'google.protobuf.Duration');
  return durationOf(nanos);
}

const millisOf = ({ nanos }: Duration) => Math.floor(Number(nanos) / 1e6);
const later = (time: Date, span: Duration) => timeAt(time.getTime() + millisOf(span));

const formatIn = remembering((timeZone: string) => {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    throw new Failure(`unknown time zone ${timeZone}`);
  }
});

const OFFSET = /([+-]?)(\d\d?):(\d\d)(?::\d\d)?$/;

/** The time whose UTC fields are what a clock shows in a zone such as `Europe/Oslo` or `+01:00`. */
function inZone(time: Date, zone: string): Date {
  const [, sign, hours = 0, minutes = 0] = OFFSET.exec(zone) ?? OFFSET.exec(formatIn(zone).format(time)) ?? [];
  return new Date(time.getTime() + (sign === '-' ? -MINUTE : MINUTE) * (Number(hours) * 60 + Number(minutes)));
}

const CALENDAR: Record<string, (time: Date) => number> = {
  FullYear: (time) => time.getUTCFullYear(),
  Month: (time) => time.getUTCMonth(),
  Date: (time) => time.getUTCDate(),
  DayOfMonth: (time) => time.getUTCDate() - 1,
  DayOfWeek: (time) => time.getUTCDay(),
  DayOfYear: (time) => (time.getTime() - new Date(time).setUTCMonth(0, 1)) / DAY,
  Hours: (time) => time.getUTCHours(),
  Minutes: (time) => time.getUTCMinutes(),
  Seconds: (time) => time.getUTCSeconds(),
  Milliseconds: (time) => time.getUTCMilliseconds(),
};

const MILLIS_IN = { Hours: 3_600_000n, Minutes: 60_000n, Seconds: 1000n, Milliseconds: 1n };

export const times = (): Declaration[] => [
  ['timestamp(int): timestamp', (seconds: bigint) => timeAt(Number(seconds) * 1000)],
  ['timestamp(string): timestamp', toTimestamp],
  ['duration(string): duration', toDuration],
  ['int(timestamp): int', (time: Date) => BigInt(Math.floor(time.getTime() / 1000))],
  ['string(timestamp): string', printTime],
  ['string(duration): string', String],
  ['_+_(duration, duration): duration', (a: Duration, b: Duration) => new Duration(a.nanos + b.nanos)],
  ['_+_(duration, timestamp): timestamp', (span: Duration, time: Date) => later(time, span)],
  ['_+_(timestamp, duration): timestamp', later],
  ['_-_(duration, duration): duration', (a: Duration, b: Duration) => new Duration(a.nanos - b.nanos)],
  ['_-_(timestamp, duration): timestamp', (time: Date, span: Duration) => timeAt(time.getTime() - millisOf(span))],
  [
    '_-_(timestamp, timestamp): duration',
    (a: Date, b: Date) => new Duration(BigInt(a.getTime() - b.getTime()) * NANOS_PER_MILLI),
  ],
  ...Object.entries(MILLIS_IN).map(([part, millis]): Declaration => [
    `(duration) get${part}(): int`,
    ({ nanos }: Duration) => nanos / (millis * NANOS_PER_MILLI),
  ]),
  ...Object.entries(CALENDAR).flatMap(([part, read]): Declaration[] => [
    [`(timestamp) get${part}(): int`, (time: Date) => BigInt(read(time))],
    [`(timestamp) get${part}(string): int`, (time: Date, zone: string) => BigInt(read(inZone(time, zone)))],
  ]),
];
