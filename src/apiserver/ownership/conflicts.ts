// The wording of an apply's conflicts.
import { compareStrings, quote } from '../../go/print.ts';
import { Refusal } from '../status.ts';
import { membersOf } from './field-set.ts';
import type { Owner } from './managers.ts';
import { pathLabel } from './steps.ts';
import type { Conflict } from './track.ts';

function nameOf({ manager, subresource, operation, apiVersion }: Owner): string {
  const through = subresource && ` with subresource ${quote(subresource)}`;
  return `${quote(manager)}${through}${operation === 'Update' ? ` using ${apiVersion}` : ''}`;
}

export function applyConflict(conflicts: readonly Conflict[]): Refusal {
  const groups = conflicts
    .toSorted(
      (a, b) =>
        compareStrings(a.owner.manager, b.owner.manager) || compareStrings(a.owner.operation, b.owner.operation),
    )
    .map(({ owner, fields }) => ({ name: nameOf(owner), paths: membersOf(fields).map(pathLabel) }));
  const causes = groups.flatMap(({ name, paths }) =>
    paths.map((field) => ({ reason: 'FieldManagerConflict', message: `conflict with ${name}`, field })),
  );
  const listed = groups.flatMap(({ name, paths }) => [`conflicts with ${name}:`, ...paths.map((path) => `- ${path}`)]);
  const [only, second] = causes;
  const summary =
    only && !second ? `1 conflict: ${only.message}: ${only.field}` : `${causes.length} conflicts: ${listed.join('\n')}`;
  return new Refusal(409, 'Conflict', `Apply failed with ${summary}`, { causes });
}
