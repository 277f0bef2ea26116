// Keeps each ResourceQuota's status. Admission only ever adds to the usage, so this is what gives room back.
import type { core } from '../apiserver/generated/types.ts';
import { quotaUsage } from '../apiserver/index.ts';
import { equal, hasKeys } from '../json/json.ts';
import { type Controller, NOTHING } from './base/controller.ts';
import { EVENT, isAbout, keyOfObject, labelOf, QUOTA, timeOf, versionsIn } from './base/kinds.ts';
import { updateStatus } from './base/writes.ts';

/**
 * A charge is stored before the object that it is for, so recounting at once would undo it. One whose object never
 * comes is corrected after this long, as by a real controller's resync.
 */
const RESYNC_MS = 300_000;
const CHARGED = 'charged ';

const lastWriteTo = ({ metadata }: core.ResourceQuota) =>
  Math.max(0, ...(metadata.managedFields ?? []).map(({ time }) => timeOf(time)));

const countsEvents = ({ spec }: core.ResourceQuota) =>
  Object.keys(spec.hard ?? {}).some((name) => name.startsWith('count/events'));

export const quotaController: Controller = {
  component: 'resourcequota-controller',
  watches: 'everything',
  isEdgeTriggered: true,
  keysFor(change, view) {
    const [quota, before] = versionsIn(change, QUOTA);
    if (quota && change.type === 'MODIFIED' && equal(quota.spec, before?.spec)) return [CHARGED + keyOfObject(quota)];
    const quotas = change.ref.namespace ? view.list(QUOTA, change.ref.namespace) : [];
    return (isAbout(change, EVENT) ? quotas.filter(countsEvents) : quotas).map(keyOfObject);
  },
  reconcile(view, key, now) {
    const quota = view.get(QUOTA, key.replace(CHARGED, ''));
    if (!quota) return NOTHING;
    const used = quotaUsage(view.cluster, quota);
    const status = { hard: quota.spec.hard, used: hasKeys(used) ? used : undefined };
    const writes = updateStatus(quota, status, `${labelOf(quota)} counts what its namespace uses.`);
    const wait = key.startsWith(CHARGED) ? lastWriteTo(quota) + RESYNC_MS - now : 0;
    return writes.length > 0 && wait > 0 ? { writes: [], requeueAfter: wait } : { writes };
  },
};
