/** Every controller, in the order in which they take turns. */
export const CONTROLLERS = [
  'service-account-controller',
  'root-ca-publisher',
  'role-aggregation-controller',
  'quota-controller',
  'deployment-controller',
  'replicaset-controller',
  'replication-controller',
  'statefulset-controller',
  'daemonset-controller',
  'cronjob-controller',
  'job-controller',
  'ttl-controller',
  'ephemeral-volume-controller',
  'volume-binder',
  'volume-controller',
  'garbage-collector',
  'namespace-controller',
  'scheduler',
  'kubelet',
  'node-controller',
  'endpoints-controller',
  'endpointslice-controller',
  'endpointslice-mirroring-controller',
  'disruption-controller',
  'autoscaler',
  'event-expiry',
] as const;

export type ControllerName = (typeof CONTROLLERS)[number];

/** What `controllers: true` runs. */
export const BASIC_CONTROLLERS: readonly ControllerName[] = ['garbage-collector', 'namespace-controller', 'scheduler'];
