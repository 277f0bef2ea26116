// What the rarer kinds share: their content is checked by its schema alone, apart from what may not change.
import type { HasMetadata } from '../object.ts';
import { defineKind } from '../strategy.ts';
import { type FieldError, immutable } from '../validation/errors.ts';
import {
  validateGenericMetadata,
  validateGenericMetadataUpdate,
  validateMetadata,
  validateMetadataUpdate,
} from '../validation/metadata.ts';
import { dnsSubdomain } from '../../go/names.ts';

/** Unless it says otherwise, such a kind wants a resourceVersion on every update and takes any finalizer. */
export const defineSchemaOnlyKind = <T extends HasMetadata>(rules: Parameters<typeof defineKind<T>>[0]) =>
  defineKind<T>({
    checks: 'schema',
    unconditionalUpdate: false,
    validate: ({ metadata }) => validateGenericMetadata(metadata, dnsSubdomain),
    validateUpdate: ({ metadata }, old) => validateGenericMetadataUpdate(metadata, old.metadata),
    ...rules,
  });

export const checkMetadata = ({ metadata }: HasMetadata) => validateMetadata(metadata);

/** Checks the metadata, finalizer domains included, and on an update what may not change. */
export const fixing = <T extends HasMetadata>(validateChange: (object: T, old: T) => FieldError[] = () => []) => ({
  validate: checkMetadata,
  validateUpdate: (object: T, old: T) => [
    ...validateMetadataUpdate(object.metadata, old.metadata),
    ...validateChange(object, old),
  ],
});

export const fixedSpec = <T extends { spec: unknown }>({ spec }: T, old: T) => immutable('spec', spec, old.spec);

export const SPEC_GENERATION = { generationFollows: ({ spec }: { spec: unknown }) => spec };

const WRITABLE_METADATA = ['labels', 'annotations', 'finalizers', 'ownerReferences'] as const;

/** A `status` endpoint that ignores metadata too. */
export const STATUS_ALONE = { resets: ['spec', ...WRITABLE_METADATA.map((key) => `metadata.${key}`)] };

/** The same, except that the writer is recorded as the owner of the metadata that was ignored. */
export const STATUS_ALONE_BUT_OWNING = {
  prepareForUpdate({ metadata }: HasMetadata, old: HasMetadata): void {
    for (const key of WRITABLE_METADATA) Object.assign(metadata, { [key]: old.metadata[key] });
  },
};
