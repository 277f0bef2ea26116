// What evaluation costs, and where it is stopped.
import { rememberingObjects } from '../json/remember.ts';
import { costOfText } from '../text/limits.ts';
import { Optional } from './values.ts';

/** Adds up work, for one evaluation or for many. */
export interface Meter {
  spent: number;
}

/** The state of one evaluation. */
export interface Frame {
  readonly meter: Meter;
  /** The reading of the meter past which it stops. */
  readonly limit: number;
  /** Each variable's value, in the slot that checking gave it. Those from outside are fetched when first read. */
  readonly slots: unknown[];
  readonly inputs: Inputs;
}

/** What an expression can see from outside. A dialect's own functions get it as `this`. */
export interface Inputs {
  /** As expressions hold values; `undefined` for a variable that has none. */
  variable(name: string): unknown;
}

/** Unlike a failure, it cannot be outvoted by the other side of `||`. */
export class TooCostly extends Error {
  constructor() {
    super('operation cancelled: actual cost limit exceeded');
  }
}

export function spend(frame: Frame, cost: number): void {
  frame.meter.spent += cost;
  if (frame.meter.spent > frame.limit) throw new TooCostly();
}

function partsOf(value: object): unknown[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return [...value].flat();
  if (value instanceof Optional) return [value.value];
  return Object.getPrototypeOf(value) === Object.prototype ? Object.entries(value).flat() : [];
}

const weightOfParts = rememberingObjects((value: object): number =>
  partsOf(value).reduce<number>((sum, part) => sum + weightOf(part), 1),
);

/** What it costs to compare, copy or walk a value, or plain JSON. A part that appears twice counts twice. */
export function weightOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return 1 + costOfText(value);
  return typeof value === 'object' && value !== null ? weightOfParts(value) : 1;
}
