// Where a write meets the admission chain.
import type { JsonObject } from '../../json/json.ts';
import type { Admission } from '../admission/plugin.ts';
import { bodyKindOf } from './endpoint.ts';
import type { Write } from './write.ts';

type Operation = Pick<Admission, 'operation'> & Partial<Pick<Admission, 'old' | 'dryRun' | 'options'>>;

/** A PATCH reaches admission as the create or the update that it turned out to be. */
function optionsOf({ route: { query }, options }: Write, operation: Admission['operation']): JsonObject {
  return {
    kind: operation === 'CREATE' ? 'CreateOptions' : 'UpdateOptions',
    apiVersion: 'meta.k8s.io/v1',
    dryRun: options.dryRun ? query.getAll('dryRun') : undefined,
    fieldManager: query.get('fieldManager') || undefined,
    fieldValidation: query.get('fieldValidation') || undefined,
  };
}

export function startAdmission(write: Write, { operation, old, dryRun, options }: Operation): Admission {
  const { cluster, route, context, handling, isSeed = false } = write;
  const { resource, subresource, ref } = route;
  return {
    operation,
    cluster,
    resource,
    subresource,
    kind: bodyKindOf(route),
    namespace: ref.namespace,
    name: ref.name,
    old,
    options: options ?? (() => optionsOf(write, operation)),
    dryRun: dryRun ?? context.dryRun,
    isSeed,
    context,
    handling,
  };
}
