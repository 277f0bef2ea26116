// The objects on standard input, and the annotation in which apply remembers them.
import {
  type KubeObject,
  matchesLabels,
  parseLabelSelector,
  parseYamlDocuments,
  Refusal,
  YamlSyntaxError,
} from '../../../apiserver/index.ts';
import { quote } from '../../../go/print.ts';
import { marshalSorted } from './marshal.ts';
import { isObject, type Json, type JsonObject } from '../../../json/json.ts';
import { objectIn, textIn } from '../../../json/loose.ts';
import { Failure } from './failure.ts';
import type { Work } from './needs.ts';
import type { Session } from './session.ts';
import { collectionOf, STDIN, type Subject, subjectIn } from './subject.ts';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export type Manifest = Required<Subject>;

export const withMetadata = (object: KubeObject, fields: JsonObject): KubeObject => ({
  ...object,
  metadata: { ...object.metadata, ...fields },
});

export const withAnnotation = (object: KubeObject, key: string, value: string | undefined) =>
  withMetadata(object, { annotations: { ...object.metadata.annotations, [key]: value } });

/** The object, with itself in its last-applied annotation. */
export const withLastApplied = (object: KubeObject) =>
  withAnnotation(object, LAST_APPLIED, `${marshalSorted(withAnnotation(object, LAST_APPLIED, undefined))}\n`);

function documentsIn(stdin: Json | undefined): Json[] {
  try {
    return typeof stdin === 'string' ? parseYamlDocuments(stdin) : stdin == null ? [] : [stdin].flat();
  } catch (error) {
    if (!(error instanceof YamlSyntaxError)) throw error;
    throw new Failure(`error parsing STDIN: error converting YAML to JSON: ${error.message}`);
  }
}

function itemsOf(document: Json): JsonObject[] {
  const { kind, apiVersion, items } = objectIn(document);
  if (!Array.isArray(items) || !textIn(kind).endsWith('List')) return [objectIn(document)];
  const type = kind === 'List' ? {} : { apiVersion, kind: textIn(kind).slice(0, -'List'.length) };
  return items.flatMap((item) => itemsOf({ ...type, ...objectIn(item) }));
}

export const otherNamespace = (written: string, expected: string) =>
  new Failure(
    `the namespace from the provided object ${quote(written)} does not match the namespace ${quote(expected)}. You must pass '--namespace=${written}' to perform this operation.`,
  );

function* manifestOf(session: Session, fields: JsonObject): Work<Manifest> {
  const missing = ['apiVersion', 'kind'].filter((key) => !textIn(fields[key])).map((key) => `${key} not set`);
  if (missing.length > 0) {
    throw new Failure(
      `error validating ${STDIN}: error validating data: ${missing.length > 1 ? `[${missing.join(', ')}]` : missing.join()}; if you choose to ignore these errors, turn validation off with --validate=false`,
    );
  }
  const object = { ...fields, metadata: isObject(fields.metadata) ? fields.metadata : {} } as KubeObject;
  const { apiVersion, kind } = object;
  const [name, written] = [textIn(object.metadata.name), textIn(object.metadata.namespace)];
  const resource = session.resources.find((each) => each.apiVersion === apiVersion && each.info.kind === kind);
  if (!resource) {
    yield* session.send({ verb: 'list', path: collectionOf(subjectIn(session, 'customresourcedefinitions')) });
    throw new Failure(
      `resource mapping not found for name: ${quote(name)} namespace: ${quote(written)} from ${STDIN}: no matches for kind ${quote(kind)} in version ${quote(apiVersion)}\nensure CRDs are installed first`,
    );
  }
  const namespace = resource.info.namespaced ? written || session.namespace : '';
  if (namespace && session.flags.text('namespace') && namespace !== session.namespace)
    throw otherNamespace(namespace, session.namespace);
  return { resource, namespace, name, manifest: withMetadata(object, { namespace: namespace || undefined }) };
}

function selectorOf(session: Session) {
  try {
    return parseLabelSelector(session.flags.text('selector') ?? '');
  } catch (error) {
    throw error instanceof Refusal ? new Failure(error.message) : error;
  }
}

/** Those that cannot be used are noted as failures. */
export function* manifestsOf(session: Session): Work<Manifest[]> {
  const selector = selectorOf(session);
  const manifests: Manifest[] = [];
  for (const fields of documentsIn(session.stdin).flatMap(itemsOf)) {
    const read = yield* session.attempt(() => manifestOf(session, fields));
    if (read && matchesLabels(selector, read.manifest.metadata.labels ?? {})) manifests.push(read);
  }
  return manifests;
}
