// The conditions in a definition's status.
import type { apiextensions } from '../generated/types.ts';
import type { Definition } from './schema/props.ts';

type Status = Definition['status'];

export type Condition = Omit<apiextensions.CustomResourceDefinitionCondition, 'lastTransitionTime'>;

export const CLEANUP_FINALIZER = 'customresourcecleanup.apiextensions.k8s.io';

export function condition(type: string, holds: boolean, reason: string, message: string): Condition {
  return { type, status: holds ? 'True' : 'False', reason, message };
}

export const isTrue = ({ status }: Definition, type: string) =>
  status.conditions?.some((one) => one.type === type && one.status === 'True') ?? false;

export function withCondition(within: Status, { type, status, reason, message }: Condition, now: string): Status {
  const conditions = within.conditions ?? [];
  const earlier = conditions.find((one) => one.type === type);
  const lastTransitionTime = earlier?.status === status ? earlier.lastTransitionTime : now;
  const updated = { type, status, lastTransitionTime, reason, message };
  return {
    ...within,
    conditions: earlier ? conditions.with(conditions.indexOf(earlier), updated) : [...conditions, updated],
  };
}
