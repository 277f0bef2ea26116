// The checks between a decoded body and its kind's own rules.
import { printJson } from '../../json/text.ts';
import type { KubeObject } from '../object.ts';
import type { Route } from '../routing/route.ts';
import { badRequest } from '../status.ts';
import type { Write } from './write.ts';

export function adoptNamespace({ ref }: Route, { metadata }: KubeObject): void {
  if (ref.namespace && metadata.namespace && metadata.namespace !== ref.namespace) {
    throw badRequest('the namespace of the provided object does not match the namespace sent on the request');
  }
  metadata.namespace = ref.namespace || undefined;
}

export function checkName({ ref }: Route, { metadata: { name } }: KubeObject): void {
  if (!name)
    throw badRequest(`the name of the object (${ref.name} based on URL) was undeterminable: name must be provided`);
  if (name !== ref.name)
    throw badRequest(`the name of the object (${name}) does not match the name on the URL (${ref.name})`);
}

export function dropRepeatedOwners({ context, route }: Write, { metadata }: KubeObject): void {
  const owners = metadata.ownerReferences ?? [];
  if (owners.length < 2) return;
  // Decoding has put their fields in one order.
  const distinct = new Map<string, (typeof owners)[number]>();
  const repeats: typeof owners = [];
  for (const owner of owners) {
    const key = printJson(owner);
    if (distinct.has(key)) repeats.push(owner);
    else distinct.set(key, owner);
  }
  if (repeats.length === 0) return;
  metadata.ownerReferences = [...distinct.values()];
  context.warn(
    `.metadata.ownerReferences contains duplicate entries${route.verb === 'patch' ? ' after mutating admission happens' : ''}; ` +
      'API server dedups owner references in 1.20+, and may reject such ' +
      `requests as early as 1.24; please fix your requests; duplicate UID(s) observed: ${repeats.map(({ uid }) => uid).join(', ')}`,
  );
}
