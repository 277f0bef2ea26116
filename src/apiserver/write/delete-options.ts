// The options of a DELETE, which come in its body or else in its query.
import { bodyText, parseBody, UnreadableBody } from '../body/request-body.ts';
import type { meta } from '../generated/types.ts';
import { flag, integer } from '../routing/query.ts';
import type { Route } from '../routing/route.ts';
import { structNamed } from '../schema/built-in.ts';
import { decode, DecodeError } from '../schema/decode.ts';
import { invalidOptions, unclassified } from '../status.ts';
import { invalid, unsupported } from '../validation/errors.ts';
import { validateDryRun } from './options.ts';

const POLICIES = ['Foreground', 'Background', 'Orphan'];

function fromBody({ request }: Route): meta.DeleteOptions {
  try {
    return decode(structNamed('meta.v1.DeleteOptions'), parseBody(request).value) as meta.DeleteOptions;
  } catch (error) {
    throw error instanceof UnreadableBody || error instanceof DecodeError ? unclassified(error.message) : error;
  }
}

const fromQuery = ({ query }: Route): meta.DeleteOptions => ({
  gracePeriodSeconds: integer(query, 'gracePeriodSeconds'),
  preconditions: { uid: query.get('uid') ?? undefined, resourceVersion: query.get('resourceVersion') ?? undefined },
  orphanDependents: flag(query, 'orphanDependents'),
  propagationPolicy: query.get('propagationPolicy') ?? undefined,
  dryRun: query.getAll('dryRun'),
});

export function deleteOptionsOf(route: Route): meta.DeleteOptions {
  const options = bodyText(route.request) ? fromBody(route) : fromQuery(route);
  const { propagationPolicy: policy, orphanDependents, dryRun = [] } = options;
  const errors = validateDryRun(dryRun);
  if (policy !== undefined && !POLICIES.includes(policy))
    errors.unshift(unsupported('propagationPolicy', policy, [...POLICIES, 'nil']));
  if (policy !== undefined && orphanDependents !== undefined) {
    errors.unshift(invalid('propagationPolicy', policy, 'orphanDependents and deletionPropagation cannot be both set'));
  }
  if (errors.length > 0) throw invalidOptions('DeleteOptions', errors);
  return options;
}
