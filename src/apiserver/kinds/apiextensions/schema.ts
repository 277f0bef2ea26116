// One version's OpenAPI schema.
import { clone } from '../../../json/json.ts';
import { validateRules } from '../../custom/rules/rules.ts';
import { validateEmbedded } from '../../custom/schema/embedded.ts';
import { childrenOf, type Props, RESOURCE_FIELDS } from '../../custom/schema/props.ts';
import { prune } from '../../custom/schema/prune.ts';
import { validateValue } from '../../custom/schema/validate.ts';
import { type FieldError, forbidden, invalid } from '../../validation/errors.ts';
import { internalForm } from './internal-form.ts';
import { unsupportedIn, validateKeywords } from './keywords.ts';
import { validateCompiledRules } from './rules.ts';
import { validateStructure } from './structural.ts';

/** With `/status`, the root may only say what still holds when the status is checked by itself. */
const ROOT_KEYWORDS =
  'Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields XValidations';

function validateRootForStatus(root: Props, field: string): FieldError[] {
  if (root.type && root.type !== 'object') {
    const detail =
      'only "object" is allowed as the type at the root of the schema if the status subresource is enabled';
    return [invalid(`${field}.type`, root.type, detail)];
  }
  const allowed = ROOT_KEYWORDS.toLowerCase().split(' ');
  if (Object.keys(root).every((key) => allowed.includes(key.replace(/-kubernetes|-/g, '').toLowerCase()))) return [];
  const detail = `only [${ROOT_KEYWORDS}] fields are allowed at the root of the schema if the status subresource is enabled`;
  return [invalid(field, internalForm('JSONSchemaProps', root), detail)];
}

/** A default is held to `type` alone, even where the schema says that it is an integer or a string. */
function withoutIntOrString(props: Props): Props {
  const strip = (each: Props) => {
    delete each['x-kubernetes-int-or-string'];
    for (const child of childrenOf(each)) strip(child.props);
    return each;
  };
  return strip(clone(props));
}

function validateDefault(props: Props, field: string, isResource: boolean, inMetadata: boolean): FieldError[] {
  const value = props.default;
  if (value === undefined) return [];
  const dropped: string[] = [];
  if (!inMetadata) prune(props, value, isResource, dropped);
  const unknown = dropped.length > 0 ? [invalid(field, value, 'must not have unknown fields')] : [];
  const checks = [
    () => validateEmbedded({ ...props, 'x-kubernetes-embedded-resource': isResource }, value, field),
    () => validateValue(withoutIntOrString(props), value, undefined, field),
    () => validateRules(props, value, value, { isResource, path: field }),
    () => validateRules(props, value, undefined, { isResource, path: field }),
  ];
  return [...unknown, ...checks.reduce((errors: FieldError[], check) => (errors.length > 0 ? errors : check()), [])];
}

function validateDefaults(props: Props, field: string, isResource: boolean, inMetadata = false): FieldError[] {
  return [
    ...validateDefault(props, `${field}.default`, isResource, inMetadata),
    ...childrenOf(props).flatMap(({ props: child, step, role, name = '' }) => {
      if (role !== 'property' && role !== 'items') return [];
      const isMetadata = isResource ? RESOURCE_FIELDS.includes(name) : inMetadata;
      return validateDefaults(child, field + step, child['x-kubernetes-embedded-resource'] === true, isMetadata);
    }),
  ];
}

/** A schema that is already stored is not held to the cost limits again. */
export function validateSchema(root: Props, field: string, hasStatus: boolean, isNew: boolean): FieldError[] {
  const unsupported = unsupportedIn(root);
  const structural = unsupported ? [] : validateStructure(root, field);
  const errors = [
    ...(hasStatus ? validateRootForStatus(root, field) : []),
    ...(root.nullable ? [forbidden(`${field}.nullable`, 'nullable cannot be true at the root')] : []),
    ...structural,
    ...(unsupported || structural.length > 0 ? [] : validateDefaults(root, field, true)),
  ];
  const ofKeywords = validateKeywords(root, field);
  if (errors.length > 0) return [...errors, ...ofKeywords];
  if (unsupported) return ofKeywords.length > 0 ? ofKeywords : [invalid(field, '', unsupported)];
  const isSound = (props: Props) => ofKeywords.length === 0 || validateKeywords(props, field, {}).length === 0;
  return [...ofKeywords, ...(isNew ? validateCompiledRules(root, field, isSound) : [])];
}
