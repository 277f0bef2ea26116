// A seeded sequence about who may write what, for a real server with RBAC.
import { policySteps } from '../admission/policies.ts';
import { generateFrom } from '../generate.ts';
import { evictionSteps } from './evictions.ts';
import { quotaSteps } from './quotas.ts';
import { roleSteps } from './roles.ts';

const SEQUENCES = [
  { kind: 'Role', stepsFor: roleSteps },
  { kind: 'ResourceQuota', stepsFor: quotaSteps },
  { kind: 'Eviction', stepsFor: evictionSteps },
  { kind: 'ValidatingAdmissionPolicy', stepsFor: policySteps },
];

export const generateAccess = (seed: number, kinds?: readonly string[]) => generateFrom(SEQUENCES, seed, kinds);
