// Everything that a scenario's steps and checks say, gathered so that `distinctions.ts` can ask what it mentions.
import { isObject, type Json } from '../../json/json.ts';
import { bareExpression, expressionsIn, isTemplate } from '../expression/template.ts';
import type { Scenario, Step } from '../format/scenario.ts';

export interface ScenarioText {
  /** Every CEL expression, except those below that only hand a value on. */
  readonly expressions: string[];
  /** Those of them whose result is written into a longer string. */
  readonly embedded: string[];
  /** Keys of bodies and queries, and the paths of `set`. */
  readonly keys: string[];
  /** All other strings, with those of the starting objects. */
  readonly strings: string[];
  /** The fields and variables that are given `${{ now }}`. */
  readonly stamped: string[];
}

const lastWord = (path: string) => /(\w+)\W*$/.exec(path)?.[1] ?? '';

/** `resourceVersion: ${{ cm.metadata.resourceVersion }}` hands a version back to the server without looking at it. */
function handsBack(field: string, value: Json | undefined): boolean {
  if (field !== 'resourceVersion' && field !== 'uid') return false;
  if (value === null || value === '') return true;
  return (
    typeof value === 'string' &&
    isTemplate(value) &&
    new RegExp(`^[\\w.]+\\.metadata\\.${field}$`).test(bareExpression(value))
  );
}

export function textOf(scenario: Scenario, steps: readonly Step[]): ScenarioText {
  const text: ScenarioText = { expressions: [], embedded: [], keys: [], strings: [], stamped: [] };

  function addString(value: string, plain: string[]): void {
    const expressions = expressionsIn(value);
    text.expressions.push(...expressions);
    if (bareExpression(value) !== value) return;
    text.embedded.push(...expressions);
    plain.push(expressions.reduce((rest, expression) => rest.replace(expression, ''), value));
  }

  function addTemplate(value: Json | undefined, path = ''): void {
    if (typeof value === 'string') addString(value, text.strings);
    if (Array.isArray(value)) for (const item of value) addTemplate(item, path);
    for (const [key, item] of isObject(value) ? Object.entries(value) : []) {
      if (isTemplate(key)) text.embedded.push(...expressionsIn(key));
      const isStamp =
        typeof item === 'string' && isTemplate(item) && bareExpression(item) === 'now' && !isTemplate(key);
      if (isStamp) text.stamped.push(lastWord(key));
      const isOwnContent = /\b(data|labels|annotations)\b/.test(`${path}.${key}`);
      if (isStamp || (!isOwnContent && handsBack(lastWord(key), item))) continue;
      addString(key, text.keys);
      addTemplate(item, `${path}.${key}`);
    }
  }

  function addGiven(value: Json | undefined): void {
    if (typeof value === 'string') text.strings.push(value);
    else if (typeof value === 'object' && value) Object.values(value).forEach(addGiven);
  }

  function addCondition(condition: string | undefined): void {
    if (condition) text.expressions.push(condition);
  }

  for (const step of steps) {
    addCondition(step.if);
    if (step.kind === 'request') {
      [step.target, step.namespace, step.manager, step.body, step.set].forEach((part) => addTemplate(part));
      addTemplate(step.query);
    } else if (step.kind === 'kubectl') [...step.words, step.body, step.set].forEach((part) => addTemplate(part));
    else if (step.kind === 'let' || step.kind === 'share') addTemplate(step.values);
    else if (step.kind === 'each') addTemplate(step.items);
    else if (step.kind === 'loop') addCondition(step.while);
    else if (step.kind === 'await') addCondition(step.condition);
  }
  for (const { reconcile, index } of scenario.clients) if (index === 1) addCondition(reconcile?.when);
  for (const { expression } of scenario.checks) addCondition(expression);
  scenario.given.forEach(addGiven);
  return text;
}
