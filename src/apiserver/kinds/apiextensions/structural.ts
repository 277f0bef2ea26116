// A structural schema says the type of every field in one place, and leaves only checks on values to `anyOf` and the like.
import { equal } from '../../../json/json.ts';
import { compilePattern } from '../../../go/pattern.ts';
import { childrenOf, itemsOf, propertiesOf, propertyOf, type Props } from '../../custom/schema/props.ts';
import { compareStrings } from '../../../go/print.ts';
import { describeAll, type FieldError, forbidden, invalid, required } from '../../validation/errors.ts';

const [EMBEDDED, PRESERVE, INT_OR_STRING] = [
  'x-kubernetes-embedded-resource',
  'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-int-or-string',
] as const;

const NOT_IN_JUNCTORS: Partial<Record<keyof Props, string>> = {
  type: 'empty',
  title: 'empty',
  description: 'empty',
  additionalProperties: 'undefined',
  default: 'undefined',
  nullable: 'false',
  [PRESERVE]: 'false',
  [EMBEDDED]: 'false',
  [INT_OR_STRING]: 'false',
  'x-kubernetes-list-map-keys': 'empty',
  'x-kubernetes-list-type': 'undefined',
  'x-kubernetes-map-type': 'undefined',
  'x-kubernetes-validations': 'empty',
};
const PLACES = { root: 'at the root', items: 'for specified array items', field: 'for specified object fields' };

/** The one use of types in a junctor that is allowed. */
const spellsIntOrString = (props: Props | undefined) => equal(props?.anyOf, [{ type: 'integer' }, { type: 'string' }]);

function validatePattern({ pattern }: Props, field: string): FieldError[] {
  const compiled = pattern ? compilePattern(pattern) : undefined;
  if (typeof compiled !== 'string') return [];
  return [invalid(`${field}.pattern`, pattern, `must be a valid regular expression, but isn't: ${compiled}`)];
}

function validateJunctor(props: Props, field: string): FieldError[] {
  const given: Props = { ...props, additionalProperties: props.additionalProperties || undefined };
  const stray = Object.entries(NOT_IN_JUNCTORS).filter(([key]) => given[key as keyof Props] !== undefined);
  return [
    ...stray.map(([key, state]) => forbidden(`${field}.${key}`, `must be ${state} to be structural`)),
    ...(props.properties?.metadata
      ? [forbidden(`${field}.properties[metadata]`, 'must not be specified in a nested context')]
      : []),
    ...validatePattern(props, field),
    ...childrenOf(props).flatMap(({ props: child, step, role }) =>
      role === 'values' ? [] : validateJunctor(child, field + step),
    ),
  ];
}

/** Whatever a junctor mentions must be declared outside it too. */
function validateDeclared(junctor: Props, at: string, props: Props | undefined, field: string): FieldError[] {
  if (!props) return [required(field, `because it is defined in ${at}`)];
  return childrenOf(junctor).flatMap(({ props: child, step, role, name = '' }) => {
    if (role === 'values') return [];
    if (role === 'junctor') return validateDeclared(child, at + step, props, field);
    return validateDeclared(
      child,
      at + step,
      role === 'items' ? itemsOf(props) : propertyOf(props, name),
      field + step,
    );
  });
}

function validateResource(props: Props, field: string, isRoot: boolean): FieldError[] {
  const errors: FieldError[] = [];
  for (const [name, { type = '' }] of propertiesOf(props)) {
    const expected = name === 'metadata' ? 'object' : name === 'kind' || name === 'apiVersion' ? 'string' : type;
    if (type !== expected) errors.push(invalid(`${field}.properties[${name}].type`, type, `must be ${expected}`));
  }
  const { type: _type, default: _default, properties = {}, ...rest } = props.properties?.metadata ?? {};
  const saysMore =
    Object.keys(rest).length > 0 || Object.keys(properties).some((key) => key !== 'name' && key !== 'generateName');
  if (isRoot && saysMore) {
    const detail = 'must not specify anything other than name and generateName, but metadata is implicitly specified';
    errors.push(forbidden(`${field}.properties[metadata]`, detail));
  }
  return errors;
}

function validateEmbedding(props: Props, field: string): FieldError[] {
  const errors: FieldError[] = [];
  const detail = `must be object if ${EMBEDDED} is true`;
  if (props.type !== 'object')
    errors.push(props.type ? invalid(`${field}.type`, props.type, detail) : required(`${field}.type`, detail));
  if (props.additionalProperties !== undefined) {
    errors.push(forbidden(`${field}.additionalProperties`, `must not be used if ${EMBEDDED} is set`));
  }
  if (!props[PRESERVE] && !props.properties) {
    errors.push(required(`${field}.properties`, `must not be empty if ${EMBEDDED} is true without ${PRESERVE}`));
  }
  return errors;
}

function validateRoot(props: Props, field: string): FieldError[] {
  return [
    ...(props.additionalProperties === undefined
      ? []
      : [forbidden(`${field}.additionalProperties`, 'must not be used at the root')]),
    ...(props.type && props.type !== 'object'
      ? [invalid(`${field}.type`, props.type, 'must be object at the root')]
      : []),
    ...childrenOf(props).flatMap(({ props: child, step, role }) =>
      role === 'junctor' ? validateDeclared(child, field + step, props, field) : [],
    ),
  ];
}

function validateNode(props: Props, field: string, place: keyof typeof PLACES): FieldError[] {
  const errors = validatePattern(props, field);
  if (props.type === 'array' && !props.items) errors.push(required(`${field}.items`, 'must be specified'));
  for (const key of [PRESERVE, EMBEDDED]) {
    if (props[INT_OR_STRING] && props[key])
      errors.push(invalid(`${field}.${key}`, true, `must be false if ${INT_OR_STRING} is true`));
  }
  if (props[EMBEDDED]) errors.push(...validateEmbedding(props, field));
  else if (!props.type && !props[INT_OR_STRING] && !props[PRESERVE]) {
    errors.push(required(`${field}.type`, `must not be empty ${PLACES[place]}`));
  }
  if (place === 'root') errors.push(...validateRoot(props, field));
  if (place === 'root' || props[EMBEDDED]) errors.push(...validateResource(props, field, place === 'root'));
  for (const { props: child, step, role } of childrenOf(props)) {
    const isExcused = step.startsWith('.anyOf')
      ? spellsIntOrString(props)
      : step === '.allOf[0]' && spellsIntOrString(child);
    if (role !== 'junctor') errors.push(...validateNode(child, field + step, role === 'items' ? 'items' : 'field'));
    else if (!isExcused) errors.push(...validateJunctor(child, field + step));
  }
  return errors;
}

export const validateStructure = (root: Props, field: string) =>
  validateNode(root, field, 'root').sort((a, b) => compareStrings(describeAll([a]), describeAll([b])));
