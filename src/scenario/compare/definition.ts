import { bootstrap, listResources, splitApiVersion } from '../../apiserver/index.ts';
import type { JsonObject } from '../../json/json.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { looseDefinition } from '../../trace/audit/definitions.ts';

/** For a custom resource that none of `others` defines, a definition that admits anything. */
export function assumedDefinition(object: JsonObject, others: readonly JsonObject[]): JsonObject | undefined {
  const [kind, { group, version }] = [textIn(object.kind), splitApiVersion(textIn(object.apiVersion))];
  const defines = ({ spec }: JsonObject) =>
    objectIn(spec).group === group && objectIn(objectIn(spec).names).kind === kind;
  const isBuiltIn = listResources(bootstrap()).some((resource) => resource.group === group);
  if (!kind || !group.includes('.') || isBuiltIn || others.some(defines)) return undefined;
  return looseDefinition({ group, kind, plural: `${kind.toLowerCase()}s`, isNamespaced: true, versions: [version] });
}
