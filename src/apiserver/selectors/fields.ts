// Field selectors, such as `metadata.name=web,status.phase!=Running`.
import { own } from '../../json/json.ts';
import { quote } from '../../go/print.ts';
import type { KubeObject } from '../object.ts';
import type { Resource } from '../resource.ts';
import { badRequest } from '../status.ts';

export interface FieldRequirement {
  readonly field: string;
  readonly value: string;
  readonly equal: boolean;
}

function unescape(value: string): string {
  return value.replace(/\\(.?)|[,=]/gs, (match, escaped: string | undefined) => {
    if (escaped === undefined)
      throw badRequest(`invalid field selector: unescaped character in value: ${match.charCodeAt(0)}`);
    if (!/[\\,=]/.test(escaped)) throw badRequest(`invalid field selector: invalid escape sequence: ${match}`);
    return escaped;
  });
}

function checkField({ strategy, custom, info }: Resource, field: string): void {
  if (field === 'metadata.name' || own(strategy.selectableFields, field)) return;
  const hasOwnFields = custom || Object.keys(strategy.selectableFields).length > 0;
  if (field === 'metadata.namespace' && (info.namespaced || !hasOwnFields)) return;
  if (hasOwnFields) throw badRequest(`field label not supported: ${field}`);
  throw badRequest(`${quote(field)} is not a known field selector: only "metadata.name", "metadata.namespace"`);
}

export function parseFieldSelector(resource: Resource, text: string): FieldRequirement[] {
  const terms: string[] = text.match(/(?:\\.?|[^\\,])+/gs) ?? [];
  const requirements = terms.sort().map((term) => {
    const operator = /!=|==|=/.exec(term);
    if (!operator) throw badRequest(`invalid selector: '${text}'; can't understand '${term}'`);
    const value = unescape(term.slice(operator.index + operator[0].length));
    return { field: term.slice(0, operator.index), value, equal: operator[0] !== '!=' };
  });
  const named = requirements.filter(({ field, value }) => field || value);
  for (const { field } of named) checkField(resource, field);
  return named;
}

function valueOf({ strategy }: Resource, object: KubeObject, field: string): string | undefined {
  if (field === 'metadata.name') return object.metadata.name;
  return field === 'metadata.namespace' ? object.metadata.namespace : own(strategy.selectableFields, field)?.(object);
}

export const matchesFields = (resource: Resource, requirements: readonly FieldRequirement[], object: KubeObject) =>
  requirements.every(({ field, value, equal }) => ((valueOf(resource, object, field) ?? '') === value) === equal);
