// The JSONPath of printer columns, selectable fields and scale: fields, indexes, slices, wildcards and filters.
import { isNumeric, isObject, type Json, own } from '../../json/json.ts';
import { readNumber } from '../../json/text.ts';
import { valueAt } from '../paths.ts';

type Step = (value: Json) => Json[];

const childrenOf: Step = (value) =>
  value !== null && typeof value === 'object' ? Object.values(value).filter((child) => child !== undefined) : [];

const descendants: Step = (value) => [value, ...childrenOf(value).flatMap(descendants)];

const field =
  (name: string): Step =>
  (value) => {
    const child = isObject(value) ? own(value, name) : undefined;
    return child === undefined ? [] : [child];
  };

type Scalar = string | number | bigint | boolean;

const COMPARISONS: Record<string, (a: Scalar, b: Scalar) => boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function operand(text: string): Step | undefined {
  if (text.startsWith('@')) return parseJsonPath(text.slice(1));
  if (/^(".*"|'.*')$/.test(text)) return () => [text.slice(1, -1)];
  if (text === 'true' || text === 'false') return () => [text === 'true'];
  return /^[-+]?[\d.]+$/.test(text) ? () => [readNumber(text)] : undefined;
}

function filter(condition: string): Step | undefined {
  const [, leftText = '', operator = '', rightText = ''] = /^([^!<>=]*)([!<>=]*)(.*)$/s.exec(condition) ?? [];
  const [left, right, compare] = [operand(leftText.trim()), operand(rightText.trim()), COMPARISONS[operator]];
  if (!left || (operator && !right)) return undefined;
  function holds(item: Json): boolean {
    const [a, b] = [left?.(item)[0], right?.(item)[0]];
    if (!operator) return a !== undefined;
    if (a === undefined || b === undefined || typeof a === 'object' || typeof b === 'object') return false;
    return (typeof a === typeof b || (isNumeric(a) && isNumeric(b))) && compare?.(a, b) === true;
  }
  return (value) => (Array.isArray(value) ? value.filter(holds) : []);
}

function subscript(text: string): Step | undefined {
  if (/^'.*'$/.test(text)) return parseJsonPath(`.${text.slice(1, -1)}`);
  const range = /^(-?\d*)(?::(-?\d*)(?::\d*)?)?$/.exec(text === '*' ? ':' : text);
  if (!range) return undefined;
  const [start, end] = [Number(range[1]), range[2]];
  const stop = end === undefined ? start + 1 || undefined : end === '' ? undefined : Number(end);
  return (value) => (Array.isArray(value) ? value.slice(start, stop) : []);
}

/** Gives every value that the path leads to, or is `undefined` if the path is malformed. */
export function parseJsonPath(path: string): Step | undefined {
  const token = /\.(?=\.)|\.((?:\\.|[^\s.,[\]$@{}\\])*)|\[\?\((.*?)\)\]|\[([^\]]*)\]/sy;
  const steps: Step[] = [];
  while (token.lastIndex < path.length) {
    const match = token.exec(path);
    if (!match) return undefined;
    const [, name, condition, inside] = match;
    const named = name === undefined ? descendants : name === '*' ? childrenOf : field(name.replaceAll('\\', ''));
    const step = condition !== undefined ? filter(condition) : inside !== undefined ? subscript(inside) : named;
    if (!step) return undefined;
    steps.push(step);
  }
  return (value) => steps.reduce((found, step) => found.flatMap(step), [value]);
}

/** The value at a path of plain fields, such as `.spec.replicas`. */
export const valueAtJsonPath = (value: Json | undefined, path: string) => valueAt(value, path.slice(1));
