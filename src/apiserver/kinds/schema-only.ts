import type { HasMetadata } from '../object.ts';
import { defineKind } from '../strategy.ts';
import { validateGenericMetadata, validateGenericMetadataUpdate, validateMetadata } from '../validation/metadata.ts';
import { dnsSubdomain, type NameRule } from '../validation/names.ts';
import { revalidating } from './rules.ts';

type Rules<T extends HasMetadata> = Parameters<typeof defineKind<T>>[0] & { readonly nameRule?: NameRule };

/**
 * A kind whose content is checked by its schema alone. Most of these newer kinds want a resourceVersion on every
 * update and take any finalizer.
 */
export const defineSchemaOnlyKind = <T extends HasMetadata>({ nameRule = dnsSubdomain, ...rules }: Rules<T>) =>
  defineKind<T>({
    checks: 'schema',
    unconditionalUpdate: false,
    validate: ({ metadata }) => validateGenericMetadata(metadata, nameRule),
    validateUpdate: ({ metadata }, old) => validateGenericMetadataUpdate(metadata, old.metadata),
    ...rules,
  });

/** For the older of them, which insist that a finalizer has a domain. */
export const strictMetadata = <T extends HasMetadata>(nameRule?: NameRule) =>
  revalidating<T>(({ metadata }) => validateMetadata(metadata, nameRule));

export const SPEC_GENERATION = { generationFollows: ({ spec }: { spec: unknown }) => spec };

/** A `status` endpoint that ignores labels, annotations, finalizers and owners too. */
export const STATUS_ALONE = {
  resets: ['spec', ...['labels', 'annotations', 'finalizers', 'ownerReferences'].map((key) => `metadata.${key}`)],
};
