// The apiVersion, kind and metadata of resources inside a custom resource.
import { isObject, type Json, type JsonObject } from '../../../json/json.ts';
import type { ObjectMeta } from '../../object.ts';
import { structNamed } from '../../schema/built-in.ts';
import { decode, DecodeError } from '../../schema/decode.ts';
import { type FieldError, invalid, required } from '../../validation/errors.ts';
import { validateGenericMetadata } from '../../validation/metadata.ts';
import { dns1035Label, pathSegment } from '../../../go/names.ts';
import { anywhere, eachChild, fieldPath, type Props } from './props.ts';
import { sortedCopy } from './prune.ts';

const hasEmbedded = anywhere((props) => props['x-kubernetes-embedded-resource'] === true);

function eachEmbedded(props: Props, value: Json, path: string, visit: (object: JsonObject, path: string) => void) {
  if (!hasEmbedded(props)) return;
  if (props['x-kubernetes-embedded-resource'] && isObject(value)) visit(value, path);
  eachChild(props, value, path, (child, item, at) => eachEmbedded(child, item, at, visit));
}

/** Metadata has the same fields everywhere, whatever the schema says. May throw a `DecodeError`. */
export function decodeMetadata(metadata: Json, path: string, unknownFields?: string[]): Json {
  const unknown: string[] = [];
  const decoded = decode(structNamed('meta.v1.ObjectMeta'), metadata, unknown);
  for (const field of unknown) unknownFields?.push(`${path}.${field}`);
  return sortedCopy(decoded);
}

/** Decodes each embedded resource's metadata in place, and reports what it cannot hold. */
export function coerceEmbedded(props: Props, value: Json, unknownFields?: string[]): FieldError[] {
  const errors: FieldError[] = [];
  eachEmbedded(props, value, '', (object, path) => {
    for (const key of ['apiVersion', 'kind']) {
      // An applied null is left for validation to refuse.
      const given = unknownFields ? object[key] : (object[key] ?? undefined);
      if (given === undefined || typeof given === 'string') continue;
      errors.push(invalid(fieldPath(path, key), object[key], 'must be a string'));
    }
    if (object.metadata === undefined) return;
    try {
      object.metadata = decodeMetadata(object.metadata, fieldPath(path, 'metadata'), unknownFields);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      errors.push(invalid(fieldPath(path, 'metadata'), object.metadata, error.message));
    }
  });
  return errors;
}

const TYPE_RULES = {
  apiVersion: (text: string) => text.split('/').length > 2 && `unexpected GroupVersion string: ${text}`,
  kind(text: string) {
    const complaints = dns1035Label(text.toLowerCase()).join(',');
    return complaints && `may have mixed case, but should otherwise match: ${complaints}`;
  },
};

export function validateEmbedded(props: Props, value: Json, root = ''): FieldError[] {
  const errors: FieldError[] = [];
  eachEmbedded(props, value, root, (object, path) => {
    for (const [key, rule] of Object.entries(TYPE_RULES)) {
      const [text, field] = [object[key], fieldPath(path, key)];
      const complaint = typeof text !== 'string' ? 'must be a string' : text ? rule(text) : 'must not be empty';
      if (complaint) errors.push(text === undefined ? required(field) : invalid(field, text, complaint));
    }
    if (!isObject(object.metadata)) return;
    const metadata = object.metadata as ObjectMeta;
    // An embedded resource needs no name.
    const named = { ...metadata, name: metadata.name || 'name' };
    errors.push(...validateGenericMetadata(named, pathSegment, fieldPath(path, 'metadata')));
  });
  return errors;
}
