// Volumes whose files come from the API: secrets, config maps, the downward API, and projections of these.
import type { core } from '../../generated/types.ts';
import { type FieldError, forbidden, invalid, required } from '../../validation/errors.ts';
import { collect, each, repeats } from '../../validation/lists.ts';
import { validateFieldRef, validateResourceFieldRef } from './env.ts';
import { validateDescendingPath } from './paths.ts';
import { present } from './rules.ts';

const POD_FIELDS = ['metadata.annotations', 'metadata.labels', 'metadata.name', 'metadata.namespace', 'metadata.uid'];

const validateMode = (field: string, mode = 0) =>
  (mode < 0 || mode > 0o777) && invalid(field, mode, 'must be a number between 0 and 0777 (octal), both inclusive');

const validateFilePath = (field: string, path: string) =>
  collect(
    !path && required(field),
    validateDescendingPath(field, path),
    /^\.\.(?!\/)/.test(path) && invalid(field, path, "must not start with '..'"),
  );

const validateKeyFile = ({ key, path, mode }: core.KeyToPath, field: string) =>
  collect(
    !key && required(`${field}.key`),
    validateFilePath(`${field}.path`, path),
    validateMode(`${field}.mode`, mode),
  );

function validateDownwardFile({ path, fieldRef, resourceFieldRef, mode }: core.DownwardAPIVolumeFile, field: string) {
  return collect(
    validateFilePath(`${field}.path`, path),
    fieldRef && validateFieldRef(fieldRef, `${field}.fieldRef`, POD_FIELDS),
    fieldRef &&
      resourceFieldRef &&
      invalid(field, 'resource', 'fieldRef and resourceFieldRef can not be specified simultaneously'),
    !fieldRef &&
      (resourceFieldRef
        ? validateResourceFieldRef(resourceFieldRef, `${field}.resourceFieldRef`, true)
        : required(field, 'one of fieldRef and resourceFieldRef is required')),
    validateMode(`${field}.mode`, mode),
  );
}

export const validateKeyFiles = ({ defaultMode, items }: core.SecretVolumeSource, field: string) =>
  collect(validateMode(`${field}.defaultMode`, defaultMode), each(items, `${field}.items`, validateKeyFile));

export const validateDownwardVolume = ({ defaultMode, items }: core.DownwardAPIVolumeSource, field: string) =>
  collect(
    validateMode(`${field}.defaultMode`, defaultMode),
    items?.flatMap((file) => validateDownwardFile(file, field)),
  );

function validateToken(
  { expirationSeconds: seconds = 0, path }: core.ServiceAccountTokenProjection,
  field: string,
  volume: string,
) {
  return collect(
    seconds < 600 && invalid(`${field}.expirationSeconds`, seconds, 'may not specify a duration less than 10 minutes'),
    seconds > 2 ** 32 &&
      invalid(`${field}.expirationSeconds`, seconds, 'may not specify a duration larger than 2^32 seconds'),
    path ? validateFilePath(`${volume}.path`, path) : required(`${volume}.path`),
  );
}

export function validateProjectedVolume(
  { defaultMode, sources }: core.ProjectedVolumeSource,
  field: string,
): FieldError[] {
  const isRepeat = repeats();
  const clash = (path: string, shown: string) =>
    path && isRepeat(path) && invalid(field, shown, 'conflicting duplicate paths');
  const validateKeys = ({ name = '', items }: core.SecretProjection, at: string) =>
    collect(
      !name && required(`${at}.name`),
      each(items, `${at}.items`, (file, item) => collect(validateKeyFile(file, item), clash(file.path, name))),
    );
  return collect(
    validateMode(`${field}.defaultMode`, defaultMode),
    each(sources, `${field}.sources`, (source, at) =>
      collect(
        source.secret && validateKeys(source.secret, `${at}.secret`),
        source.configMap && validateKeys(source.configMap, `${at}.configMap`),
        source.downwardAPI?.items?.flatMap((file) =>
          collect(validateDownwardFile(file, `${at}.downwardAPI`), clash(file.path, file.path)),
        ),
        source.serviceAccountToken && validateToken(source.serviceAccountToken, `${at}.serviceAccountToken`, field),
        present(source, ['secret', 'configMap', 'downwardAPI', 'serviceAccountToken']).length > 1 &&
          forbidden(at, 'may not specify more than 1 volume type per source'),
      ),
    ),
  );
}
