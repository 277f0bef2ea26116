// A custom resource's schema in the terms that field ownership walks.
import { structNamed } from '../../schema/built-in.ts';
import { DEDUCED, type Field, type ScalarType, type Schema } from '../../schema/schema.ts';
import { itemsOf, propertiesOf, type Props, valuesOf } from './props.ts';

const SCALARS: Record<string, ScalarType> = { string: 'string', boolean: 'bool', integer: 'int64', number: 'float64' };

const scalar = (type: ScalarType): Schema => ({ type, goName: type });

function objectSchema(props: Props, isResource: boolean, preserves: boolean): Schema {
  const fields = new Map<string, Field>();
  for (const [name, child] of propertiesOf(props)) {
    fields.set(name, { name, schema: convert(child, preserves), default: child.default });
  }
  if (isResource) {
    for (const name of ['apiVersion', 'kind']) fields.set(name, { name, schema: scalar('string') });
    fields.set('metadata', { name: 'metadata', schema: structNamed('meta.v1.ObjectMeta') });
  }
  const values = valuesOf(props);
  const isOpen = preserves || props.additionalProperties === true || fields.size === 0;
  const others = values ? convert(values, preserves) : isOpen ? DEDUCED : undefined;
  const atomic = props['x-kubernetes-map-type'] === 'atomic';
  if (fields.size === 0 && others) return { type: 'map', goName: 'map', values: others, atomic };
  return { type: 'struct', goName: 'struct', fields, others, atomic };
}

/** Here, unlike in pruning, everything under a schema that preserves unknown fields accepts them too. */
function convert(props: Props, inPreserved: boolean, isResource = props['x-kubernetes-embedded-resource']): Schema {
  const preserves = inPreserved || props['x-kubernetes-preserve-unknown-fields'] === true;
  if (props.type === 'object' || isResource) return objectSchema(props, isResource === true, preserves);
  if (props.type !== 'array') return scalarOrAny(props);
  const declared = props['x-kubernetes-list-type'];
  return {
    type: 'list',
    goName: 'list',
    items: convert(itemsOf(props) ?? {}, preserves),
    listType: declared === 'set' || declared === 'map' ? declared : 'atomic',
    keys: props['x-kubernetes-list-map-keys'] ?? [],
  };
}

function scalarOrAny({ type = '', format }: Props): Schema {
  const known = SCALARS[type];
  if (!known) return DEDUCED;
  // A string with a format is only held to be some scalar, as a time is.
  return scalar(known === 'string' && format && format !== 'byte' ? 'time' : known);
}

export const ownershipSchema = (root: Props) => convert(root, false, true);
