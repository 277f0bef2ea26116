import type { authentication, core } from '../../generated/types.ts';
import { timestamp } from '../../object.ts';
import { invalidObject } from '../../status.ts';
import { type Action, AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { invalidIf } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { revalidating } from '../rules.ts';

const MOUNTABLE = 'kubernetes.io/enforce-mountable-secrets';

function keepSecretNames(draft: core.ServiceAccount): void {
  draft.secrets = draft.secrets?.map(({ name }) => ({ name }));
}

const warnings = ({ metadata }: core.ServiceAccount, old?: core.ServiceAccount) =>
  when(
    metadata.annotations?.[MOUNTABLE] !== undefined && old?.metadata.annotations?.[MOUNTABLE] === undefined,
    `metadata.annotations[${MOUNTABLE}]: deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets`,
  );

/** The token is a placeholder: nothing signs it, and nothing would accept it. */
const issueToken: Action<core.ServiceAccount>['run'] = (body, { metadata: { name = '', namespace } }, { now }) => {
  const { spec } = body as authentication.TokenRequest;
  const expirationSeconds = spec.expirationSeconds ?? 3600;
  const errors = invalidIf('spec.expirationSeconds', expirationSeconds, [
    ...when(expirationSeconds < 600, 'may not specify a duration less than 10 minutes'),
    ...when(expirationSeconds > 2 ** 32, 'may not specify a duration larger than 2^32 seconds'),
  ]);
  if (errors.length > 0) throw invalidObject('authentication.k8s.io', 'TokenRequest', '', errors);
  return {
    answer: {
      ...body,
      metadata: { ...body.metadata, name, namespace, creationTimestamp: now },
      spec: {
        ...spec,
        audiences: spec.audiences?.length ? spec.audiences : ['https://kubernetes.default.svc'],
        expirationSeconds,
      },
      status: {
        token: `unsigned.${namespace}.${name}`,
        expirationTimestamp: timestamp(Date.parse(now) + Number(expirationSeconds) * 1000),
      },
    },
  };
};

export const serviceAccount = defineKind<core.ServiceAccount>({
  apiVersion: 'v1',
  kind: 'ServiceAccount',
  returnsDeletedObject: true,
  prepareForCreate: keepSecretNames,
  prepareForUpdate: keepSecretNames,
  ...revalidating<core.ServiceAccount>(({ metadata }) => validateMetadata(metadata)),
  warnOnCreate: (object) => warnings(object),
  warnOnUpdate: warnings,
  actions: { token: { run: issueToken } },
  columns: [NAME_COLUMN, { name: 'Secrets', cell: ({ secrets = [] }) => secrets.length }, AGE_COLUMN],
});
