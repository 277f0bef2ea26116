// The output formats that pick fields: `jsonpath` and `custom-columns`.
import { parseJsonPath } from '../../../apiserver/custom/json-path.ts';
import { print } from '../../../go/print.ts';
import { marshalSorted } from '../base/marshal.ts';
import type { Json } from '../../../json/json.ts';
import { Failure } from '../base/failure.ts';
import { tableText } from './columns.ts';

export type Pick = (value: Json) => Json[];

/** Takes `{.a.b}`, `.a.b` and `a.b` alike. */
export function relaxedPath(text: string): Pick {
  const pick = parseJsonPath(`.${text.replace(/^\{(.*)\}$/s, '$1').replace(/^\./, '')}`);
  if (!pick) throw new Failure(`error parsing jsonpath ${text}`);
  return pick;
}

type Part = string | { readonly pick: Pick; readonly each?: Part[] };

function literalIn(action: string): string | undefined {
  if (!/^(".*"|'.*')$/s.test(action)) return undefined;
  return action
    .slice(1, -1)
    .replace(/\\(.)/g, (_, letter: string) => ({ n: '\n', t: '\t', r: '\r' })[letter] ?? letter);
}

function parseTemplate(template: string): Part[] {
  const open: Part[][] = [[]];
  for (const [piece, inside] of template.matchAll(/\{((?:"(?:\\.|[^"\\])*"|[^"}])*)\}|[^{]+|\{/gs)) {
    const parts = open.at(-1) ?? [];
    if (piece === '{') throw new Failure(`error parsing jsonpath ${template}, unclosed action`);
    const action = inside?.trim();
    const literal = action === undefined ? piece : literalIn(action);
    if (action === undefined || literal !== undefined) parts.push(literal ?? '');
    else if (action === 'end' && open.length > 1) open.pop();
    else {
      const each = action.startsWith('range ') ? [] : undefined;
      const pick = parseJsonPath(action.replace(/^(range +)?[$@]?/, '').replace(/^\.$/, ''));
      if (!pick) throw new Failure(`error parsing jsonpath ${template}, cannot read ${action}`);
      parts.push({ pick, each });
      if (each) open.push(each);
    }
  }
  return open[0] ?? [];
}

function render(parts: readonly Part[], value: Json): string {
  const shown = (found: Json) => (typeof found === 'string' ? found : marshalSorted(found));
  const texts = parts.map((part) => {
    if (typeof part === 'string') return part;
    const { pick, each } = part;
    return each
      ? pick(value)
          .map((item) => render(each, item))
          .join('')
      : pick(value).map(shown).join(' ');
  });
  return texts.join('');
}

export const jsonPathText = (template: string, value: Json) => render(parseTemplate(template), value);

export function customColumnsText(specification: string, objects: readonly Json[], hasHeaders: boolean): string {
  const columns = specification.split(',').map((column) => {
    const [header = '', path] = column.split(/:(.*)/s);
    if (path === undefined)
      throw new Failure(`unexpected custom-columns spec: ${column}, expected <header>:<json-path-expr>`);
    return { header, pick: relaxedPath(path) };
  });
  const cell = (values: Json[]) => (values.length > 0 ? values.map(print).join(',') : '<none>');
  const rows = objects.map((object) => columns.map(({ pick }) => cell(pick(object))));
  return tableText(hasHeaders ? [columns.map(({ header }) => header), ...rows] : rows);
}
