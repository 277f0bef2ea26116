export * from './controller-revision.ts';
export * from './daemon-set.ts';
export * from './deployment.ts';
export * from './pod-template.ts';
export * from './pod/pod.ts';
export * from './replica-set.ts';
export * from './replication-controller.ts';
export * from './stateful-set.ts';
