// CEL as scenarios have it: untyped, with Kubernetes's functions and those that let a check look at the cluster.
import { base64, hex } from '@scure/base';
import type { KubeObject } from '../../apiserver/index.ts';
import { toCel } from '../../cel/json.ts';
import { parseInteger } from '../../cel/library/conversions.ts';
import { estimateFor, kubernetesLibrary, libraryOf } from '../../cel/library/index.ts';
import { toUint } from '../../cel/library/operators.ts';
import type { Declaration } from '../../cel/library/overload.ts';
import { type Inputs, type Meter, weightOf } from '../../cel/meter.ts';
import type { Dialect } from '../../cel/term.ts';
import { Failure } from '../../cel/values.ts';
import { compilePattern } from '../../go/pattern.ts';
import { readJson } from '../../json/text.ts';
import { LIMITS } from '../../text/limits.ts';

export interface Scope {
  readonly meter: Meter;
  /** JSON or a `Date`; undefined for a variable that has no value yet. */
  variable(name: string): unknown;
  object(target: string, namespace?: string): KubeObject | undefined;
  objects(target: string, namespace?: string): KubeObject[];
}

export interface ScopeInputs extends Inputs {
  readonly scope: Scope;
}

type Place = [target: string, namespace?: string];

const LOOK_UPS = {
  object(this: ScopeInputs, ...place: Place) {
    return toCel(this.scope.object(...place) ?? null);
  },
  objects(this: ScopeInputs, ...place: Place) {
    return toCel(this.scope.objects(...place));
  },
  exists(this: ScopeInputs, ...place: Place) {
    return this.scope.object(...place) !== undefined;
  },
};

export const CLUSTER_FUNCTIONS = Object.keys(LOOK_UPS);

const textOf = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

function byteAt(bytes: Uint8Array, index: bigint): bigint {
  const byte = bytes[Number(index)];
  if (byte === undefined) throw new Failure(`index out of range: ${index}`);
  return BigInt(byte);
}

/** Some conversions differ from the server's: `int('')` is 0, and a million is not `1e+06`. */
const declarations = (): Declaration[] => [
  ...Object.entries(LOOK_UPS).flatMap(([name, run]): Declaration[] => [
    [`${name}(string): dyn`, run],
    [`${name}(string, string): dyn`, run],
  ]),
  ['int(string): int', (text: string) => parseInteger(text || '0', 'int')],
  ['uint(string): uint', (text: string) => toUint(parseInteger(text || '0', 'uint'))],
  ['string(double): string', (value: number) => String(value).replace(/^Inf/, '+Inf').replace('inity', '')],
  ['string(timestamp): string', (time: Date) => time.toISOString().replace('.000', '')],
  ['@in(K, map<K, V>): bool', (key: unknown, map: Map<string, unknown>) => map.has(String(key))],
  ['(bytes) string(): string', textOf],
  ['(bytes) hex(): string', (bytes: Uint8Array) => hex.encode(bytes)],
  ['(bytes) base64(): string', (bytes: Uint8Array) => base64.encode(bytes)],
  ['(bytes) json(): dyn', (bytes: Uint8Array) => toCel(readJson(textOf(bytes)))],
  ['(bytes) at(int): int', byteAt],
];

/** Looking up a time zone takes as long as this many operations. */
const TIME_ZONE_COST = 1000;

/** The server's estimate goes by a pattern's length, but `a{1000}` is short and slow. */
function costOfSearch(name: string, [text, source]: readonly unknown[]): number {
  if (!['matches', 'find', 'findAll'].includes(name) || typeof source !== 'string') return 0;
  if (source.length > LIMITS.patternLength) throw new Failure(`a pattern may have ${LIMITS.patternLength} characters`);
  const pattern = compilePattern(source);
  const searches = name === 'findAll' ? weightOf(text) : 1;
  return typeof pattern === 'string' ? 0 : pattern.programSize() * (10 + weightOf(text) * searches);
}

/** The weight of their arguments covers the operators and these. */
const CHEAP =
  /^(\W|_|(u?int|double|bool|string|bytes|dyn|type|size|objects?|exists|contains|\w+With|trim|or|\w+Value)$)/;

export const SCENARIO_DIALECT: Dialect = {
  library: libraryOf(declarations, kubernetesLibrary),
  priceOf(name) {
    if (CHEAP.test(name)) return undefined;
    if (name.startsWith('get')) return (_, args) => (args.length > 1 ? TIME_ZONE_COST : 0);
    return (overload, args) => {
      const { cost, size } = estimateFor(overload, args);
      return 20 + Math.max(cost, size / 16) + costOfSearch(name, args);
    };
  },
};
