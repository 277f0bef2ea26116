// The result of a strategic patch or an apply is converted from maps, not decoded from text, so Go's complaints differ.
import { isInteger, isNumeric, isObject, type Json } from '../../json/json.ts';
import { type DecodeError, jsonTypeOf } from './scalars.ts';

function goKindOf(value: Json): string {
  if (isNumeric(value)) return isInteger(value) ? 'int64' : 'float64';
  return Array.isArray(value) ? 'slice' : isObject(value) ? 'map' : jsonTypeOf(value);
}

export function conversionComplaint({ message, mismatch }: DecodeError): string {
  if (!mismatch) return message.startsWith('illegal base64') ? `error decoding from json: ${message}` : message;
  const { value, goName, type } = mismatch;
  const found = goKindOf(value);
  if (type === 'map' || type === 'list') return `cannot restore ${type === 'map' ? 'map' : 'slice'} from ${found}`;
  if (type === 'struct') return `cannot restore struct from: ${found}`;
  if (type === 'bytes') return found === 'slice' ? message : `cannot restore slice from ${found}`;
  // These types read JSON themselves, and do not know their field.
  if (type === 'intOrString' || type === 'time' || type === 'microTime')
    return message.replace(/into Go struct field \S+/, 'into Go value');
  if (type === 'string' ? found === 'int64' : type?.startsWith('int') && found === 'float64')
    return `cannot convert ${found} to ${goName}`;
  return /^(string|bool|int\d+|float64)$/.test(type ?? '') ? `unrecognized type: ${type}` : message;
}
