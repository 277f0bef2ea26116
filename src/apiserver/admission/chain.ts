// The one chain that admits every create, update and delete, of an object or of a subresource.
//
// A write goes down it twice: every plugin may change the object, then the kind's own rules check it, and then every
// plugin may refuse it.
import type { KubeObject } from '../object.ts';
import { Refusal } from '../status.ts';
import type { Admission, AdmissionPlugin, Rounds } from './plugin.ts';
import { certificateApproval, certificateSigning } from './plugins/certificates.ts';
import { persistentVolumeClaimResize } from './plugins/claim-resize.ts';
import {
  defaultIngressClass,
  defaultStorageClass,
  storageObjectInUseProtection,
  taintNodesByCondition,
} from './plugins/defaults.ts';
import { limitRanger } from './plugins/limit-ranger.ts';
import { namespaceLifecycle } from './plugins/namespace-lifecycle.ts';
import { defaultTolerationSeconds, priority, runtimeClass } from './plugins/pods.ts';
import { serviceAccount } from './plugins/service-account.ts';
import { podSecurity } from './pod-security/plugin.ts';
import { validatingAdmissionPolicy } from './policies/plugin.ts';
import { resourceQuota } from './quota/plugin.ts';
import { mutatingAdmissionWebhook } from './webhooks/mutating.ts';
import { validatingAdmissionWebhook } from './webhooks/validating.ts';

/** A default kube-apiserver's plugins, in its order. */
const CHAIN: readonly AdmissionPlugin[] = [
  namespaceLifecycle,
  limitRanger,
  serviceAccount,
  taintNodesByCondition,
  podSecurity,
  priority,
  defaultTolerationSeconds,
  defaultStorageClass,
  storageObjectInUseProtection,
  persistentVolumeClaimResize,
  runtimeClass,
  certificateApproval,
  certificateSigning,
  defaultIngressClass,
  mutatingAdmissionWebhook,
  validatingAdmissionPolicy,
  validatingAdmissionWebhook,
  resourceQuota,
];

/** Runs one pass. A refusal that its plugin did not explain is noted under the plugin's name. */
function eachPlugin({ isSeed, handling: { notes } }: Admission, run: (plugin: AdmissionPlugin) => void): void {
  for (const plugin of CHAIN) {
    if (isSeed && plugin.skipsSeeds) continue;
    try {
      run(plugin);
    } catch (error) {
      const isExplained = notes.some(({ type }) => type !== 'mutation');
      if (error instanceof Refusal && !isExplained) notes.push({ type: 'denial', by: plugin.name });
      throw error;
    }
  }
}

/** The first pass, for a create or an update. It is repeated once if a webhook changed the object, which it gives. */
export function mutate(admission: Admission, draft: KubeObject): KubeObject {
  let object = draft;
  const rounds: Rounds = { called: [], due: new Set() };
  function run(plugin: AdmissionPlugin): void {
    plugin.screen?.(admission, object);
    object = plugin.mutate?.(admission, object, rounds) ?? object;
  }
  eachPlugin(admission, run);
  if (rounds.afterWebhooks) eachPlugin(admission, run);
  return object;
}

/** The second pass. */
export function validate(admission: Admission, object: KubeObject | undefined): void {
  eachPlugin(admission, (plugin) => plugin.validate?.(admission, object));
}

/** Both passes for a DELETE, which has no object to change. */
export function admitDeletion(admission: Admission): void {
  eachPlugin(admission, (plugin) => plugin.screen?.(admission, undefined));
  validate(admission, undefined);
}
