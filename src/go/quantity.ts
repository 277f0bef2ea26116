// Resource quantities: `500m`, `1.5Gi`, `2e3`. Amounts are exact, in billionths, and are rounded away from zero.

export interface Quantity {
  readonly nanos: bigint;
  /** The family of suffixes it was written in, which it keeps. */
  readonly format: 'decimal' | 'binary' | 'exponent';
}

const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?([eEinumkKMGTP]*[-+]?\d*)$/;
export const NANOS_PER_UNIT = 10n ** 9n;
const LARGEST_BINARY = (2n ** 63n - 1n) * NANOS_PER_UNIT;
/** Keeps `1e999999999` from taking all memory. */
const MAX_DIGITS = 1000;

/** The quantity, or the real server's complaint about the text. */
export function parseQuantity(text: string): Quantity | string {
  const match = text === '' ? null : SYNTAX.exec(text);
  if (!match) return "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
  const [, sign, whole = '', fraction = '', suffix = ''] = match;
  const unit = parseSuffix(suffix);
  if (!unit || Math.abs(unit.tens) > MAX_DIGITS) return "unable to parse quantity's suffix";
  if (text.length > MAX_DIGITS) return 'unable to parse numeric part of quantity';
  const digits = BigInt(whole + fraction) << BigInt(unit.twos);
  const shift = unit.tens + 9 - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  let nanos = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  if (unit.format === 'binary' && nanos > LARGEST_BINARY) nanos = LARGEST_BINARY;
  return { nanos: sign === '-' ? -nanos : nanos, format: unit.format };
}

function parseSuffix(suffix: string): { format: Quantity['format']; tens: number; twos: number } | undefined {
  if (DECIMAL_SUFFIXES.includes(suffix))
    return { format: 'decimal', tens: DECIMAL_SUFFIXES.indexOf(suffix) * 3 - 9, twos: 0 };
  if (BINARY_SUFFIXES.includes(suffix))
    return { format: 'binary', tens: 0, twos: BINARY_SUFFIXES.indexOf(suffix) * 10 };
  return /^[eE][-+]?\d+$/.test(suffix) ? { format: 'exponent', tens: Number(suffix.slice(1)), twos: 0 } : undefined;
}

/** No fraction, and the largest suffix that loses nothing. */
export function formatQuantity({ nanos, format }: Quantity): string {
  if (nanos === 0n) return '0';
  const units = nanos / NANOS_PER_UNIT;
  if (format === 'binary' && nanos % NANOS_PER_UNIT === 0n && (units >= 1024n || units <= -1024n)) {
    const [number, steps] = reduce(units, 1024n);
    return `${number}${BINARY_SUFFIXES[steps] ?? ''}`;
  }
  const [number, steps] = reduce(nanos, 1000n);
  if (format !== 'exponent') return `${number}${DECIMAL_SUFFIXES[steps] ?? ''}`;
  return steps === 3 ? `${number}` : `${number}e${steps * 3 - 9}`;
}

function reduce(amount: bigint, base: bigint): [number: bigint, steps: number] {
  let [number, steps] = [amount, 0];
  for (; number % base === 0n; steps++) number /= base;
  return [number, steps];
}

/** The amount of a quantity that has already been decoded. */
export function nanosOf(text: string | undefined): bigint {
  const quantity = parseQuantity(text ?? '0');
  return typeof quantity === 'string' ? 0n : quantity.nanos;
}

/** Rounds up to thousandths, as the defaulting of a resource list does. */
export function roundUpToMilli(text: string): string {
  const quantity = parseQuantity(text);
  if (typeof quantity === 'string') return text;
  const [milli, { nanos }] = [10n ** 6n, quantity];
  if (nanos % milli === 0n) return text;
  return formatQuantity({ ...quantity, nanos: (nanos / milli + (nanos < 0n ? -1n : 1n)) * milli });
}
