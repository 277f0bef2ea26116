import type { meta } from '../generated/types.ts';
import { type FieldError, forbidden, invalid, invalidIf, required } from './errors.ts';
import { collect, each } from './lists.ts';
import { validateLabels } from './metadata.ts';
import { labelValue, qualifiedName } from '../../go/names.ts';

export interface SelectorOptions {
  /** Leaves the values in `matchExpressions` alone, for an object stored before they were checked. */
  readonly uncheckedValues?: boolean;
}

export function validateLabelSelector(
  selector: meta.LabelSelector | null | undefined,
  field: string,
  options: SelectorOptions = {},
): FieldError[] {
  return collect(
    validateLabels(selector?.matchLabels, `${field}.matchLabels`),
    each(selector?.matchExpressions, `${field}.matchExpressions`, (expression, at) =>
      validateExpression(expression, at, options),
    ),
  );
}

/** Whether a selector has a malformed value in `matchExpressions`. An object that has one stays updatable. */
export const hasMalformedValues = (selector: meta.LabelSelector | null | undefined) =>
  selector?.matchExpressions?.some(({ values }) => values?.some((value) => labelValue(value).length > 0)) ?? false;

function validateExpression(
  { key, operator, values = [] }: meta.LabelSelectorRequirement,
  field: string,
  { uncheckedValues }: SelectorOptions,
): FieldError[] {
  const errors: FieldError[] = [];
  if (operator === 'In' || operator === 'NotIn') {
    if (values.length === 0)
      errors.push(required(`${field}.values`, "must be specified when `operator` is 'In' or 'NotIn'"));
  } else if (operator === 'Exists' || operator === 'DoesNotExist') {
    if (values.length > 0) {
      errors.push(forbidden(`${field}.values`, "may not be specified when `operator` is 'Exists' or 'DoesNotExist'"));
    }
  } else {
    errors.push(invalid(`${field}.operator`, operator, 'not a valid selector operator'));
  }
  errors.push(...invalidIf(`${field}.key`, key, qualifiedName(key)));
  if (uncheckedValues) return errors;
  return [...errors, ...each(values, `${field}.values`, (value, at) => invalidIf(at, value, labelValue(value)))];
}

type AskedSelector = { rawSelector?: string; requirements?: meta.LabelSelectorRequirement[] };

/** A selector in an access review. It may come from a newer release, so an operator that is not known passes. */
export function validateAskedSelector(selector: AskedSelector | undefined, field: string): FieldError[] {
  if (!selector) return [];
  const { rawSelector, requirements } = selector;
  const isOfLabels = field.endsWith('labelSelector');
  function validateRequirement(requirement: meta.LabelSelectorRequirement, at: string): FieldError[] {
    // A field's name and values are not held to the rules for labels.
    const checked = isOfLabels ? requirement : { ...requirement, key: 'field' };
    const errors = validateExpression(checked, at, { uncheckedValues: !isOfLabels });
    const lacksKey = !isOfLabels && !requirement.key && required(`${at}.key`, 'must be specified');
    return collect(
      lacksKey,
      errors.filter((error) => error.field !== `${at}.operator`),
    );
  }
  return collect(
    rawSelector &&
      requirements &&
      invalid(`${field}.rawSelector`, rawSelector, 'may not specified at the same time as requirements'),
    !rawSelector &&
      !requirements &&
      required(`${field}.requirements`, `when ${field} is specified, requirements or rawSelector is required`),
    each(requirements, `${field}.requirements`, validateRequirement),
  );
}
