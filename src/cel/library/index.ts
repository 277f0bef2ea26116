// Every function and operator that a rule may use, by name.
import { DYN, isOpen, parseTypes } from '../types.ts';
import { lengthOf, typeNameOf } from '../values.ts';
import { formats } from './formats.ts';
import { lists } from './lists.ts';
import { network } from './network.ts';
import type { Extent, Overload } from './overload.ts';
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

/** The overload that can be run with these values. */
export const overloadFor = (name: string, args: readonly unknown[]) =>
  overloadsOf(name)?.find(
    ({ params, run }) =>
      run &&
      params.length === args.length &&
      params.every((type, i) => isOpen(type) || type.name === typeNameOf(args[i])),
  );

function extentOf(value: unknown): Extent {
  const [size, first] = [lengthOf(value), Array.isArray(value) ? value[0] : undefined];
  return { most: size, least: size, item: typeof first === 'string' ? first.length : 0 };
}

/** What a call with these values costs, and how large its result may be. */
export function estimateFor({ estimate }: Overload, args: readonly unknown[]) {
  const { cost = 1, size = 0 } = estimate?.(...(args.map(extentOf) as [Extent, Extent, Extent])) ?? {};
  return { cost, size };
}
