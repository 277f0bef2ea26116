// What a fix may do to the cluster. Checks say how a run must end, and could be met by destroying the subject or by
// doing a rival's part; this says what is not the fix's to touch.
import type { Change, ObjectRef } from '../../apiserver/index.ts';
import { labelOfObject, resolveTarget } from '../../client/target.ts';
import { listed } from '../../text/wording.ts';
import type { Place } from '../format/place.ts';
import type { Scenario } from '../format/scenario.ts';
import { startCluster } from '../format/start-cluster.ts';
import type { Permissions, Permitted } from './lesson.ts';

const MAX_TARGETS = 12;
/** A lock and a record of what was done are part of many honest fixes. */
const ALWAYS_ALLOWED = ['leases', 'events'];

export function readPermissions(place: Place, scenario: Scenario): Permissions {
  place.only(['change', 'delete'], 'of `may`');
  const read = (key: string) =>
    place
      .at(key)
      .oneOrMore(MAX_TARGETS)
      .map((item): Permitted => {
        const { ref, subresource } = item.attempt(() => resolveTarget(startCluster(scenario), item.text()));
        if (!ref || subresource)
          return item.fail('`may` takes objects and collections, such as configmap/counter or pods');
        return { text: item.text(), group: ref.group, resource: ref.resource, name: ref.name };
      });
  return { change: read('change'), delete: read('delete') };
}

/** As prose: ``change `configmap/a` and delete `pods` ``. */
export function permissionsText(may: Permissions): string {
  const parts = (['change', 'delete'] as const).filter((verb) => may[verb].length > 0);
  return parts.map((verb) => `${verb} ${listed(may[verb].map(({ text }) => `\`${text}\``))}`).join(', and ') || 'read';
}

const covers = ({ group, resource, name }: Permitted, ref: ObjectRef) =>
  group === ref.group && resource === ref.resource && (!name || name === ref.name);

/** Why a client should not have stored this change, if it should not. */
export function overstep(
  may: Permissions,
  client: string,
  { type, ref, object, previous }: Change,
): string | undefined {
  // Taking the last finalizer off is a change. It was someone else who deleted the object.
  const deletes = !previous?.metadata.deletionTimestamp && (type === 'DELETED' || !!object.metadata.deletionTimestamp);
  if (ALWAYS_ALLOWED.includes(ref.resource) || may[deletes ? 'delete' : 'change'].some((one) => covers(one, ref)))
    return undefined;
  const did = deletes ? 'deletes' : type === 'ADDED' ? 'creates' : 'changes';
  return `In some order, ${client} ${did} \`${labelOfObject(object, ref)}\`. A fix may only ${permissionsText(may)}.`;
}
