import type { Controller } from './base/controller.ts';
import { deploymentController } from './deployment/index.ts';
import { garbageCollector } from './garbage-collector.ts';
import { kubelet } from './kubelet/index.ts';
import type { ControllerName } from './names.ts';
import { namespaceController } from './namespace-controller.ts';
import { nodeLifecycleController } from './node-lifecycle.ts';
import { replicaSetController, replicationController } from './replica-set.ts';
import { scheduler } from './scheduler/index.ts';
import { rootCaPublisher, serviceAccountController } from './service-accounts.ts';

export const REGISTRY: Readonly<Record<ControllerName, Controller>> = {
  'service-account-controller': serviceAccountController,
  'root-ca-publisher': rootCaPublisher,
  'deployment-controller': deploymentController,
  'replicaset-controller': replicaSetController,
  'replication-controller': replicationController,
  'garbage-collector': garbageCollector,
  'namespace-controller': namespaceController,
  scheduler,
  kubelet,
  'node-controller': nodeLifecycleController,
};
