// Which of its names a definition may have, given the others in its group.
import { quote } from '../../go/print.ts';
import { aggregate } from '../validation/errors.ts';
import { type Condition, condition } from './conditions.ts';
import type { Definition } from './schema/props.ts';

type Names = Definition['spec']['names'];

const resourceNames = ({ plural, singular, shortNames = [] }: Names) => [plural, singular, ...shortNames];
const kindNames = ({ kind, listKind }: Names) => [kind, listKind];

const CLAIMS = [
  ['plural', 'PluralConflict', resourceNames],
  ['singular', 'SingularConflict', resourceNames],
  ['shortNames', 'ShortNamesConflict', resourceNames],
  ['kind', 'KindConflict', kindNames],
  ['listKind', 'ListKindConflict', kindNames],
] as const;

/** A name that is in use stays as it was; the condition reports the last such conflict. */
export function acceptNames({ spec, status }: Definition, group: readonly Definition[]): [Names, Condition] {
  let verdict = condition('NamesAccepted', true, 'NoConflicts', 'no conflicts found');
  const accepted = { ...spec.names };
  for (const [key, reason, namesIn] of CLAIMS) {
    const used = new Set(group.flatMap((other) => namesIn(other.status.acceptedNames)));
    const held = [status.acceptedNames[key]].flat();
    const taken = [spec.names[key] ?? []].flat().filter((name) => used.has(name) && !held.includes(name));
    if (taken.length === 0) continue;
    Object.assign(accepted, { [key]: status.acceptedNames[key] });
    verdict = condition(
      'NamesAccepted',
      false,
      reason,
      aggregate(taken.map((name) => `${quote(name)} is already in use`)),
    );
  }
  return [accepted, verdict];
}
