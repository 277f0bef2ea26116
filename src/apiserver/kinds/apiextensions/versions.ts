// What each version declares. The real server keeps a part that all versions share once, under `spec`, and names it so.
import { equal } from '../../../json/json.ts';
import { resolveFieldPath } from '../../custom/rules/compile-rules.ts';
import { schemaOf, type Version } from '../../custom/schema/props.ts';
import { byteLength } from '../../../go/print.ts';
import { duplicate, type FieldError, invalid, required, tooMany } from '../../validation/errors.ts';
import { internalForm } from './internal-form.ts';
import { validateSchema } from './schema.ts';

const PARTS = ['schema', 'subresources', 'additionalPrinterColumns', 'selectableFields'] as const;
const COLUMN_TYPES = ['boolean', 'date', 'integer', 'number', 'string'];
const COLUMN_FORMATS = ['byte', 'date', 'date-time', 'double', 'float', 'int32', 'int64', 'password'];
const MAX_SELECTABLE = 8;
const MAX_WARNING_BYTES = 256;

type Part = (typeof PARTS)[number];

const isShared = (versions: readonly Version[], part: Part) =>
  versions.every((one) => equal(one[part], versions[0]?.[part]));

export function internalVersions(versions: Version[] | null): unknown {
  const shared = Object.fromEntries(
    PARTS.filter((part) => isShared(versions ?? [], part)).map((part) => [part, undefined]),
  );
  return versions?.map((version) => internalForm('CustomResourceDefinitionVersion', { ...version, ...shared }));
}

function validatePath(field: string, path: string | undefined, under: string[] = []): FieldError[] {
  if (!path) return [required(field)];
  if (!path.startsWith('.')) return [invalid(field, path, 'must be a simple json path starting with .')];
  if (under.length === 0 || under.some((root) => path.startsWith(`${root}.`))) return [];
  return [
    invalid(field, path, `should be a json path under ${under.length > 1 ? 'either ' : ''}${under.join(' or ')}`),
  ];
}

function validateScale({ subresources }: Version, field: string): FieldError[] {
  if (!subresources?.scale) return [];
  const { specReplicasPath, statusReplicasPath, labelSelectorPath } = subresources.scale;
  return [
    ...validatePath(`${field}.scale.specReplicasPath`, specReplicasPath, ['.spec']),
    ...validatePath(`${field}.scale.statusReplicasPath`, statusReplicasPath, ['.status']),
    ...(labelSelectorPath
      ? validatePath(`${field}.scale.labelSelectorPath`, labelSelectorPath, ['.spec', '.status'])
      : []),
  ];
}

function validateColumns({ additionalPrinterColumns = [] }: Version, field: string): FieldError[] {
  const [types, formats] = [COLUMN_TYPES, COLUMN_FORMATS].map((list) => `must be one of ${list.join(',')}`);
  return additionalPrinterColumns.flatMap(({ name, type, format, jsonPath }, index) => {
    const at = `${field}[${index}]`;
    const ofType = type ? invalid(`${at}.type`, type, types ?? '') : required(`${at}.type`, types);
    return [
      ...(name ? [] : [required(`${at}.name`)]),
      ...(COLUMN_TYPES.includes(type) ? [] : [ofType]),
      ...(!format || COLUMN_FORMATS.includes(format) ? [] : [invalid(`${at}.format`, format, formats ?? '')]),
      ...validatePath(`${at}.JSONPath`, jsonPath),
    ];
  });
}

function validateSelectable(version: Version, field: string): FieldError[] {
  if (version.selectableFields && !version.schema?.openAPIV3Schema) {
    const isOwn = field.startsWith('spec.versions');
    const schema = isOwn ? '`version.schema.openAPIV3Schema` is not' : 'validations.schema is';
    return [invalid(field, '', `may only be set when ${schema} included`)];
  }
  const errors: FieldError[] = [];
  const seen = new Set<string>();
  for (const [index, { jsonPath }] of version.selectableFields?.entries() ?? []) {
    const at = `${field}[${index}].jsonPath`;
    const found = jsonPath.includes('[')
      ? 'array notation is not allowed'
      : resolveFieldPath(schemaOf(version), jsonPath);
    if (!jsonPath || typeof found === 'string') {
      errors.push(typeof found === 'string' ? invalid(at, jsonPath, `is an invalid path: ${found}`) : required(at));
      continue;
    }
    if (/^metadata(\.|$)/.test(found.path)) errors.push(invalid(at, jsonPath, 'must not point to fields in metadata'));
    if (!['string', 'boolean', 'integer'].includes(found.props.type ?? '')) {
      const detail =
        'must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.';
      errors.push(invalid(at, jsonPath, detail));
    }
    if (seen.has(found.path)) errors.push(duplicate(at, jsonPath));
    seen.add(found.path);
  }
  return seen.size > MAX_SELECTABLE ? [...errors, tooMany(field, seen.size, MAX_SELECTABLE)] : errors;
}

function validateWarning({ deprecated, deprecationWarning: text }: Version, field: string): FieldError[] {
  if (text === undefined) return [];
  if (!deprecated) return [invalid(field, text, 'can only be set for deprecated versions')];
  const stray = text.search(/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u);
  const complaints = [
    byteLength(text) > MAX_WARNING_BYTES && `must be <= ${MAX_WARNING_BYTES} characters long`,
    text === '' && 'must not be an empty string',
    stray >= 0 &&
      `must only contain printable UTF-8 characters; non-printable character found at index ${byteLength(text.slice(0, stray))}`,
  ];
  return complaints.flatMap((complaint) => (complaint ? [invalid(field, text, complaint)] : []));
}

export function validateVersionParts(versions: readonly Version[], old: readonly Version[]) {
  const shared = PARTS.filter((part) => isShared(versions, part));
  function validate(version: Version, part: Part, field: string, among: readonly Version[]): FieldError[] {
    if (part === 'subresources') return validateScale(version, field);
    if (part === 'additionalPrinterColumns') return validateColumns(version, field);
    if (part === 'selectableFields') return validateSelectable(version, field);
    const root = version.schema?.openAPIV3Schema;
    const hasStatus = among.some(({ subresources }) => subresources?.status);
    const isNew = !old.some((earlier) => equal(earlier.schema, version.schema));
    return root ? validateSchema(root, `${field}.openAPIV3Schema`, hasStatus, isNew) : [];
  }
  const [first] = versions;
  return {
    own: versions.map((version, index) => [
      ...validateWarning(version, `spec.versions[${index}].deprecationWarning`),
      ...PARTS.filter((part) => !shared.includes(part)).flatMap((part) =>
        validate(version, part, `spec.versions[${index}].${part}`, [version]),
      ),
    ]),
    shared: first
      ? shared.flatMap((part) => validate(first, part, `spec.${part === 'schema' ? 'validation' : part}`, versions))
      : [],
  };
}
