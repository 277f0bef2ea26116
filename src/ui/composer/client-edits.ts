import { isObject, type Json } from '../../apiserver/index.ts';
import type { SourcePath } from '../../scenario/index.ts';
import { fieldsOf, itemsOf, textOf } from '../editor/paths.ts';
import type { Draft } from './document.ts';
import { freeName } from './steps.ts';

const NAMES = ['alice', 'bob', 'carol', 'dave', 'erin', 'frank', 'grace', 'heidi'];

/** With `like`, the new client is a copy of that one. */
export function addClient(draft: Draft, like?: string): string {
  const taken = Object.keys(fieldsOf(draft.get(['clients'])));
  const name = NAMES.find((each) => !taken.includes(each)) ?? freeName('client', taken);
  draft.set(['clients', name], like === undefined ? [] : (draft.copy(['clients', like]) ?? []));
  return name;
}

/** A client is a plain list of steps for as long as it has no options. */
export function setClientOption(draft: Draft, name: string, key: SourcePath, value: Json | undefined): void {
  const path = ['clients', name];
  if (!isObject(draft.get(path))) draft.nest(path, 'steps');
  if (value === undefined) draft.prune([...path, ...key], path);
  else draft.set([...path, ...key], value);
  if (Object.keys(fieldsOf(draft.get(path))).every((each) => each === 'steps'))
    draft.set(path, draft.copy([...path, 'steps']) ?? []);
}

/** The lists whose entries start with a client's name, or with that of one of its copies. */
function mentions(draft: Draft): SourcePath[] {
  const faults = draft.get(['faults']);
  const struck = Array.isArray(faults)
    ? faults.map((_, index) => ['faults', index, 'clients'])
    : [['faults', 'clients']];
  return [['order'], ['leaks', 'allow'], ...struck];
}

export function renameClient(draft: Draft, old: string, name: string): void {
  const hasCopies = draft.get(['clients', old, 'copies']) !== undefined;
  const ending = hasCopies ? /^(-\d+)?(:|$)/ : /^(:|$)/;
  draft.rename(['clients', old], name);
  for (const list of mentions(draft)) {
    const written = draft.get(list);
    for (const [index, entry] of itemsOf(written).map(textOf).entries()) {
      const rest = entry.slice(old.length);
      if (entry.startsWith(old) && ending.test(rest))
        draft.set(Array.isArray(written) ? [...list, index] : list, name + rest);
    }
  }
}
