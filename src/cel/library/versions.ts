// Semantic versions.
import { quote } from '../../go/print.ts';
import { Failure, Opaque } from '../values.ts';
import { compare, comparisons, type Declaration, readsFirst } from './overload.ts';

const TYPE = 'kubernetes.Semver';
const SYNTAX = /^(\d+\.\d+\.\d+)(?:-([\da-z-]+(?:\.[\da-z-]+)*))?(?:\+[\da-z-]+(?:\.[\da-z-]+)*)?$/i;

type Version = Opaque<{ numbers: bigint[]; prerelease: string[] }>;

/** Forgives a leading `v`, leading zeros and a missing minor or patch number. */
function normalized(text: string): string {
  const [, major, minor = '0', patch, rest = ''] = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+)(.*))?$/s.exec(text) ?? [];
  return major ? [major, minor, patch ?? '0'].map(BigInt).join('.') + rest : text;
}

function parse(text: string, normalize = false): Version | undefined {
  const [, core, tail] = SYNTAX.exec(normalize ? normalized(text) : text) ?? [];
  const [numbers, prerelease] = [core?.split('.'), tail?.split('.') ?? []];
  if (!numbers || [...numbers, ...prerelease].some((part) => /^0\d+$/.test(part))) return undefined;
  return new Opaque(TYPE, { numbers: numbers.map(BigInt), prerelease }, `${core}-${tail}`);
}

function toVersion(text: string, normalize?: boolean): Version {
  const version = parse(text, normalize);
  if (version) return version;
  throw new Failure(
    text.split('.').length < 3 ? 'No Major.Minor.Patch elements found' : `Invalid version ${quote(text)}`,
  );
}

function compareIdentifiers(a: string, b: string | undefined): number {
  if (b === undefined) return 1;
  const [isNumber, otherIsNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  return isNumber && otherIsNumber ? compare(BigInt(a), BigInt(b)) : compare(otherIsNumber, isNumber) || compare(a, b);
}

function order({ value: a }: Version, { value: b }: Version): number {
  const steps = [
    ...a.numbers.map((number, index) => compare(number, b.numbers[index])),
    compare(a.prerelease.length === 0, b.prerelease.length === 0),
    ...a.prerelease.map((part, index) => compareIdentifiers(part, b.prerelease[index])),
  ];
  return steps.find(Boolean) ?? compare(a.prerelease.length, b.prerelease.length);
}

export const versions = (): Declaration[] => [
  ...['string', 'string, bool'].flatMap((params): Declaration[] => [
    [`semver(${params}): ${TYPE}`, toVersion, readsFirst],
    [
      `isSemver(${params}): bool`,
      (text: string, normalize?: boolean) => parse(text, normalize) !== undefined,
      readsFirst,
    ],
  ]),
  ...['major', 'minor', 'patch'].map((part, index): Declaration => [
    `(${TYPE}) ${part}(): int`,
    ({ value }: Version) => value.numbers[index],
  ]),
  ...comparisons(TYPE, order),
];
