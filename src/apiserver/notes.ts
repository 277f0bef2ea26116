// Why the server did what it did. Notes come with a response, for the timeline; no client is sent them.
import type { rbac } from './generated/types.ts';
import type { KubeObject, ObjectRef } from './object.ts';
import type { User } from './user.ts';

/** No role lets the user do this. Binding a role with these rules would. */
export interface MissingRules {
  readonly type: 'missing-rules';
  readonly user: User;
  readonly rules: readonly rbac.PolicyRule[];
  /** Where a Role would have to be. It is empty where only a ClusterRole would do. */
  readonly namespace: string;
}

/** Admission changed the object on its way to the store. Neither version has `managedFields`. */
export interface Mutation {
  readonly type: 'mutation';
  /** A plugin, such as `LimitRanger`, or a webhook's name. */
  readonly by: string;
  readonly before: KubeObject;
  readonly after: KubeObject;
}

/** Admission refused the request. */
export interface Denial {
  readonly type: 'denial';
  /** A plugin, a policy or a webhook. */
  readonly by: string;
  /** The quota, budget, policy or webhook configuration that is the cause. */
  readonly source?: ObjectRef;
  /** Its field, such as `spec.validations[0].expression`, and the expression there. */
  readonly field?: string;
  readonly expression?: string;
}

export type Note = MissingRules | Mutation | Denial;
