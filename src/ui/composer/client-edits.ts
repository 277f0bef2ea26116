import { isObject, type Json } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import type { Draft } from '../editor/document.ts';
import { applyNewNames, type NewNames } from './rename-client.ts';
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

/** A client's lanes: one of its own name, or one for each copy. */
function lanesOf(name: string, copies: Json | undefined): string[] {
  if (typeof copies !== 'number') return [name];
  return Array.from({ length: Math.min(copies, LIMITS.copies) }, (_, index) => `${name}-${index + 1}`);
}

/** Each of these gives the new names, for an order that is kept outside the text. */
function carry(draft: Draft, old: string, name: string | undefined, copies: Json | undefined): NewNames {
  const client = draft.get(['clients', old]);
  const lanes = name === undefined ? [] : lanesOf(name, copies);
  const names = {
    lanes: new Map(lanesOf(old, objectIn(client).copies).map((lane, index) => [lane, lanes[index]])),
    families: new Map([[old, name]]),
  };
  applyNewNames(draft, names);
  return names;
}

export const renameClient = (draft: Draft, old: string, name: string) =>
  carry(draft, old, name, objectIn(draft.get(['clients', old])).copies);

export const removeClient = (draft: Draft, name: string) => carry(draft, name, undefined, undefined);

/** Copies have numbers after their names, so what named the client passes to its first copy, and back. */
export function setCopies(draft: Draft, name: string, typed: Json | undefined): NewNames {
  const copies = typed === 1 ? undefined : typed;
  const names = carry(draft, name, name, copies);
  setClientOption(draft, name, ['copies'], copies);
  return names;
}
