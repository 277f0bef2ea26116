// Some messages print a value as the real server holds it in memory: Go's field names, with zero values spelled out.
import { structuredPatch } from 'diff';
import { marshal } from '../../go/print.ts';
import { isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { structNamed } from '../schema/built-in.ts';
import type { Field, Schema, StructSchema } from '../schema/schema.ts';

const ACRONYMS = /^(api|aws|csi|dns|fc|fs|gce|gmsa|grpc|http|ip|iqn|iscsi|nfs|os|rbd|se|ssl|tcp|tty)(?![a-z])/;
const RENAMED: Record<string, string> = { cephfs: 'CephFS', storageos: 'StorageOS', pdName: 'PDName' };
/** In memory these belong to the pod's security context. */
const HOST_SHARING = ['hostNetwork', 'hostPID', 'hostIPC', 'shareProcessNamespace', 'hostUsers'];
/** Fields that stand elsewhere than on the wire, each with the field that it follows. */
const MOVED: Record<string, Record<string, string>> = {
  'core.v1.PodSpec': { setHostnameAsFQDN: 'subdomain', preemptionPolicy: 'priority', overhead: 'runtimeClassName' },
  'core.v1.PodSecurityContext': { fsGroupChangePolicy: 'fsGroup' },
  'core.v1.Volume': { quobyte: 'rbd' },
};

const goName = (name: string) =>
  own(RENAMED, name) ?? name.replace(ACRONYMS.test(name) ? ACRONYMS : /^./, (start) => start.toUpperCase());

function fieldsInMemory({ name = '', fields }: StructSchema): Field[] {
  const moved = MOVED[name] ?? {};
  const all = [...fields.values()];
  return all
    .filter((field) => !moved[field.name])
    .flatMap((field) => [field, ...all.filter((other) => moved[other.name] === field.name)]);
}

function zeroOf({ schema: { type }, pointer }: Field): Json {
  if (pointer || type === 'list' || type === 'map') return null;
  return type === 'string' ? '' : type === 'bool' ? false : 0;
}

function convertStruct(schema: StructSchema, value: JsonObject): JsonObject {
  const converted: JsonObject = {};
  const hostSharing: JsonObject = {};
  const isPodSpec = schema.name === 'core.v1.PodSpec';
  for (const field of fieldsInMemory(schema)) {
    const { name } = field;
    const item = value[name] == null ? zeroOf(field) : convert(field.schema, value[name]);
    if (name === 'metadata' && isObject(item)) Object.assign(converted, item);
    else if (isPodSpec && HOST_SHARING.includes(name)) hostSharing[goName(name)] = item;
    else if (!isPodSpec || name !== 'serviceAccount') converted[goName(name)] = item;
  }
  if (isPodSpec && isObject(converted.SecurityContext))
    converted.SecurityContext = { ...hostSharing, ...converted.SecurityContext };
  return converted;
}

function convert(schema: Schema, value: Json): Json {
  if (schema.type === 'list' && Array.isArray(value)) return value.map((item) => convert(schema.items, item));
  return schema.type === 'struct' && isObject(value) && !schema.name?.startsWith('meta.')
    ? convertStruct(schema, value)
    : value;
}

/** `struct` is a name in the generated table, such as `core.v1.PodSpec`. */
export const internalForm = (struct: string, value: object | undefined): Json =>
  value ? convert(structNamed(struct), value as JsonObject) : null;

/** A unified diff of two values as the real server holds them. */
export function specDiff(struct: string, before: object, after: object): string {
  const [from = '', to = ''] = [before, after].map(
    (value) =>
      `${printJson(internalForm(struct, value), null, ' ').replace(/[<>&]/g, (sign) => marshal(sign).slice(1, -1))}\n`,
  );
  return structuredPatch('', '', from, to, '', '', { context: 3 })
    .hunks.map(
      ({ oldStart, oldLines, newStart, newLines, lines }) =>
        `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${lines.join('\n')}\n`,
    )
    .join('');
}
