// The OpenAPI schema of a custom resource, as its definition holds it.
import { stringFormat } from '../../../go/string-formats.ts';
import { isObject, type Json, own } from '../../../json/json.ts';
import type { apiextensions } from '../../generated/types.ts';
import { rememberingObjects } from '../../../json/remember.ts';

export type Props = apiextensions.JSONSchemaProps;
export type Definition = apiextensions.CustomResourceDefinition;
export type Version = apiextensions.CustomResourceDefinitionVersion;

/** What the root and every embedded resource have, whatever their schema says. */
export const RESOURCE_FIELDS = ['apiVersion', 'kind', 'metadata'];

const asProps = (value: Json | undefined) => (isObject(value) ? (value as Props) : undefined);

export const itemsOf = (props: Props | undefined) => asProps(props?.items);

/** The schema of a map's values. */
export const valuesOf = (props: Props | undefined) => asProps(props?.additionalProperties);

export const propertyOf = (props: Props | undefined, key: string) => own(props?.properties, key) ?? valuesOf(props);

export const propertiesOf = (props: Props) => Object.entries(props.properties ?? {});

export const rulesOf = (props: Props) => props['x-kubernetes-validations'] ?? [];

export const schemaOf = (version: Version | undefined): Props => version?.schema?.openAPIV3Schema ?? {};

export interface Child {
  readonly props: Props;
  /** Continues the parent's field path in the definition, such as `.properties[spec]`. */
  readonly step: string;
  readonly role: 'property' | 'values' | 'items' | 'junctor';
  /** Of a property. */
  readonly name?: string;
}

/** The schemas directly under this one. Those of `allOf`, `anyOf`, `oneOf` and `not` are junctors. */
export function childrenOf(props: Props): Child[] {
  const children: Child[] = [];
  const add = (child: Props | undefined, step: string, role: Child['role'], name?: string) => {
    if (child) children.push({ props: child, step, role, name });
  };
  add(valuesOf(props), '.additionalProperties', 'values');
  for (const [name, child] of propertiesOf(props)) add(child, `.properties[${name}]`, 'property', name);
  add(props.not, '.not', 'junctor');
  for (const key of ['allOf', 'oneOf', 'anyOf'] as const) {
    props[key]?.forEach((child, index) => add(child, `.${key}[${index}]`, 'junctor'));
  }
  add(itemsOf(props), '.items', 'items');
  return children;
}

/** They are refused, but are still decoded and checked. */
export const definitionsOf = ({ definitions = {} }: Props) =>
  Object.entries(definitions).map(([name, props]) => ({ props, step: `.definitions[${name}]` }));

/** Makes a test of whether a schema or any under it has some trait. It remembers, so that walks can skip branches. */
export function anywhere(test: (props: Props) => boolean): (props: Props) => boolean {
  const holds = rememberingObjects(
    (props: Props): boolean => test(props) || childrenOf(props).some((child) => holds(child.props)),
  );
  return holds;
}

export const fieldPath = (path: string, key: string) => (path ? `${path}.${key}` : key);

/** How an error at the root names its field. */
export const shownPath = (path: string) => path || '<nil>';

/** Calls `visit` for each item or entry of a value that has a schema. */
export function eachChild(
  props: Props,
  value: Json,
  path: string,
  visit: (props: Props, value: Json, path: string, key: string | number) => void,
): void {
  const [items, values] = [itemsOf(props), valuesOf(props)];
  if (Array.isArray(value) && items) value.forEach((item, index) => visit(items, item, `${path}[${index}]`, index));
  if (!isObject(value)) return;
  for (const [key, item] of Object.entries(value)) {
    const property = own(props.properties, key);
    if (item === undefined) continue;
    if (property) visit(property, item, fieldPath(path, key), key);
    else if (values) visit(values, item, `${path}[${key}]`, key);
  }
}

/** The schema's format, if it is one that is checked. */
export const knownFormat = ({ type = 'string', format = '' }: Props) =>
  type === 'string' && stringFormat(format) ? format : undefined;
