// A request can be approved and given a certificate, but its PEM is not read and nothing signs it.
import { quote } from '../../../go/print.ts';
import { equal } from '../../../json/json.ts';
import { humanDuration } from '../../duration.ts';
import type { certificates } from '../../generated/types.ts';
import { AGE_COLUMN, type Context, NAME_COLUMN } from '../../strategy.ts';
import { forbidden } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { revalidating } from '../rules.ts';
import { defineSchemaOnlyKind } from '../schema-only.ts';

type Request = certificates.CertificateSigningRequest;

const RULES = revalidating<Request>(({ metadata }) => validateMetadata(metadata, () => []));

function stampConditions({ status }: Request, old: Request, { now }: Context): void {
  for (const condition of status.conditions ?? []) {
    const before = old.status.conditions?.find(
      ({ type, status: was }) => type === condition.type && was === condition.status,
    );
    condition.lastUpdateTime ??= now;
    condition.lastTransitionTime ??= before?.lastTransitionTime ?? now;
  }
}

const conditionsOf = ({ status }: Request, wanted: string) =>
  status.conditions?.filter(({ type }) => type === wanted) ?? [];

/** No endpoint may take back a verdict, and only `approval` may give one. */
const validatingConditions = (readOnly: readonly string[]) => (object: Request, old: Request, context: Context) => [
  ...RULES.validateUpdate(object, old, context),
  ...['Approved', 'Denied', 'Failed'].flatMap((type) => {
    const [now, before] = [conditionsOf(object, type), conditionsOf(old, type)];
    const change = now.length < before.length ? 'remove' : now.length > before.length ? 'add' : 'modify';
    return when(
      change === 'remove' || (readOnly.includes(type) && !equal(now, before)),
      forbidden('status.conditions', `updates may not ${change} a condition of type ${quote(type)}`),
    );
  }),
];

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
  prepareForCreate(draft, { user: { username, uid, groups, extra } }) {
    Object.assign(draft.spec, { username, uid, groups, extra });
    draft.status = {};
  },
  subresources: {
    status: { prepareForUpdate: stampConditions, validateUpdate: validatingConditions(['Approved', 'Denied']) },
    approval: {
      resets: ['spec', 'status.certificate'],
      prepareForUpdate: stampConditions,
      validateUpdate: validatingConditions([]),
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
      cell: ({ spec }) => (spec.expirationSeconds ? humanDuration(spec.expirationSeconds) : '<none>'),
    },
    { name: 'Condition', cell: state },
  ],
});
