// The keywords of a schema, one schema at a time: those that Kubernetes lacks, and its own extensions.
import { own } from '../../../json/json.ts';
import { childrenOf, definitionsOf, itemsOf, type Props, RESOURCE_FIELDS } from '../../custom/schema/props.ts';
import { type FieldError, forbidden, invalid, oneOf, required } from '../../validation/errors.ts';
import { validateRuleFields } from './rules.ts';

const TYPES = ['array', 'boolean', 'integer', 'number', 'object', 'string'];
const UNSUPPORTED = ['id', 'additionalItems', 'patternProperties', 'definitions', 'dependencies', '$ref'] as const;
const [LIST_TYPE, MAP_TYPE, KEYS] = [
  'x-kubernetes-list-type',
  'x-kubernetes-map-type',
  'x-kubernetes-list-map-keys',
] as const;

/** Why the schema cannot be read as a structural one at all. */
export function unsupportedIn(props: Props): string | undefined {
  const keyword = [...UNSUPPORTED, '$schema' as const].find((key) => props[key] !== undefined);
  if (keyword) return `OpenAPIV3Schema '${keyword.replace('$s', 's')}' is not supported`;
  if (props.items !== undefined && !itemsOf(props)) return "OpenAPIV3Schema 'items' must be a schema, but is an array";
  if (props['x-kubernetes-preserve-unknown-fields'] === false)
    return "internal error: 'x-kubernetes-preserve-unknown-fields' must be true or undefined";
  return childrenOf(props).reduce((found: string | undefined, child) => found ?? unsupportedIn(child.props), undefined);
}

const mustBe = (field: string, value: string | undefined, expected: string, when: string) =>
  value === expected
    ? []
    : [value ? invalid(field, value, `must be ${expected} ${when}`) : required(field, `must be ${expected} ${when}`)];

function validateSetItems(items: Props, field: string): FieldError[] {
  const detail = `must be atomic as item of a list with ${LIST_TYPE}=set`;
  if (items.type === 'object' && items[MAP_TYPE] !== 'atomic')
    return [invalid(`${field}.${MAP_TYPE}`, items[LIST_TYPE], detail)];
  if (items.type !== 'array' || (items[LIST_TYPE] ?? 'atomic') === 'atomic') return [];
  return [invalid(`${field}.${LIST_TYPE}`, items[LIST_TYPE], detail)];
}

function validateKeys({ [KEYS]: keys = [] }: Props, items: Props | undefined, field: string): FieldError[] {
  const errors = keys.length > 0 ? [] : [required(`${field}.${KEYS}`, `must not be empty if ${LIST_TYPE} is map`)];
  const inParent = `if parent array's ${LIST_TYPE} is map`;
  if (!items) return [...errors, required(`${field}.items`, `must have a schema if ${LIST_TYPE} is map`)];
  if (items.type !== 'object')
    return [...errors, invalid(`${field}.items.type`, items.type ?? '', `must be object ${inParent}`)];
  for (const [index, key] of keys.entries()) {
    const property = own(items.properties, key);
    if (!property) errors.push(invalid(`${field}.${KEYS}`, keys, 'entries must all be names of item properties'));
    if (property?.type === 'array' || property?.type === 'object') {
      errors.push(invalid(`${field}.items.properties[${key}].type`, items.type, `must be a scalar type ${inParent}`));
    }
    if (keys.indexOf(key) < index) errors.push(invalid(`${field}.${KEYS}`, keys, 'must not contain duplicate entries'));
  }
  return errors;
}

/** Whatever identifies an item must always be there. */
function validateIdentity(props: Props, items: Props, field: string): FieldError[] {
  const errors = items.nullable
    ? [forbidden(`${field}.nullable`, `cannot be nullable when ${LIST_TYPE} is ${props[LIST_TYPE]}`)]
    : [];
  for (const key of props[LIST_TYPE] === 'map' ? (props[KEYS] ?? []) : []) {
    const [property, at, since] = [
      own(items.properties, key),
      `${field}.properties[${key}]`,
      `this property is in ${KEYS}, so it`,
    ];
    if (property && property.default === undefined && !items.required?.includes(key)) {
      errors.push(required(`${at}.default`, `${since} must have a default or be a required property`));
    }
    if (property?.nullable) errors.push(forbidden(`${at}.nullable`, `${since} cannot be nullable`));
  }
  return errors;
}

function validateTopology(props: Props, field: string): FieldError[] {
  const { type, [LIST_TYPE]: listType, [MAP_TYPE]: mapType } = props;
  const [errors, items] = [[] as FieldError[], itemsOf(props)];
  if (mapType !== undefined) {
    errors.push(...mustBe(`${field}.type`, type, 'object', `if ${MAP_TYPE} is specified`));
    errors.push(...oneOf(`${field}.${MAP_TYPE}`, mapType, ['atomic', 'granular']));
  }
  if (listType !== undefined) {
    errors.push(...mustBe(`${field}.type`, type, 'array', `if ${LIST_TYPE} is specified`));
    if (type === 'array' && listType === 'set' && items) errors.push(...validateSetItems(items, `${field}.items`));
    errors.push(...oneOf(`${field}.${LIST_TYPE}`, listType, ['atomic', 'set', 'map']));
  }
  if (props[KEYS]) errors.push(...mustBe(`${field}.${LIST_TYPE}`, listType, 'map', `if ${KEYS} is non-empty`));
  if (listType === 'map') errors.push(...validateKeys(props, items, field));
  if (items && (listType === 'map' || listType === 'set'))
    errors.push(...validateIdentity(props, items, `${field}.items`));
  return errors;
}

interface Position {
  readonly isRoot?: boolean;
  readonly inMetadata?: boolean;
  /** Where it is, if no default may stand there. */
  readonly noDefaults?: string;
}

function validateOwn(props: Props, field: string, { inMetadata, noDefaults }: Position): FieldError[] {
  const errors = props.type ? oneOf(`${field}.type`, props.type, TYPES) : [];
  const forbid = (key: string, detail: string) => errors.push(forbidden(`${field}.${key}`, detail));
  if (noDefaults && props.default !== undefined) forbid('default', `must not be set ${noDefaults}`);
  for (const key of UNSUPPORTED) if (props[key] !== undefined) forbid(key, `${key} is not supported`);
  if (props.type === 'null') forbid('type', 'type cannot be set to null, use nullable as an alternative');
  if (Array.isArray(props.items) && props.items.length > 0)
    forbid('items', 'items must be a schema object and not an array');
  if (inMetadata && props['x-kubernetes-embedded-resource'])
    forbid('x-kubernetes-embedded-resource', 'must not be used inside of resource meta');
  if (props.uniqueItems)
    forbid('uniqueItems', 'uniqueItems cannot be set to true since the runtime complexity becomes quadratic');
  if (props.properties && (props.additionalProperties ?? true) !== true) {
    forbid('additionalProperties', 'additionalProperties and properties are mutual exclusive');
  }
  return errors;
}

export function validateKeywords(props: Props, field: string, position: Position = { isRoot: true }): FieldError[] {
  const { isRoot, inMetadata, noDefaults } = position;
  const isResource = isRoot || props['x-kubernetes-embedded-resource'];
  const preserve = 'x-kubernetes-preserve-unknown-fields';
  return [
    ...validateOwn(props, field, position),
    ...childrenOf(props).flatMap(({ props: child, step, role, name = '' }) => {
      const isMetadata = isResource && RESOURCE_FIELDS.includes(name);
      const inMap =
        role === 'values' && inMetadata ? 'inside additionalProperties applying to object metadata' : noDefaults;
      return validateKeywords(child, field + step, {
        inMetadata: inMetadata || isMetadata,
        noDefaults: isRoot && isMetadata ? `in top-level ${name}` : inMap,
      });
    }),
    ...definitionsOf(props).flatMap((child) =>
      validateKeywords(child.props, field + child.step, { inMetadata, noDefaults }),
    ),
    ...(props[preserve] === false ? [invalid(`${field}.${preserve}`, false, 'must be true or undefined')] : []),
    ...validateTopology(props, field),
    ...validateRuleFields(props, field),
  ];
}
