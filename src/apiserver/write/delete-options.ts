// The options of a DELETE, which come in its body or else in its query.
import { readNumber } from '../../json/text.ts';
import { bodyText, parseBody, UnreadableBody, unregistered } from '../body/request-body.ts';
import type { meta } from '../generated/types.ts';
import { flag, integer } from '../routing/query.ts';
import type { Route } from '../routing/route.ts';
import { structNamed } from '../schema/built-in.ts';
import { decode, DecodeError } from '../schema/decode.ts';
import { invalidOptions, unclassified } from '../status.ts';
import { invalid, unsupported } from '../validation/errors.ts';
import { validateDryRun } from './options.ts';
import type { Write } from './write.ts';

const POLICIES = ['Foreground', 'Background', 'Orphan'];

function fromBody({ request }: Route): meta.DeleteOptions {
  try {
    const options = decode(structNamed('meta.v1.DeleteOptions'), parseBody(request).value) as meta.DeleteOptions;
    const { kind = 'DeleteOptions', apiVersion = 'meta.k8s.io/v1' } = options;
    if (kind === 'DeleteOptions') return options;
    throw new UnreadableBody(unregistered(kind, apiVersion, 'pkg/apis/meta/internalversion/scheme/register.go:27'));
  } catch (error) {
    throw error instanceof UnreadableBody || error instanceof DecodeError ? unclassified(error.message) : error;
  }
}

const fromQuery = ({ query }: Route): meta.DeleteOptions => ({
  gracePeriodSeconds: integer(query, 'gracePeriodSeconds') && readNumber(query.get('gracePeriodSeconds') ?? ''),
  preconditions: { uid: query.get('uid') ?? undefined, resourceVersion: query.get('resourceVersion') ?? undefined },
  orphanDependents: flag(query, 'orphanDependents'),
  propagationPolicy: query.get('propagationPolicy') ?? undefined,
  dryRun: query.getAll('dryRun'),
});

export function deleteOptionsOf({ route, context }: Write): meta.DeleteOptions {
  const options = bodyText(route.request) ? fromBody(route) : fromQuery(route);
  const { propagationPolicy: policy, orphanDependents, dryRun = [] } = options;
  const errors = validateDryRun(dryRun);
  if (policy !== undefined && !POLICIES.includes(policy))
    errors.unshift(unsupported('propagationPolicy', policy, [...POLICIES, 'nil']));
  if (policy !== undefined && orphanDependents !== undefined) {
    errors.unshift(invalid('propagationPolicy', policy, 'orphanDependents and deletionPropagation cannot be both set'));
  }
  if (errors.length > 0) throw invalidOptions('DeleteOptions', errors);
  for (const warning of route.resource.strategy.warnOnDelete(options)) context.warn(warning);
  return options;
}
