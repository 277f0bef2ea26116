// Every function and operator that a rule may use, by name.
import { DYN, parseTypes } from '../types.ts';
import { formats } from './formats.ts';
import { lists } from './lists.ts';
import { network } from './network.ts';
import type { Overload } from './overload.ts';
import { quantities } from './quantities.ts';
import { standard } from './standard.ts';
import { strings } from './strings.ts';
import { versions } from './versions.ts';

let table: Map<string, Overload[]> | undefined;

function buildTable(): Map<string, Overload[]> {
  const byName = new Map<string, Overload[]>();
  const declarations = [standard, strings, lists, network, quantities, versions, formats].flatMap((part) => part());
  for (const [signature, run, estimate] of declarations) {
    const [, receiver, name = '', params, result = ''] = /^(?:\((.*?)\) )?(.+)\((.*)\): (.*)$/.exec(signature) ?? [];
    const types = { params: parseTypes(`${receiver ?? ''}, ${params}`), result: parseTypes(result)[0] ?? DYN };
    byName.set(name, [...(byName.get(name) ?? []), { isMethod: receiver !== undefined, ...types, run, estimate }]);
  }
  return byName;
}

export const overloadsOf = (name: string) => (table ??= buildTable()).get(name);
