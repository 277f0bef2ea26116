import { labelValue, qualifiedName } from '../../../go/names.ts';
import type { core } from '../../generated/types.ts';
import { type FieldError, invalid, optionalChoice, unsupported } from '../../validation/errors.ts';
import { collect, each, optionalName } from '../../validation/lists.ts';

function validateOperator({ operator = 'Equal', value = '' }: core.Toleration, field: string) {
  if (operator === 'Exists') return value && invalid(field, value, "value must be empty when `operator` is 'Exists'");
  if (operator !== 'Equal') return unsupported(field, operator, ['Equal', 'Exists']);
  const complaints = labelValue(value);
  return complaints.length > 0 && invalid(field, value, complaints.join(';'));
}

export const validateTolerations = (tolerations: core.Toleration[] | undefined, field: string): FieldError[] =>
  each(tolerations, field, (toleration, at) => {
    const { key, operator = '', effect, tolerationSeconds } = toleration;
    return collect(
      optionalName(`${at}.key`, key, qualifiedName),
      !key &&
        operator !== 'Exists' &&
        invalid(
          `${at}.operator`,
          operator,
          'operator must be Exists when `key` is empty, which means "match all values and all keys"',
        ),
      tolerationSeconds !== undefined &&
        effect !== 'NoExecute' &&
        invalid(`${at}.effect`, effect ?? '', "effect must be 'NoExecute' when `tolerationSeconds` is set"),
      validateOperator(toleration, `${at}.operator`),
      optionalChoice(`${at}.effect`, effect, ['NoSchedule', 'PreferNoSchedule', 'NoExecute']),
    );
  });
