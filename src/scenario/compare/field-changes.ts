import { itemsByStep, stepLabel } from '../../apiserver/ownership/steps.ts';
import { childSchema, DEDUCED, type Schema } from '../../apiserver/schema/schema.ts';
import { equal, isObject, type Json, own } from '../../json/json.ts';

/** A field that was added (no `before`), removed (no `after`) or changed. */
export interface FieldChange {
  /** Such as `spec.containers[name="web"].image`. */
  readonly path: string;
  readonly before?: Json;
  readonly after?: Json;
}

/** The differences between two values. List items are told apart by their keys, where the schema gives them any. */
export function fieldChanges(
  before: Json | undefined,
  after: Json | undefined,
  schema: Schema,
  path = '',
): FieldChange[] {
  if (equal(before, after)) return [];
  if (isObject(before) && isObject(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      fieldChanges(
        own(before, key),
        own(after, key),
        childSchema(schema, key) ?? DEDUCED,
        path ? `${path}.${key}` : key,
      ),
    );
  }
  if (Array.isArray(before) && Array.isArray(after) && schema.type === 'list' && schema.listType === 'map') {
    const [old, now] = [itemsByStep(schema, before), itemsByStep(schema, after)];
    const alone = (items?: Json[]) => (items?.length === 1 ? items[0] : items);
    const changes = [...new Set([...old.keys(), ...now.keys()])].flatMap((step) =>
      fieldChanges(alone(old.get(step)), alone(now.get(step)), schema.items, path + stepLabel(step)),
    );
    if (changes.length > 0) return changes;
  }
  return [{ path, before, after }];
}
