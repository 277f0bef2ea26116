import { isObject, type Json } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import { itemsOf, textOf } from '../editor/paths.ts';
import type { Draft } from '../editor/document.ts';
import { freeName } from './steps.ts';

const NAMES = ['alice', 'bob', 'carol', 'dave', 'erin', 'frank', 'grace', 'heidi'];

/** With `like`, the new client is a copy of that one. */
export function addClient(draft: Draft, like?: string): string {
  const taken = Object.keys(objectIn(draft.get(['clients'])));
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
  if (Object.keys(objectIn(draft.get(path))).every((each) => each === 'steps'))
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

/** Rewrites the entries that name a client. `change` gets what follows the name, and gives nothing to remove one. */
function rewrite(draft: Draft, lists: SourcePath[], name: string, change: (rest: string) => string | undefined): void {
  const ending = draft.get(['clients', name, 'copies']) === undefined ? /^(:|$)/ : /^(-\d+)?(:|$)/;
  for (const list of lists) {
    const written = draft.get(list);
    for (const [index, entry] of [...itemsOf(written).map(textOf).entries()].reverse()) {
      const rest = entry.slice(name.length);
      if (entry.startsWith(name) && ending.test(rest))
        draft.set(Array.isArray(written) ? [...list, index] : list, change(rest));
    }
    if (written !== undefined && itemsOf(draft.get(list)).length === 0) draft.prune(list);
  }
}

export function renameClient(draft: Draft, old: string, name: string): void {
  rewrite(draft, mentions(draft), old, (rest) => name + rest);
  draft.rename(['clients', old], name);
}

export function removeClient(draft: Draft, name: string): void {
  rewrite(draft, mentions(draft), name, () => undefined);
  draft.set(['clients', name], undefined);
}

/** Copies have numbers after their names, so the order's entries pass to the first copy, and back. */
export function setCopies(draft: Draft, name: string, typed: Json | undefined): void {
  const copies = typed === 1 ? undefined : typed;
  rewrite(draft, [['order']], name, (rest) => {
    const [, number = '1', qualifier = ''] = /^(?:-(\d+))?(.*)/.exec(rest) ?? [];
    if (Number(number) > Number(copies ?? 1)) return undefined;
    return `${name}${copies === undefined ? '' : `-${number}`}${qualifier}`;
  });
  setClientOption(draft, name, ['copies'], copies);
}
