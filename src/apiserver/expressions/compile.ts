// The expressions of a policy, and the match conditions of a webhook, compiled once for checking and for running them.
import type { Program } from '../../cel/compile.ts';
import { compileTyped } from '../../cel/kubernetes.ts';
import { type CelType, DYN, showType } from '../../cel/types.ts';
import { setOwn } from '../../json/json.ts';
import { rememberingObjects } from '../../json/remember.ts';
import type { admissionregistration } from '../generated/types.ts';
import { admissionLibrary } from './authorizer.ts';
import { declaredVariables, type Extras, objectType } from './variables.ts';

export interface Expression {
  readonly source: string;
  /** Where it is written, such as `spec.validations[0].expression`. */
  readonly field: string;
  /** A string says why there is none. */
  readonly program: Program | string;
}

function compileExpression(source: string, field: string, extras: Extras, ...results: string[]): Expression {
  const program = compileTyped(source, declaredVariables(extras), admissionLibrary);
  if (typeof program === 'string') return { source, field, program: `compilation failed: ${program}` };
  if (results.length === 0 || results.includes(program.type.name)) return { source, field, program };
  const names = results.map((name) => (name === 'null' ? 'null_type' : name));
  const wanted = names.length === 1 ? names.join('') : `one of [${names.join(' ')}]`;
  return { source, field, program: `must evaluate to ${wanted} but got ${showType(program.type)}` };
}

export function compileConditions(
  conditions: readonly admissionregistration.MatchCondition[] = [],
  field: string,
  params = false,
): Expression[] {
  return conditions.map(({ expression }, index) =>
    compileExpression(expression, `${field}[${index}].expression`, { params, authorizer: true }, 'bool'),
  );
}

/** A variable keeps its expression's type only as far as that is made of scalars, lists and maps. */
function declaredType({ name, params }: CelType): CelType {
  const isKept = /^(bool|bytes|double|duration|int|null|string|timestamp|uint|list|map)$/.test(name);
  return isKept ? { name, params: params?.map(declaredType) } : DYN;
}

export interface CompiledPolicy {
  readonly conditions: readonly Expression[];
  readonly variables: readonly (Expression & { readonly name: string })[];
  readonly validations: readonly (Expression & { readonly message: Expression | undefined })[];
  readonly annotations: readonly Expression[];
}

export const compilePolicy = rememberingObjects(
  (spec: admissionregistration.ValidatingAdmissionPolicySpec): CompiledPolicy => {
    const params = spec.paramKind !== undefined;
    // Each variable sees those before it.
    const types: Record<string, CelType> = {};
    const extras = { params, authorizer: true, variables: spec.variables && objectType('variables', types) };
    const variables = (spec.variables ?? []).map(({ name, expression }, index) => {
      const compiled = compileExpression(expression, `spec.variables[${index}].expression`, extras);
      setOwn(types, name, typeof compiled.program === 'string' ? DYN : declaredType(compiled.program.type));
      return { ...compiled, name };
    });
    const validations = (spec.validations ?? []).map(({ expression, messageExpression: text }, index) => {
      const field = `spec.validations[${index}]`;
      const message = text
        ? compileExpression(text, `${field}.messageExpression`, { ...extras, authorizer: false }, 'string')
        : undefined;
      return { ...compileExpression(expression, `${field}.expression`, extras, 'bool'), message };
    });
    const annotations = (spec.auditAnnotations ?? []).map(({ valueExpression }, index) =>
      compileExpression(valueExpression, `spec.auditAnnotations[${index}].valueExpression`, extras, 'string', 'null'),
    );
    const conditions = compileConditions(spec.matchConditions, 'spec.matchConditions', params);
    return { conditions, variables, validations, annotations };
  },
);
