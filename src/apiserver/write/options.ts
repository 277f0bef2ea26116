// The query parameters of a create, an update or a patch.
import { byteLength } from '../../go/print.ts';
import { own } from '../../json/json.ts';
import { unknownBodyFormat } from '../accept.ts';
import { mediaTypeOf } from '../body/request-body.ts';
import { flag } from '../routing/query.ts';
import type { Route } from '../routing/route.ts';
import { invalidOptions, Refusal } from '../status.ts';
import { type FieldError, forbidden, invalid, oneOf, required, tooLong, unsupported } from '../validation/errors.ts';

const PATCH_TYPES = {
  'application/json-patch+json': 'json',
  'application/merge-patch+json': 'merge',
  'application/apply-patch+yaml': 'apply',
  'application/strategic-merge-patch+json': 'strategic',
} as const;
export type PatchFormat = (typeof PATCH_TYPES)[keyof typeof PATCH_TYPES];

export interface WriteOptions {
  readonly dryRun: boolean;
  readonly manager: string;
  readonly validation: string;
  readonly patchType: PatchFormat | undefined;
  readonly force: boolean;
}

const OPTIONS_KINDS: Record<string, string> = {
  create: 'CreateOptions',
  update: 'UpdateOptions',
  patch: 'PatchOptions',
};
const MAX_MANAGER_BYTES = 128;
const UNPRINTABLE = /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;

function patchTypeOf({ request, resource }: Route): PatchFormat {
  const type = own<PatchFormat>(PATCH_TYPES, mediaTypeOf(request));
  if (type && !(resource.custom && type === 'strategic')) return type;
  if (resource.custom) throw unknownBodyFormat(Object.keys(PATCH_TYPES).slice(0, -1).join(', '));
  throw new Refusal(415, 'UnsupportedMediaType', '415: Unsupported Media Type', {});
}

export const validateDryRun = (values: readonly string[]): FieldError[] =>
  values.every((value) => value === 'All') ? [] : [unsupported('dryRun', values, ['All'])];

function validateManager(manager: string): FieldError[] {
  if (manager.length <= MAX_MANAGER_BYTES && /^[ -~]*$/.test(manager)) return [];
  const unprintable = [...manager.matchAll(UNPRINTABLE)].map(({ 0: character, index }) => {
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return invalid(
      'fieldManager',
      manager,
      `invalid character U+${code} (at position ${byteLength(manager.slice(0, index))})`,
    );
  });
  return byteLength(manager) > MAX_MANAGER_BYTES
    ? [tooLong('fieldManager', MAX_MANAGER_BYTES), ...unprintable]
    : unprintable;
}

function validateForPatch(type: PatchFormat | undefined, manager: string, force: boolean | undefined): FieldError[] {
  if (type === 'apply') return manager ? [] : [required('fieldManager', 'is required for apply patch')];
  return type && force !== undefined ? [forbidden('force', 'may not be specified for non-apply patch')] : [];
}

const managerFrom = (userAgent: string) =>
  userAgent.replace(/\/.*/s, '').replace(UNPRINTABLE, '').slice(0, MAX_MANAGER_BYTES);

export function writeOptionsOf(route: Route): WriteOptions {
  const { query, verb, request } = route;
  const patchType = verb === 'patch' ? patchTypeOf(route) : undefined;
  const [manager, validation] = [query.get('fieldManager') ?? '', query.get('fieldValidation') ?? ''];
  const [dryRun, force] = [query.getAll('dryRun'), flag(query, 'force')];
  const kind = OPTIONS_KINDS[verb];
  const errors = [
    ...validateForPatch(patchType, manager, force),
    ...validateManager(manager),
    ...validateDryRun(dryRun),
    ...oneOf('fieldValidation', validation, ['', 'Ignore', 'Strict', 'Warn']),
  ];
  if (kind && errors.length > 0) throw invalidOptions(kind, errors);
  return {
    dryRun: dryRun.length > 0,
    manager: manager || managerFrom(request.headers?.['user-agent'] ?? '') || 'unknown',
    validation: validation || 'Warn',
    patchType,
    force: force ?? false,
  };
}
