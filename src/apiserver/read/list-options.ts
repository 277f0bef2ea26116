// What a list, a watch or the deletion of a collection asks for.
import { flag, integer } from '../routing/query.ts';
import type { Route } from '../routing/route.ts';
import { parseFieldSelector } from '../selectors/fields.ts';
import { parseLabelSelector } from '../selectors/labels.ts';
import type { Selection } from '../selectors/selection.ts';
import { invalidOptions } from '../status.ts';
import { type FieldError, forbidden, unsupported } from '../validation/errors.ts';
import { when } from '../validation/lists.ts';

export interface ListOptions {
  readonly selection: Selection;
  readonly resourceVersion: string;
  readonly match: string;
  readonly limit: number;
  readonly continueToken: string;
  readonly sendInitialEvents: boolean | undefined;
  readonly timeoutSeconds: number | undefined;
}

const MATCH = 'resourceVersionMatch';
const notWithToken = ({ match, continueToken }: ListOptions) =>
  when(match && continueToken, forbidden(MATCH, `${MATCH} is forbidden when continue is provided`));

function validateForList(options: ListOptions): FieldError[] {
  const { match, resourceVersion, sendInitialEvents } = options;
  const supported = ['Exact', 'NotOlderThan', ''];
  return [
    ...when(match && !resourceVersion, forbidden(MATCH, `${MATCH} is forbidden unless resourceVersion is provided`)),
    ...notWithToken(options),
    ...when(!supported.includes(match), unsupported(MATCH, match, supported)),
    ...when(
      match === 'Exact' && resourceVersion === '0',
      forbidden(MATCH, `${MATCH} "exact" is forbidden for resourceVersion "0"`),
    ),
    ...when(sendInitialEvents !== undefined, forbidden('sendInitialEvents', 'sendInitialEvents is forbidden for list')),
  ];
}

function validateForWatch(options: ListOptions): FieldError[] {
  const { match } = options;
  const streams = options.sendInitialEvents !== undefined;
  return [
    ...when(
      streams && match !== 'NotOlderThan',
      forbidden(MATCH, `sendInitialEvents requires setting ${MATCH} to NotOlderThan`),
    ),
    ...when(
      match && !streams,
      forbidden(MATCH, `${MATCH} is forbidden for watch unless sendInitialEvents is provided`),
    ),
    ...when(match && match !== 'NotOlderThan', unsupported(MATCH, match, ['NotOlderThan'])),
    ...notWithToken(options),
  ];
}

export function listOptionsOf({ query, resource, ref, verb }: Route): ListOptions {
  const labels = parseLabelSelector(query.get('labelSelector') ?? '');
  const fields = parseFieldSelector(resource, query.get('fieldSelector') ?? '');
  if (ref.name) fields.push({ field: 'metadata.name', value: ref.name, equal: true });
  const options = {
    selection: { labels, fields },
    resourceVersion: query.get('resourceVersion') ?? '',
    match: query.get(MATCH) ?? '',
    limit: integer(query, 'limit') ?? 0,
    continueToken: query.get('continue') ?? '',
    sendInitialEvents: flag(query, 'sendInitialEvents'),
    timeoutSeconds: integer(query, 'timeoutSeconds'),
  };
  const errors = verb === 'watch' ? validateForWatch(options) : validateForList(options);
  if (errors.length > 0) throw invalidOptions('ListOptions', errors);
  return options;
}
