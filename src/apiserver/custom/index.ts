import type { apiextensions } from '../generated/types.ts';
import type { Resource } from '../resource.ts';
import type { Cluster } from '../store/cluster.ts';
import type { Change } from '../store/history.ts';

export const customResources = (_crd: apiextensions.CustomResourceDefinition): Resource[] => [];
export const settleDefinitions = (cluster: Cluster, _changes: readonly Change[]): Cluster => cluster;
