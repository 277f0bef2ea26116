import { autoscalerController } from './autoscaler/index.ts';
import type { Controller } from './base/controller.ts';
import { daemonSetController } from './daemon-set.ts';
import { deploymentController } from './deployment/index.ts';
import { disruptionController } from './disruption-budget.ts';
import { endpointsController } from './endpoints/endpoints.ts';
import { endpointSliceController, mirroringController } from './endpoints/slices.ts';
import { eventExpiry, ttlController } from './expiry.ts';
import { garbageCollector } from './garbage-collector.ts';
import { cronJobController } from './job/cron-job.ts';
import { jobController } from './job/index.ts';
import { kubelet } from './kubelet/index.ts';
import type { ControllerName } from './names.ts';
import { namespaceController } from './namespace-controller.ts';
import { nodeLifecycleController } from './node-lifecycle.ts';
import { quotaController } from './quota.ts';
import { replicaSetController, replicationController } from './replica-set.ts';
import { roleAggregationController } from './role-aggregation.ts';
import { scheduler } from './scheduler/index.ts';
import { rootCaPublisher, serviceAccountController } from './service-accounts.ts';
import { statefulSetController } from './stateful-set/index.ts';
import { ephemeralVolumeController, volumeBinder } from './volumes/claims.ts';
import { volumeController } from './volumes/volumes.ts';

export const REGISTRY: Readonly<Record<ControllerName, Controller>> = {
  'service-account-controller': serviceAccountController,
  'root-ca-publisher': rootCaPublisher,
  'role-aggregation-controller': roleAggregationController,
  'quota-controller': quotaController,
  'deployment-controller': deploymentController,
  'replicaset-controller': replicaSetController,
  'replication-controller': replicationController,
  'statefulset-controller': statefulSetController,
  'daemonset-controller': daemonSetController,
  'cronjob-controller': cronJobController,
  'job-controller': jobController,
  'ttl-controller': ttlController,
  'ephemeral-volume-controller': ephemeralVolumeController,
  'volume-binder': volumeBinder,
  'volume-controller': volumeController,
  'garbage-collector': garbageCollector,
  'namespace-controller': namespaceController,
  scheduler,
  kubelet,
  'node-controller': nodeLifecycleController,
  'endpoints-controller': endpointsController,
  'endpointslice-controller': endpointSliceController,
  'endpointslice-mirroring-controller': mirroringController,
  'disruption-controller': disruptionController,
  autoscaler: autoscalerController,
  'event-expiry': eventExpiry,
};
