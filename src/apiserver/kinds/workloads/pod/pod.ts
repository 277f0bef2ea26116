import type { core } from '../../../generated/types.ts';
import { defineKind } from '../../../strategy.ts';
import { dropGatedFields } from '../../pod-spec/defaults.ts';
import { warnOnPod } from '../../pod-spec/warnings.ts';
import { warnOnName } from '../templated.ts';
import { binding } from './binding.ts';
import { eviction } from './eviction.ts';
import { hasEnded, POD_COLUMNS } from './columns.ts';
import { preparePod, setPodDefaults } from './prepare.ts';
import { podStatus } from './status.ts';
import { ephemeralContainers, resize } from './subresources.ts';
import { validateNewPod, validatePodUpdate } from './validate.ts';

export const pod = defineKind<core.Pod>({
  apiVersion: 'v1',
  kind: 'Pod',
  returnsDeletedObject: true,
  // Of the status that is sent, `preparePod` keeps the QoS class.
  createsWithStatus: true,
  setDefaults: setPodDefaults,
  prepareForCreate: preparePod,
  prepareForUpdate: ({ spec }) => dropGatedFields(spec),
  generationFollows: ({ spec }) => spec,
  validate: validateNewPod,
  validateUpdate: validatePodUpdate,
  warnOnCreate: (object) => [...warnOnName(object, "the Pod's hostname"), ...warnOnPod(object, '')],
  subresources: { status: podStatus, ephemeralcontainers: ephemeralContainers, resize },
  actions: { binding, eviction },
  // Only a kubelet needs time, so a pod that has none, or has ended, goes at once.
  gracePeriod(object, requested) {
    const seconds = requested ?? object.spec.terminationGracePeriodSeconds ?? 0;
    if (!object.spec.nodeName || hasEnded(object)) return 0;
    return seconds < 0 ? 1 : seconds;
  },
  selectableFields: {
    'spec.nodeName': ({ spec }) => spec.nodeName ?? '',
    'spec.host': ({ spec }) => spec.nodeName ?? '',
    'spec.restartPolicy': ({ spec }) => spec.restartPolicy ?? '',
    'spec.schedulerName': ({ spec }) => spec.schedulerName ?? '',
    'spec.serviceAccountName': ({ spec }) => spec.serviceAccountName ?? '',
    'spec.hostNetwork': ({ spec }) => `${spec.hostNetwork ?? false}`,
    'status.phase': ({ status }) => status.phase ?? '',
    'status.podIP': ({ status }) => status.podIP ?? '',
    'status.podIPs': () => '',
    'status.nominatedNodeName': ({ status }) => status.nominatedNodeName ?? '',
  },
  columns: POD_COLUMNS,
});
