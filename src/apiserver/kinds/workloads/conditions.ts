// Conditions of the standard `metav1.Condition` shape.
import type { meta } from '../../generated/types.ts';
import { duplicate, type FieldError, invalid, oneOf, required } from '../../validation/errors.ts';
import { collect, each, optionalName, repeats } from '../../validation/lists.ts';
import { patternRule, qualifiedName } from '../../../go/names.ts';

const reasonSyntax = patternRule(
  '[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?',
  "a condition reason must start with alphabetic character, optionally followed by a string of alphanumeric characters or '_,:', and must end with an alphanumeric character or '_'",
  'my_name',
  'MY_NAME',
  'MyName',
  'ReasonA,ReasonB',
  'ReasonA:ReasonB',
);

export function validateConditions(conditions: meta.Condition[] | undefined, field: string): FieldError[] {
  const isRepeat = repeats();
  return each(conditions, field, ({ type, status, observedGeneration = 0, lastTransitionTime, reason }, at) =>
    collect(
      isRepeat(type) && duplicate(`${at}.type`, type),
      optionalName(`${at}.type`, type, qualifiedName),
      oneOf(`${at}.status`, status, ['False', 'True', 'Unknown']),
      observedGeneration < 0 &&
        invalid(`${at}.observedGeneration`, observedGeneration, 'must be greater than or equal to zero'),
      !lastTransitionTime && required(`${at}.lastTransitionTime`),
      reason ? optionalName(`${at}.reason`, reason, reasonSyntax) : required(`${at}.reason`),
    ),
  );
}
