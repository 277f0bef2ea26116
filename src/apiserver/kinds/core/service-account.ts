import type { core } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { revalidating } from '../rules.ts';
import { issueToken } from './token-request.ts';

const MOUNTABLE = 'kubernetes.io/enforce-mountable-secrets';

function keepSecretNames(draft: core.ServiceAccount): void {
  draft.secrets = draft.secrets?.map(({ name }) => ({ name }));
}

const warnings = ({ metadata }: core.ServiceAccount, old?: core.ServiceAccount) =>
  when(
    metadata.annotations?.[MOUNTABLE] !== undefined && old?.metadata.annotations?.[MOUNTABLE] === undefined,
    `metadata.annotations[${MOUNTABLE}]: deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets`,
  );

export const serviceAccount = defineKind<core.ServiceAccount>({
  apiVersion: 'v1',
  kind: 'ServiceAccount',
  returnsDeletedObject: true,
  prepareForCreate: keepSecretNames,
  prepareForUpdate: keepSecretNames,
  ...revalidating<core.ServiceAccount>(({ metadata }) => validateMetadata(metadata)),
  warnOnCreate: (object) => warnings(object),
  warnOnUpdate: warnings,
  actions: { token: issueToken },
  columns: [NAME_COLUMN, { name: 'Secrets', cell: ({ secrets = [] }) => secrets.length }, AGE_COLUMN],
});
