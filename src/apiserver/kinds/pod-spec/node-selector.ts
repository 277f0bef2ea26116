import { dnsSubdomain, labelValue, qualifiedName } from '../../../go/names.ts';
import type { core } from '../../generated/types.ts';
import { type FieldError, forbidden, invalid, required } from '../../validation/errors.ts';
import { collect, each, optionalName } from '../../validation/lists.ts';
import type { SelectorOptions } from '../../validation/selector.ts';

function validateValueCount({ operator, values = [] }: core.NodeSelectorRequirement, field: string) {
  const at = `${field}.values`;
  switch (operator) {
    case 'In':
    case 'NotIn':
      return values.length === 0 && required(at, "must be specified when `operator` is 'In' or 'NotIn'");
    case 'Exists':
    case 'DoesNotExist':
      return values.length > 0 && forbidden(at, "may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
    case 'Gt':
    case 'Lt':
      return values.length !== 1 && required(at, "must be specified single value when `operator` is 'Lt' or 'Gt'");
    default:
      return invalid(`${field}.operator`, operator, 'not a valid selector operator');
  }
}

const validateFieldRequirement = ({ key, operator, values = [] }: core.NodeSelectorRequirement, field: string) =>
  collect(
    operator === 'In' || operator === 'NotIn'
      ? values.length !== 1 &&
          required(
            `${field}.values`,
            "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
          )
      : invalid(`${field}.operator`, operator, 'not a valid selector operator'),
    key === 'metadata.name'
      ? each(values, `${field}.values`, (name, at) => optionalName(at, name, dnsSubdomain))
      : invalid(`${field}.key`, key, 'not a valid field selector key'),
  );

export const validateNodeSelectorTerm = (
  term: core.NodeSelectorTerm,
  field: string,
  { uncheckedValues }: SelectorOptions,
) =>
  collect(
    each(term.matchExpressions, `${field}.matchExpressions`, (requirement, at) =>
      collect(
        validateValueCount(requirement, at),
        optionalName(`${at}.key`, requirement.key, qualifiedName),
        !uncheckedValues &&
          each(requirement.values, `${at}.values`, (value, item) => optionalName(item, value, labelValue)),
      ),
    ),
    each(term.matchFields, `${field}.matchFields`, validateFieldRequirement),
  );

export function validateNodeSelector(
  { nodeSelectorTerms: terms }: core.NodeSelector,
  field: string,
  options: SelectorOptions = {},
): FieldError[] {
  if (!terms?.length) return [required(`${field}.nodeSelectorTerms`, 'must have at least one node selector term')];
  return each(terms, `${field}.nodeSelectorTerms`, (term, at) => validateNodeSelectorTerm(term, at, options));
}
