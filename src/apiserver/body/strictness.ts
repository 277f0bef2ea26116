// What Go's decoder notices in a body although JavaScript's does not.
import type { Json } from '../../json/json.ts';
import { compareStrings, quote } from '../../go/print.ts';
import type { Resource } from '../resource.ts';
import { DecodeError } from '../schema/scalars.ts';
import type { ParsedJson } from './json-text.ts';

const FRACTION = 0.5;

/** Go refuses `1.0` for an integer as it refuses `0.5`, so a stand-in fraction finds the field and the wording. */
export function checkWholeNumbers(resource: Resource, floats: ParsedJson['floats']): void {
  for (const { path, literal } of floats) {
    try {
      resource.decode(
        path.reduceRight<Json>((child, step) => (typeof step === 'number' ? [child] : { [step]: child }), FRACTION),
      );
    } catch (error) {
      if (error instanceof DecodeError)
        error.message = error.message.replace(`number ${FRACTION}`, `number ${literal}`);
      throw error;
    }
  }
}

export const unknownField = (path: string) => `unknown field ${quote(path)}`;

export const duplicateFields = ({ keys }: Pick<ParsedJson, 'keys'>) =>
  keys.filter(({ repeated }) => repeated).map(({ path }) => `duplicate field ${quote(path)}`);

/** The unknown and the repeated fields, in the order in which the real server comes across them. */
export function strictComplaints(
  parsed: ParsedJson & { yamlDuplicates?: readonly string[] },
  unknown: readonly string[],
  custom: boolean,
): string[] {
  const { keys, yamlDuplicates } = parsed;
  if (yamlDuplicates) return [...yamlDuplicates, ...unknown.toSorted(compareStrings).map(unknownField)];
  if (custom || keys.length === 0) return [...duplicateFields(parsed), ...unknown.map(unknownField)];
  const dropped = new Set(unknown);
  return keys.flatMap((key) => (dropped.has(key.path) ? unknownField(key.path) : duplicateFields({ keys: [key] })));
}
