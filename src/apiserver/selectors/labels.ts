// Label selectors: the `labelSelector` query syntax, the structured form, and matching.
import { own } from '../../json/json.ts';
import type { meta } from '../generated/types.ts';
import { compareStrings } from '../../go/print.ts';
import { badRequest } from '../status.ts';
import { describeAll, type FieldError, invalid } from '../validation/errors.ts';
import { labelValue, qualifiedName } from '../../go/names.ts';

export interface Requirement {
  readonly key: string;
  readonly operator: '=' | '!=' | 'in' | 'notin' | 'exists' | '!' | '>' | '<';
  readonly values: readonly string[];
}

type Labels = Readonly<Record<string, string>> | undefined;

export function matchesLabels(requirements: readonly Requirement[], labels: Labels): boolean {
  return requirements.every(({ key, operator, values }) => {
    const value = own(labels, key);
    if (value === undefined) return operator === '!' || operator === '!=' || operator === 'notin';
    if (operator === 'exists' || operator === '!') return operator === 'exists';
    if (operator === '>') return isInteger(value) && Number(value) > Number(values[0]);
    if (operator === '<') return isInteger(value) && Number(value) < Number(values[0]);
    return values.includes(value) === (operator === '=' || operator === 'in');
  });
}

const OPERATORS: Record<string, Requirement['operator']> = {
  In: 'in',
  NotIn: 'notin',
  Exists: 'exists',
  DoesNotExist: '!',
};

/** A valid structured selector as requirements, ordered by key. */
export function requirementsOf({ matchLabels = {}, matchExpressions = [] }: meta.LabelSelector): Requirement[] {
  const requirements: Requirement[] = [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, operator: '=' as const, values: [value] })),
    ...matchExpressions.map(({ key, operator, values = [] }) => ({
      key,
      operator: own(OPERATORS, operator) ?? 'in',
      values,
    })),
  ];
  return requirements.sort((a, b) => compareStrings(a.key, b.key));
}

/** A structured selector in the query syntax. */
export function formatLabelSelector(selector: meta.LabelSelector | null | undefined): string {
  const format = ({ key, operator, values }: Requirement) => {
    if (operator === 'exists' || operator === '!') return operator === '!' ? `!${key}` : key;
    return operator === '=' ? `${key}=${values.join()}` : `${key} ${operator} (${values.toSorted().join()})`;
  };
  return requirementsOf(selector ?? {})
    .map(format)
    .join();
}

const isInteger = (text: string) => /^[-+]?\d+$/.test(text);
const isWord = (token: string) => /^[^=!(),<>]/.test(token);
const refuse = (why: string) => badRequest(`unable to parse requirement: ${why}`);

export function parseLabelSelector(text: string): Requirement[] {
  // The next token is the last, and the empty string stands for the end.
  const tokens = (text.match(/!=|==|[=!(),<>]|[^=!(),<> \t\r\n]+/g) ?? []).reverse();
  const requirements: Requirement[] = [];
  while (tokens.length > 0) {
    const first = peek(tokens);
    if (!isWord(first) && first !== '!')
      throw badRequest(`found '${first}', expected: !, identifier, or 'end of string'`);
    requirements.push(parseRequirement(tokens));
    const separator = take(tokens);
    if (separator === '') break;
    if (separator !== ',') throw badRequest(`found '${separator}', expected: ',' or 'end of string'`);
    const next = peek(tokens);
    if (!isWord(next) && next !== '!') throw badRequest(`found '${next}', expected: identifier after ','`);
  }
  return requirements;
}

const peek = (tokens: string[]) => tokens.at(-1) ?? '';
const take = (tokens: string[]) => tokens.pop() ?? '';
const atEnd = (tokens: string[]) => peek(tokens) === '' || peek(tokens) === ',';

function parseRequirement(tokens: string[]): Requirement {
  const negated = peek(tokens) === '!' && take(tokens);
  const key = take(tokens);
  if (!isWord(key)) throw refuse(`found '${key}', expected: identifier`);
  const complaints = qualifiedName(key);
  if (complaints.length > 0) throw refuse(describeAll([invalid('<nil>', key, complaints.join('; '))]));
  if (negated || atEnd(tokens)) return { key, operator: negated ? '!' : 'exists', values: [] };

  const token = take(tokens);
  const operator = (['in', 'notin', '=', '!=', '>', '<'] as const).find(
    (known) => known === (token === '==' ? '=' : token),
  );
  if (!operator) throw refuse(`found '${token}', expected: in, notin, =, ==, !=, gt, lt`);
  const values = operator === 'in' || operator === 'notin' ? parseSet(tokens) : [parseValue(tokens)];
  const errors = validateValues(key, operator, values);
  if (errors.length > 0) throw refuse(describeAll(errors));
  return { key, operator, values };
}

function parseValue(tokens: string[]): string {
  if (atEnd(tokens)) return '';
  const value = take(tokens);
  if (!isWord(value)) throw refuse(`found '${value}', expected: identifier`);
  return value;
}

function parseSet(tokens: string[]): string[] {
  const open = take(tokens);
  if (open !== '(') throw refuse(`found '${open}' expected: '('`);
  const values = new Set<string>();
  for (;;) {
    const value = isWord(peek(tokens)) ? take(tokens) : '';
    const next = take(tokens);
    values.add(value);
    if (next === ')') return [...values].sort();
    if (next === ',') continue;
    const expected = value ? "',' or ')'" : values.size === 1 ? "',', ')' or identifier" : "',', or identifier";
    throw refuse(`found '${next}', expected: ${expected}`);
  }
}

function validateValues(key: string, operator: Requirement['operator'], values: string[]): FieldError[] {
  return values.flatMap((value, index) => {
    const errors: FieldError[] = [];
    if ((operator === '>' || operator === '<') && !isInteger(value)) {
      errors.push(invalid(`values[${index}]`, value, "for 'Gt', 'Lt' operators, the value must be an integer"));
    }
    const complaints = labelValue(value);
    return complaints.length > 0
      ? [...errors, invalid(`values[${index}][${key}]`, value, complaints.join('; '))]
      : errors;
  });
}

/** A missing selector matches nothing, and an empty one everything. */
export const selectsLabels = (
  selector: meta.LabelSelector | null | undefined,
  labels: Record<string, string> | undefined,
) => !!selector && matchesLabels(requirementsOf(selector), labels);
