// Priority and fairness is stored with its defaults, and throttles nothing.
import type { flowcontrol } from '../../generated/types.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { defineSchemaOnlyKind, fixing, SPEC_GENERATION } from '../schema-only.ts';

const RULES = {
  apiVersion: 'flowcontrol.apiserver.k8s.io/v1',
  unconditionalUpdate: true,
  ...SPEC_GENERATION,
  ...fixing(),
  subresources: { status: { resets: ['spec', 'metadata'] } },
};

export const flowSchema = defineSchemaOnlyKind<flowcontrol.FlowSchema>({
  ...RULES,
  kind: 'FlowSchema',
  setDefaults({ spec }) {
    spec.matchingPrecedence ||= 1000;
  },
  columns: [
    NAME_COLUMN,
    { name: 'PriorityLevel', cell: ({ spec }) => spec.priorityLevelConfiguration.name },
    { name: 'MatchingPrecedence', cell: ({ spec }) => spec.matchingPrecedence },
    { name: 'DistinguisherMethod', cell: ({ spec }) => spec.distinguisherMethod?.type ?? '<none>' },
    AGE_COLUMN,
    {
      name: 'MissingPL',
      cell: ({ status }) => status.conditions?.find(({ type }) => type === 'Dangling')?.status ?? '?',
    },
  ],
});

export const priorityLevel = defineSchemaOnlyKind<flowcontrol.PriorityLevelConfiguration>({
  ...RULES,
  kind: 'PriorityLevelConfiguration',
  setDefaults({ spec: { limited, exempt } }) {
    for (const level of [limited, exempt]) {
      if (!level) continue;
      level.nominalConcurrencyShares ??= level === limited ? 30 : 0;
      level.lendablePercent ??= 0;
    }
    const queuing = limited?.limitResponse.queuing;
    if (!queuing) return;
    queuing.queues ||= 64;
    queuing.handSize ||= 8;
    queuing.queueLengthLimit ||= 50;
  },
  columns: [
    NAME_COLUMN,
    { name: 'Type', cell: ({ spec }) => spec.type },
    { name: 'NominalConcurrencyShares', cell: ({ spec }) => spec.limited?.nominalConcurrencyShares ?? '<none>' },
    { name: 'Queues', cell: ({ spec }) => spec.limited?.limitResponse.queuing?.queues ?? '<none>' },
    { name: 'HandSize', cell: ({ spec }) => spec.limited?.limitResponse.queuing?.handSize ?? '<none>' },
    { name: 'QueueLengthLimit', cell: ({ spec }) => spec.limited?.limitResponse.queuing?.queueLengthLimit ?? '<none>' },
    AGE_COLUMN,
  ],
});
