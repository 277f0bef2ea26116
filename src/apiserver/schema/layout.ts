// A struct's fields, arranged for the decoder.
import { rememberingObjects } from '../../json/remember.ts';
import type { Schema, StructSchema } from './schema.ts';

export interface Slot {
  readonly index: number;
  readonly name: string;
  readonly schema: Schema;
  readonly type: Schema['type'];
  readonly pointer: boolean;
  /** Written even when nothing was sent. */
  readonly kept: boolean;
  /** The field that was last sent after this one. Most objects of a kind have the same keys, so it is a good guess. */
  next: Slot | undefined;
}

export interface Layout {
  readonly byName: ReadonlyMap<string, Slot>;
  /** In Go's order. */
  readonly kept: readonly Slot[];
  /** The field that was last sent first. */
  next: Slot | undefined;
}

/** Go's `omitempty` has no effect on a struct, and these are structs there. */
const STRUCT_TYPES = new Set(['struct', 'time', 'microTime', 'quantity', 'intOrString', 'any']);

export const layoutOf = rememberingObjects(({ fields }: StructSchema): Layout => {
  const slots = [...fields.values()].map(({ name, schema, pointer = false, omitZero, always }, index): Slot => {
    const kept = !omitZero && (always === true || (!pointer && STRUCT_TYPES.has(schema.type)));
    return { index, name, schema, type: schema.type, pointer, kept, next: undefined };
  });
  const byName = new Map(slots.map((slot) => [slot.name, slot]));
  return { byName, kept: slots.filter(({ kept }) => kept), next: undefined };
});

/** The field that a key names, where it follows another field or starts the object. */
export function slotAfter(previous: Slot | Layout, key: string, { byName }: Layout): Slot | undefined {
  const { next } = previous;
  return next !== undefined && next.name === key ? next : (previous.next = byName.get(key));
}
