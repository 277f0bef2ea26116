// Every function and operator that an expression may use, by name.
import { DYN, isOpen, parseTypes } from '../types.ts';
import { lengthOf } from '../values.ts';
import { conversions } from './conversions.ts';
import { formats } from './formats.ts';
import { lists } from './lists.ts';
import { network } from './network.ts';
import { operators } from './operators.ts';
import { optionals } from './optionals.ts';
import type { Declaration, Extent, Overload } from './overload.ts';
import { quantities } from './quantities.ts';
import { strings } from './strings.ts';
import { times } from './times.ts';
import { versions } from './versions.ts';

export type Library = (name: string) => readonly Overload[] | undefined;

function toOverload([signature, run, estimate]: Declaration): [name: string, Overload] {
  const [, receiver, name = '', list, result = ''] = /^(?:\((.*?)\) )?(.+)\((.*)\): (.*)$/.exec(signature) ?? [];
  const params = parseTypes(`${receiver ?? ''}, ${list}`);
  const takes = params.map((type) => (isOpen(type) ? undefined : type.name));
  return [
    name,
    { isMethod: receiver !== undefined, params, takes, result: parseTypes(result)[0] ?? DYN, run, estimate },
  ];
}

/** Reads the declarations when it is first asked. They come before those of `base` that have the same name. */
export function libraryOf(declare: () => Declaration[], base?: Library): Library {
  let table: Map<string, Overload[]> | undefined;
  function build() {
    const byName = new Map<string, Overload[]>();
    for (const [name, overload] of declare().map(toOverload)) byName.set(name, [...(byName.get(name) ?? []), overload]);
    for (const [name, overloads] of byName) overloads.push(...(base?.(name) ?? []));
    return byName;
  }
  return (name) => (table ??= build()).get(name) ?? base?.(name);
}

const PARTS = [operators, conversions, optionals, times, strings, lists, network, quantities, versions, formats];

/** What validation rules have, and everything else builds on. */
export const kubernetesLibrary = libraryOf(() => PARTS.flatMap((part) => part()));

function extentOf(value: unknown): Extent {
  const [size, first] = [lengthOf(value), Array.isArray(value) ? value[0] : undefined];
  return { most: size, least: size, item: typeof first === 'string' ? first.length : 0 };
}

/** What a call with these values costs, and how large its result may be. */
export function estimateFor({ estimate }: Overload, args: readonly unknown[]) {
  const { cost = 1, size = 0 } = estimate?.(...(args.map(extentOf) as [Extent, Extent, Extent])) ?? {};
  return { cost, size };
}
