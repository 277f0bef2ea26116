// `${{ … }}` inside strings, and inside the strings and keys of a body.
import { isObject, type Json, type JsonObject, setOwn } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { StepError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { evaluate, type Scope } from './evaluate.ts';

type Part = string | { readonly expression: string };

/** An expression may hold `}}` itself, in a string or at the end of nested maps. */
function closingBraces(text: string, start: number): number {
  let depth = 0;
  let quote: string | undefined;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (quote) {
      if (character === '\\') at++;
      else if (character === quote) quote = undefined;
    } else if (character === '"' || character === "'") quote = character;
    else if (character === '{') depth++;
    else if (character === '}' && depth > 0) depth--;
    else if (text.startsWith('}}', at)) return at;
  }
  throw new StepError('`${{` is never closed by `}}`. Write `$${{` to mean it literally');
}

export function partsOf(text: string): Part[] {
  const parts: Part[] = [];
  let at = 0;
  for (let open = text.indexOf('${{'); open >= 0; open = text.indexOf('${{', at)) {
    if (text[open - 1] === '$') {
      parts.push(`${text.slice(at, open)}{{`);
      at = open + 3;
    } else {
      const close = closingBraces(text, open + 3);
      parts.push(text.slice(at, open), { expression: text.slice(open + 3, close).trim() });
      at = close + 2;
    }
  }
  return [...parts, text.slice(at)].filter((part) => part !== '');
}

export const isTemplate = (text: string) => text.includes('${{');

/** Every expression in a value's strings and keys. */
export function expressionsIn(value: Json | undefined): string[] {
  if (typeof value === 'string')
    return partsOf(value).flatMap((part) => (typeof part === 'string' ? [] : part.expression));
  if (Array.isArray(value)) return value.flatMap(expressionsIn);
  return isObject(value) ? Object.entries(value).flat().flatMap(expressionsIn) : [];
}

/** Where only an expression can stand, people often write `${{ }}` around it all the same. */
export function bareExpression(text: string): string {
  const [first, ...rest] = text.trimStart().startsWith('${{') ? partsOf(text.trim()) : [];
  return typeof first === 'object' && rest.length === 0 ? first.expression : text;
}

export function interpolateText(text: string, scope: Scope): string {
  if (!isTemplate(text)) return text;
  const limit = scope.meter.spent + LIMITS.expressionCost;
  const pieces = partsOf(text).map((part) => {
    if (scope.meter.spent > limit) throw new StepError('its expressions cost too much');
    const value = typeof part === 'string' ? part : evaluate(part.expression, scope);
    return typeof value === 'string' ? value : printJson(value);
  });
  return pieces.join('');
}

/** A string that is one whole expression keeps the result's type. */
export function interpolate(template: Json, scope: Scope): Json {
  const limit = scope.meter.spent + LIMITS.moveCost;
  function fill(value: Json): Json {
    if (++scope.meter.spent > limit) throw new StepError('its expressions cost too much');
    if (typeof value === 'string') {
      const [first, ...rest] = isTemplate(value) ? partsOf(value) : [];
      const isWhole = typeof first === 'object' && rest.length === 0;
      return isWhole ? evaluate(first.expression, scope) : interpolateText(value, scope);
    }
    if (Array.isArray(value)) return value.map(fill);
    if (!isObject(value)) return value;
    const filled: JsonObject = {};
    for (const [key, item] of Object.entries(value)) setOwn(filled, interpolateText(key, scope), fill(item ?? null));
    return filled;
  }
  return fill(template);
}
