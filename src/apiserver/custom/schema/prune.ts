// A custom resource keeps only what its schema mentions. Go holds it as maps, so its keys come out sorted.
import { isObject, type Json, type JsonObject, own, setOwn } from '../../../json/json.ts';
import { fieldPath, itemsOf, type Props, RESOURCE_FIELDS, valuesOf } from './props.ts';

export function sortedCopy(value: Json): Json {
  if (Array.isArray(value)) return value.map(sortedCopy);
  if (!isObject(value)) return value;
  const copy: JsonObject = {};
  for (const key of Object.keys(value).sort()) {
    if (value[key] !== undefined) setOwn(copy, key, sortedCopy(value[key]));
  }
  return copy;
}

/** A copy without unknown fields, whose paths it adds to `dropped`. */
export function prune(schema: Props, root: Json, isResource: boolean, dropped: string[] = []): Json {
  function copy(props: Props | undefined, value: Json, path: string, inPreservedList = false): Json {
    const preserves = inPreservedList || props?.['x-kubernetes-preserve-unknown-fields'];
    if (Array.isArray(value)) return value.map((item, i) => copy(itemsOf(props), item, `${path}[${i}]`, preserves));
    if (!isObject(value)) return value;
    const hasMetadata = props?.['x-kubernetes-embedded-resource'] || (isResource && value === root);
    const kept: JsonObject = {};
    for (const key of Object.keys(value).sort()) {
      const [item, property] = [value[key], own(props?.properties, key)];
      if (item === undefined) continue;
      if (hasMetadata && RESOURCE_FIELDS.includes(key)) kept[key] = sortedCopy(item);
      else if (property || props?.additionalProperties !== undefined) {
        setOwn(kept, key, copy(property ?? valuesOf(props), item, fieldPath(path, key)));
      } else if (preserves) setOwn(kept, key, sortedCopy(item));
      else dropped.push(fieldPath(path, key));
    }
    return kept;
  }
  return copy(schema, root, '');
}
