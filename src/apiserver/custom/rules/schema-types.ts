// What a rule sees of a schema. A value with no stated limit is as large as a request could make it.
import { own } from '../../../json/json.ts';
import { byteLength } from '../../../go/print.ts';
import { MAX_BODY_BYTES } from '../../http.ts';
import { itemsOf, type Props, valuesOf } from '../schema/props.ts';
import { type CelType, DYN, listOf, mapOf } from '../../../cel/types.ts';

/** Less its quotes or brackets. */
const MAX_VALUE_BYTES = MAX_BODY_BYTES - 2;

const TEXT: Props = { type: 'string' };
const RESOURCE_PROPERTIES: Record<string, Props> = {
  apiVersion: TEXT,
  kind: TEXT,
  metadata: { type: 'object', properties: { name: TEXT, generateName: TEXT } },
};
const ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };
const KEYWORD =
  /^__(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)__$/;
const FORMATTED: Record<string, { name: string; least: number; most: number }> = {
  duration: { name: 'duration', least: 3, most: 32 },
  date: { name: 'timestamp', least: 12, most: 12 },
  'date-time': { name: 'timestamp', least: 21, most: 32 },
};

/** The property that an identifier such as `max__dash__age` or `__namespace__` stands for. */
function unescape(identifier: string): string {
  const plain = () => identifier.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) => ESCAPES[word] ?? '');
  return KEYWORD.exec(identifier)?.[1] ?? plain();
}

/** Of a resource's metadata, a rule sees only the names. */
export function propertyFor(props: Props, key: string, isResource: boolean): Props | undefined {
  const declared = own(props.properties, key);
  if (!isResource) return declared;
  const { apiVersion, kind, metadata } = props.properties ?? {};
  const isSpelledOut = apiVersion && kind && metadata?.properties?.name && metadata.properties.generateName;
  return isSpelledOut ? declared : (own(RESOURCE_PROPERTIES, key) ?? declared);
}

/** The fewest bytes that a valid value takes as JSON. */
export function leastBytes(props: Props): number {
  if (props.type === 'string') return own(FORMATTED, props.format ?? '')?.least ?? 2;
  if (props.type !== 'object') return props.type === 'boolean' ? 4 : props.type === 'array' ? 2 : 1;
  return [...new Set(props.required)].reduce((sum, key) => {
    const child = own(props.properties, key);
    return child && child.default === undefined && typeOf(child, '') ? sum + key.length + leastBytes(child) + 4 : sum;
  }, 2);
}

function textType({ format = '', maxLength, enum: allowed }: Props): CelType {
  const formatted = own(FORMATTED, format);
  if (formatted) return { name: formatted.name, size: formatted.most };
  if (format === 'byte') return { name: 'bytes', size: Number(maxLength ?? MAX_VALUE_BYTES) };
  // maxLength counts characters, and each may take four bytes.
  if (maxLength !== undefined) return { name: 'string', size: Math.max(Number(maxLength), 0) * 4 };
  const lengths = allowed?.map((value) => (typeof value === 'string' ? byteLength(value) : 0));
  return { name: 'string', size: lengths?.reduce((a, b) => Math.max(a, b)) ?? MAX_VALUE_BYTES };
}

function objectType(props: Props, name: string, isResource: boolean): CelType | undefined {
  const values = valuesOf(props);
  if (values) {
    const type = typeOf(values, `${name}.@elem`);
    const size = props.maxProperties ?? Math.floor(MAX_VALUE_BYTES / (leastBytes(values) + 6));
    return type && mapOf({ name: 'string', size: 0 }, type, Number(size));
  }
  function field(identifier: string) {
    const key = unescape(identifier);
    const child = propertyFor(props, key, isResource);
    const type = child && typeOf(child, `${name}.${identifier}`);
    return type && { key, type };
  }
  return { name, field, size: 0 };
}

/** `undefined` where the schema gives no type: rules cannot see such a value. */
export function typeOf(
  props: Props,
  name: string,
  isResource = props['x-kubernetes-embedded-resource'],
): CelType | undefined {
  if (props['x-kubernetes-int-or-string']) {
    return { ...DYN, size: props.maxLength === undefined ? MAX_VALUE_BYTES : Number(props.maxLength) * 4 };
  }
  switch (props.type) {
    case 'object':
      return objectType(props, name, isResource === true);
    case 'array': {
      const items = itemsOf(props) ?? {};
      const type = typeOf(items, `${name}.@idx`);
      return type && listOf(type, Number(props.maxItems ?? Math.floor(MAX_VALUE_BYTES / (leastBytes(items) + 1))));
    }
    case 'string':
      return textType(props);
    case 'boolean':
      return { name: 'bool', size: 0 };
    case 'integer':
      return { name: 'int', size: 0 };
    case 'number':
      return { name: 'double', size: 0 };
    default:
      return undefined;
  }
}
