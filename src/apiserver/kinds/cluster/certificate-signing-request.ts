// A request can be approved and given a certificate, but its PEM is not read and nothing signs it.
import type { certificates } from '../../generated/types.ts';
import { clone } from '../../json.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { ADMINISTRATOR } from '../reviews.ts';
import { revalidating } from '../rules.ts';
import { defineSchemaOnlyKind } from '../schema-only.ts';

type Request = certificates.CertificateSigningRequest;

const isVerdict = ({ type }: certificates.CertificateSigningRequestCondition) =>
  type === 'Approved' || type === 'Denied';

const RULES = revalidating<Request>(({ metadata }) => validateMetadata(metadata, () => []));

function stampConditions({ status }: Request, old: Request, now: string): void {
  for (const condition of status.conditions ?? []) {
    const before = old.status.conditions?.find(
      ({ type, status: was }) => type === condition.type && was === condition.status,
    );
    condition.lastUpdateTime ??= now;
    condition.lastTransitionTime ??= before?.lastTransitionTime ?? now;
  }
}

function state({ status: { conditions = [], certificate } }: Request): string {
  const has = (wanted: string) => conditions.some(({ type }) => type === wanted);
  return [
    ['Denied', 'Approved'].find(has) ?? 'Pending',
    ...when(has('Failed'), 'Failed'),
    ...when(certificate, 'Issued'),
  ].join();
}

export const certificateSigningRequest = defineSchemaOnlyKind<Request>({
  apiVersion: 'certificates.k8s.io/v1',
  kind: 'CertificateSigningRequest',
  unconditionalUpdate: true,
  resets: ['spec', 'status'],
  createsWithStatus: true,
  ...RULES,
  prepareForCreate(draft) {
    Object.assign(draft.spec, ADMINISTRATOR, { extra: undefined });
    draft.status = {};
  },
  subresources: {
    status: {
      validateUpdate: RULES.validateUpdate,
      prepareForUpdate(draft, old, { now }) {
        const verdicts = old.status.conditions?.filter(isVerdict) ?? [];
        draft.status.conditions = [
          ...clone(verdicts),
          ...(draft.status.conditions ?? []).filter((item) => !isVerdict(item)),
        ];
        stampConditions(draft, old, now);
      },
    },
    approval: {
      resets: ['spec', 'status.certificate'],
      prepareForUpdate: (draft, old, { now }) => stampConditions(draft, old, now),
    },
  },
  selectableFields: { 'spec.signerName': ({ spec }) => spec.signerName },
  columns: [
    NAME_COLUMN,
    AGE_COLUMN,
    { name: 'SignerName', cell: ({ spec }) => spec.signerName || '<none>' },
    { name: 'Requestor', cell: ({ spec }) => spec.username ?? '' },
    {
      name: 'RequestedDuration',
      cell: ({ spec }) => (spec.expirationSeconds ? `${spec.expirationSeconds}s` : '<none>'),
    },
    { name: 'Condition', cell: state },
  ],
});
