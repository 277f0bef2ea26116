// A description is a list of lines. A tab ends a cell, and the cells of neighbouring lines are lined up.
import type { ObjectMeta } from '../../../apiserver/index.ts';
import { LAST_APPLIED } from '../base/manifests.ts';

export const NONE = '<none>';

/** An annotation that is longer than this gets lines of its own. */
const LINE_LENGTH = 140;

export const indented = (lines: readonly string[], indent = '  ') => lines.map((line) => indent + line);

export const field = (name: string, value: string | number | bigint | boolean | null | undefined) =>
  `${name}:\t${value ?? ''}`;

/** No line for a value that is not set. */
export const optional = (name: string, value: string | number | null | undefined) =>
  value ? [field(name, value)] : [];

/** One value a line. */
export const multiline = (name: string, [first = NONE, ...rest]: readonly string[]) => [
  field(name, first),
  ...indented(rest, '\t'),
];

/** Lines under a heading. */
export const section = (name: string, lines: readonly string[], indent?: string) =>
  lines.length > 0 ? [`${name}:`, ...indented(lines, indent)] : [field(name, NONE)];

export const pairsOf = (values: Readonly<Record<string, string>> = {}) =>
  Object.keys(values)
    .sort()
    .map((key) => `${key}=${values[key]}`);

export function annotationLines(annotations: Readonly<Record<string, string>> = {}): string[] {
  const keys = Object.keys(annotations).filter((key) => key !== LAST_APPLIED);
  const shortened = (line: string) => (line.length > LINE_LENGTH - 2 ? `${line.slice(0, LINE_LENGTH - 2)}...` : line);
  const lines = keys.sort().flatMap((key) => {
    const value = annotations[key]?.replace(/\n$/, '') ?? '';
    const fits = key.length + value.length + 2 <= LINE_LENGTH && !value.includes('\n');
    return fits ? `${key}: ${value}` : [`${key}:`, ...indented(value.split('\n').map(shortened))];
  });
  return multiline('Annotations', lines);
}

export const identity = ({ name, namespace }: ObjectMeta) => [field('Name', name), field('Namespace', namespace)];

export const marks = ({ labels, annotations }: ObjectMeta) => [
  ...multiline('Labels', pairsOf(labels)),
  ...annotationLines(annotations),
];

export function controller({ ownerReferences }: ObjectMeta): string[] {
  const owner = ownerReferences?.find((each) => each.controller);
  return optional('Controlled By', owner && `${owner.kind}/${owner.name}`);
}

export const dateText = (time: string | null | undefined) => new Date(time ?? 0).toUTCString().replace('GMT', '+0000');
