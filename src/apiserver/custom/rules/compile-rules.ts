// The `x-kubernetes-validations` of one schema, compiled once.
import { own } from '../../../json/json.ts';
import type { apiextensions } from '../../generated/types.ts';
import { type Props, rulesOf, valuesOf } from '../schema/props.ts';
import type { Program } from '../../../cel/compile.ts';
import { compileTyped } from '../../../cel/kubernetes.ts';
import { typeOf } from './schema-types.ts';
import { type CelType, optionalOf } from '../../../cel/types.ts';

export type Rule = apiextensions.ValidationRule;

/** A string in place of a program says why there is none. */
export interface CompiledRule {
  readonly rule: Rule;
  readonly test: Program | string;
  readonly message: Program | string | undefined;
}

export const usesOldSelf = ({ references }: Program) => references.some(([name]) => name === 'oldSelf');

const compiled = new WeakMap<Props, CompiledRule[]>();

function compileRule(rule: Rule, self: CelType): CompiledRule {
  const variables = new Map([
    ['self', self],
    ['oldSelf', rule.optionalOldSelf ? optionalOf(self) : self],
  ]);
  const test = compileTyped(rule.rule, variables);
  if (typeof test === 'string') return { rule, test: `compilation failed: ${test}`, message: undefined };
  if (test.type.name !== 'bool') return { rule, test: 'cel expression must evaluate to a bool', message: undefined };
  const message = rule.messageExpression ? compileTyped(rule.messageExpression, variables) : undefined;
  if (typeof message === 'string') return { rule, test, message: `messageExpression compilation failed: ${message}` };
  const isText = !message || message.type.name === 'string';
  return { rule, test, message: isText ? message : 'messageExpression must evaluate to a string' };
}

/** `undefined` if the schema has no type that a rule could see. */
export function compileRules(props: Props, isResource: boolean): CompiledRule[] | undefined {
  if (compiled.has(props)) return compiled.get(props);
  const self = typeOf(props, 'selfType', isResource);
  const rules = self && rulesOf(props).map((rule) => compileRule(rule, { ...self, origin: self }));
  if (rules) compiled.set(props, rules);
  return rules;
}

export interface Resolved {
  /** Relative to the schema that the path started from, as errors name fields. */
  readonly path: string;
  readonly props: Props;
}

/** Follows a path such as `.limits['a.b']` through a schema, or says why it cannot. */
export function resolveFieldPath(root: Props, text: string): Resolved | string {
  const step = /\.([^.[\]]*)|\['((?:\\.|[^'\\])*)'\]/y;
  let at: Resolved = { path: '', props: root };
  while (step.lastIndex < text.length) {
    const rest = text.slice(step.lastIndex);
    const [, plain, quoted] = step.exec(text) ?? [];
    const key = plain ?? quoted?.replace(/\\(.)/g, '$1');
    if (key === undefined) return `expected [ or . but got: ${/^[^.[\]]+|./s.exec(rest)?.[0]}`;
    const property = own(at.props.properties, key);
    const props = property ?? valuesOf(at.props);
    if (!props) return rest === '.' ? 'unexpected end of JSON path' : 'does not refer to a valid field';
    at = { props, path: property ? `${at.path}${at.path && '.'}${key}` : `${at.path}[${key}]` };
  }
  return at;
}
