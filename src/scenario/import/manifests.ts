// Pasted manifests, as starting objects or as steps.
import { type Document, isMap, isSeq, LineCounter, parseAllDocuments, type YAMLMap } from 'yaml';
import {
  type ClusterState,
  findKind,
  type KubeObject,
  KUBERNETES_YAML,
  mergePatch,
  parseYamlDocuments,
} from '../../apiserver/index.ts';
import { separateJsonDocuments } from '../../json/json-stream.ts';
import { isObject, type JsonObject } from '../../json/json.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { errorAt, importEach, type Imported, leftOutNote, literal, nameOfTarget } from './imported.ts';

export interface PastedManifest {
  readonly object: KubeObject;
  /** With its comments. */
  readonly node: YAMLMap;
  readonly document: Document;
}

function manifestsIn(node: unknown, document: Document, lineOf: (node: unknown) => number): PastedManifest[] {
  if (isSeq(node)) return node.items.flatMap((item) => manifestsIn(item, document, lineOf));
  if (!isMap(node))
    throw errorAt(lineOf(node), 'This is not a Kubernetes object, which has `apiVersion`, `kind` and `metadata`.');
  const object = node.toJS(document, { maxAliasCount: -1 }) as KubeObject;
  const items: unknown = node.get('items');
  if (typeof object.kind === 'string' && object.kind.endsWith('List') && node.has('items')) {
    // The items of a typed list, as the API gives it, name neither their kind nor their version.
    const type =
      object.kind === 'List' ? {} : { kind: object.kind.slice(0, -'List'.length), apiVersion: object.apiVersion };
    for (const item of isSeq(items) ? items.items.filter(isMap) : []) {
      for (const [key, value] of Object.entries(type))
        if (!item.has(key)) item.items.unshift(document.createPair(key, value));
    }
    return isSeq(items) ? manifestsIn(items, document, lineOf) : [];
  }
  const { name, generateName } = isObject(object.metadata) ? object.metadata : {};
  const needed = { kind: object.kind, apiVersion: object.apiVersion, 'metadata.name': name ?? generateName };
  for (const [field, value] of Object.entries(needed)) {
    if (typeof value !== 'string' || !value) throw errorAt(lineOf(node), `This object needs a \`${field}\`, as text.`);
  }
  return [{ object, node, document }];
}

/**
 * The objects in YAML or JSON as people have it: several documents, empty ones, lists. With `onLeftOut`, a document
 * that is something else, such as the first lines that Helm prints, is passed over if there are objects beside it.
 */
export function readManifests(pasted: string, onLeftOut?: (note: string) => void): PastedManifest[] {
  const text = separateJsonDocuments(pasted.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
  try {
    // This also bounds the aliases and the depth of what is read below.
    parseYamlDocuments(text);
  } catch (error) {
    throw new ScenarioError(`This is not valid YAML: ${(error as Error).message.replace(/^yaml: /, '')}.`);
  }
  const lineCounter = new LineCounter();
  const lineOf = (node: unknown) => lineCounter.linePos((node as YAMLMap | null)?.range?.[0] ?? 0).line;
  const mistakes: ScenarioError[] = [];
  const manifests = parseAllDocuments(text, { ...KUBERNETES_YAML, lineCounter }).flatMap((document) => {
    const [repeatedKey] = document.errors;
    if (repeatedKey) throw errorAt(lineCounter.linePos(repeatedKey.pos[0]).line, 'This key appears twice.');
    if (document.toJS({ maxAliasCount: -1 }) === null) return [];
    const found = orMistake(() => manifestsIn(document.contents, document, lineOf));
    if (!(found instanceof ScenarioError)) return found;
    mistakes.push(found);
    return [];
  });
  if (mistakes[0] && (!onLeftOut || manifests.length === 0)) throw mistakes[0];
  for (const mistake of mistakes) onLeftOut?.(leftOutNote(mistake));
  if (manifests.length === 0) throw new ScenarioError('There is no object in this text.');
  return manifests;
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const SET_BY_SERVER = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
];

/** A saved object as its author would have written it, without what a cluster and kubectl added. */
export function withoutLeftovers(object: JsonObject): KubeObject {
  const { annotations } = (object as KubeObject).metadata ?? {};
  const hasOthers = Object.keys(annotations ?? {}).some((key) => key !== LAST_APPLIED);
  const metadata = Object.fromEntries(SET_BY_SERVER.map((field) => [field, null]));
  return mergePatch(object, {
    status: null,
    metadata: { ...metadata, annotations: hasOthers ? { [LAST_APPLIED]: null } : null },
  }) as KubeObject;
}

export const MANIFEST_VERBS = ['apply', 'create', 'put'] as const;

export function importManifests(
  objects: readonly KubeObject[],
  verb: (typeof MANIFEST_VERBS)[number],
  start: ClusterState,
): Imported {
  const isDefinition = ({ kind }: KubeObject) => Number(kind === 'CustomResourceDefinition');
  const definitionsFirst = objects.toSorted((a, b) => isDefinition(b) - isDefinition(a));
  return importEach(definitionsFirst, start, (object, cluster) => {
    const { apiVersion, kind, metadata } = object;
    const resource = findKind(cluster, apiVersion, kind);
    if (!resource) {
      throw new ScenarioError(
        `The server has no kind ${kind} in ${apiVersion}. If it is a custom resource, paste its definition with it.`,
      );
    }
    // Only a create can generate a name.
    const action = metadata.name ? verb : 'create';
    const step = literal({
      [action]: nameOfTarget(cluster, resource, action === 'create' ? '' : metadata.name),
      body: withoutLeftovers(object),
    });
    const wasStored = metadata.uid ?? metadata.resourceVersion;
    return {
      steps: [step],
      notes: wasStored ? ['What the cluster had added, such as uid, resourceVersion and status, was left out.'] : [],
    };
  });
}
