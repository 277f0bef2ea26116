import { base64 } from '@scure/base';
import { isObject, setOwn } from '../../../json/json.ts';
import { JsonSyntaxError, parseJson } from '../../body/json-text.ts';
import type { core } from '../../generated/types.ts';
import { GO_OBJECT, wrongType } from '../../schema/scalars.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, immutable, invalid, invalidIf, required, tooLong } from '../../validation/errors.ts';
import { eachEntry, when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { configKey } from '../../../go/names.ts';
import { validateSealed } from '../rules.ts';

const MAX_BYTES = 1024 * 1024;
const ACCOUNT_NAME = 'kubernetes.io/service-account.name';

function whyNotJsonObject(text: string): string | undefined {
  try {
    const { value } = parseJson(text);
    return value === null || isObject(value) ? undefined : wrongType(value, GO_OBJECT).message;
  } catch (error) {
    if (error instanceof JsonSyntaxError) return error.message;
    throw error;
  }
}

function validateJson(data: Record<string, string>, key: string): FieldError[] {
  const value = data[key];
  if (value === undefined) return [required(`data[${key}]`)];
  const complaint = whyNotJsonObject(atob(value));
  return complaint ? [invalid(`data[${key}]`, '<secret contents redacted>', complaint)] : [];
}

function validateForType({ type, metadata, data = {} }: core.Secret): FieldError[] {
  const missing = (...keys: string[]) =>
    keys.filter((key) => data[key] === undefined).map((key) => required(`data[${key}]`));
  switch (type) {
    case 'kubernetes.io/service-account-token':
      return when(!metadata.annotations?.[ACCOUNT_NAME], required(`metadata.annotations[${ACCOUNT_NAME}]`));
    case 'kubernetes.io/dockercfg':
      return validateJson(data, '.dockercfg');
    case 'kubernetes.io/dockerconfigjson':
      return validateJson(data, '.dockerconfigjson');
    case 'kubernetes.io/basic-auth':
      return (data.username ?? data.password) === undefined ? missing('username', 'password') : [];
    case 'kubernetes.io/ssh-auth':
      return when(!data['ssh-privatekey'], required('data[ssh-privatekey]'));
    case 'kubernetes.io/tls':
      return missing('tls.crt', 'tls.key');
    default:
      return [];
  }
}

function validate(secret: core.Secret): FieldError[] {
  const size = Object.values(secret.data ?? {}).reduce((sum, value) => sum + atob(value).length, 0);
  return [
    ...validateMetadata(secret.metadata),
    ...eachEntry(secret.data, 'data', (key, _, field) => invalidIf(field, key, configKey(key))),
    ...when(size > MAX_BYTES, tooLong('data', MAX_BYTES)),
    ...validateForType(secret),
  ];
}

/** Only whether each half of a TLS secret is PEM of the right sort: the two are not parsed or matched. */
function warnings({ type, data = {} }: core.Secret): string[] {
  if (type !== 'kubernetes.io/tls') return [];
  const holds = (key: string) => /-----BEGIN .*-----\r?\n[^]*-----END /.test(atob(data[key] ?? ''));
  if (!holds('tls.crt')) return ['tls: failed to find any PEM data in certificate input'];
  return when(!holds('tls.key'), 'tls: failed to find any PEM data in key input');
}

export const secret = defineKind<core.Secret>({
  apiVersion: 'v1',
  kind: 'Secret',
  setDefaults(draft) {
    draft.type ??= 'Opaque';
    for (const [key, text] of Object.entries(draft.stringData ?? {})) {
      setOwn((draft.data ??= {}), key, base64.encode(new TextEncoder().encode(text)));
    }
    delete draft.stringData;
  },
  validate,
  changesOnRead: ({ data = {} }) => Object.values(data).some((value) => value === null),
  validateUpdate: (object, old, context) => [
    ...validateMetadataUpdate(object.metadata, old.metadata),
    ...immutable('type', object.type, old.type),
    ...validateSealed(object, old, context, ['immutable', 'data']),
    ...validate(object),
  ],
  warnOnCreate: warnings,
  warnOnUpdate: warnings,
  selectableFields: { type: ({ type }) => type ?? '' },
  columns: [
    NAME_COLUMN,
    { name: 'Type', cell: ({ type }) => type ?? '' },
    { name: 'Data', cell: ({ data = {} }) => Object.keys(data).length },
    AGE_COLUMN,
  ],
});
