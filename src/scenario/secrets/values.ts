// Finds the values of Secrets, and tokens, wherever manifests and steps can hold them.
import { parseYamlDocuments } from '../../apiserver/index.ts';
import { VERBS } from '../../client/verbs.ts';
import { type FieldPath, parseFieldPath } from '../../json/field-path.ts';
import { equal, isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import { mapWords } from './command-words.ts';

/** A number is a mistake in a Secret, but may be a password all the same. */
export type Scalar = string | number | bigint;

export interface SecretValue {
  /** What holds it, such as `secret/login in shop`. */
  readonly holder: string;
  readonly value: Scalar;
  readonly isBase64: boolean;
}

/** Gives what takes the value's place. */
type Replace = (found: SecretValue) => Scalar;

/** The same, within one holder. */
type Hide = (value: Scalar, isBase64?: boolean) => Scalar;

const SECRET_TARGET = /^(?:secrets?(?:\.[\w.]*)?|\/?api\/v1\/(?:namespaces\/[^/]+\/)?secrets)(?:\/([^/?]*)|\?|$)/i;
const TOKEN_TARGET = /tokenreview|\/token(\?|$)/i;
/** Annotations in which kubectl and other tools keep a copy of the object, or of its token. */
const COPYING_ANNOTATION = /applied|original|token-secret\.value/;
/** One expression without a quoted text in it. It holds no value of its own. */
const REFERENCE = /^\$\{\{[^'"}]*\}\}$/;
/** Helm keeps a release, Secrets and all, gzipped under `release`, and may keep it in a ConfigMap. */
const GZIP_IN_BASE64 = 'H4sI';

function mapChildren(value: Json, change: (child: Json, key: string | number) => Json): Json {
  if (Array.isArray(value)) return value.map(change);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => (child === undefined ? [] : [[key, change(child, key)]])),
  );
}

function documentsIn(text: string): Json[] | undefined {
  try {
    const documents = parseYamlDocuments(text);
    return documents.length > 0 && documents.every((each) => typeof each === 'object') ? documents : undefined;
  } catch {
    return undefined;
  }
}

/** Changes the JSON or YAML in a text. A text that needs no change keeps its spelling. */
function mapText(text: string, change: (document: Json) => Json): string | undefined {
  const documents = documentsIn(text);
  const changed = documents?.map(change);
  if (!changed || equal(documents, changed)) return changed && text;
  return changed.map((document) => printJson(document)).join('\n---\n') + (text.endsWith('\n') ? '\n' : '');
}

/** `value` is the part of a Secret that is found at `path`. */
function mapSecretPart(value: Json, path: FieldPath, hide: Hide): Json {
  if (typeof value === 'object' || typeof value === 'boolean')
    return mapChildren(value, (child, key) => mapSecretPart(child, [...path, key], hide));
  const [field, key, annotation] = path.map(String);
  // A field in the wrong case holds a password all the same, and a step's `set` spells a whole path as one key.
  const holder = /^(string)?data(?=$|[.[])/i.exec(field ?? '')?.[0];
  if (holder) return key === '$patch' ? value : hide(value, holder === 'data');
  if (field !== 'metadata' || key !== 'annotations' || typeof value !== 'string') return value;
  const copy = value.startsWith('{') ? mapText(value, (object) => mapSecretPart(object, [], hide)) : undefined;
  return copy ?? (COPYING_ANNOTATION.test(annotation ?? '') ? hide(value) : value);
}

/** The body of a request for a Secret: an object, any kind of patch, or raw text. */
function mapSecretBody(body: Json, hide: Hide): Json {
  if (typeof body === 'string') return mapText(body, (document) => mapSecretBody(document, hide)) ?? hide(body);
  if (!Array.isArray(body)) return mapSecretPart(body, [], hide);
  return body.map((operation) => {
    if (!isObject(operation) || operation.value === undefined) return mapSecretPart(operation, [], hide);
    const path = textIn(operation.path).split('/').filter(Boolean);
    return { ...operation, value: mapSecretPart(operation.value, path, hide) };
  });
}

function fieldPathOf(text: string): FieldPath {
  try {
    return parseFieldPath(text);
  } catch {
    return text.split('.');
  }
}

function mapTokens(value: Json, hide: Hide): Json {
  return mapChildren(value, (child, key) =>
    typeof child === 'string' && /(^|\.)token$/.test(String(key)) ? hide(child) : mapTokens(child, hide),
  );
}

function mapCommand(command: string, hide: Hide): string {
  return mapWords(command, (word, previous) => {
    const [, flag = previous, value = word] = /^(--[\w-]+(?==)|-p)=?(.+)$/s.exec(word) ?? [];
    const lead = word.slice(0, word.length - value.length);
    if (flag === '--from-literal') return lead + value.replace(/(?<==).+/s, (literal) => String(hide(literal)));
    if (flag === '--docker-password') return lead + hide(value);
    return flag === '-p' || flag === '--patch' ? lead + textIn(mapSecretBody(value, hide)) : word;
  });
}

function holderOf(kind: string, name: string, namespace: Json | undefined): string {
  const place = textIn(namespace) && namespace !== 'default' ? ` in ${textIn(namespace)}` : '';
  return (name ? `${kind.toLowerCase()}/${name}` : `a ${kind}`) + place;
}

/** The name of the Secret that a step is about, which is empty for the collection. */
function secretNamedBy(step: JsonObject): string | undefined {
  const words = textIn(step.kubectl).split(/\s+/);
  const targets = [...VERBS.map((verb) => textIn(step[verb])), ...words];
  const match = targets.map((target) => SECRET_TARGET.exec(target)).find(Boolean);
  if (!match) return undefined;
  const following = words.slice(words.indexOf(match.input) + 1);
  return match[1] ?? following.find((word) => !/^(-|(generic|tls|docker-registry)$)/.test(word)) ?? '';
}

/** A copy of manifests, steps or a whole scenario, with each secret value in it replaced. */
export function mapSecretValues(root: Json, replace: Replace): Json {
  function hiding(kind: string, object: Json | undefined, name?: string, namespace?: Json): Hide {
    const metadata = objectIn(objectIn(object).metadata);
    const named = name || textIn(metadata.name ?? metadata.generateName);
    const holder = holderOf(kind, named, namespace ?? metadata.namespace);
    return (value, isBase64 = false) =>
      value === '' || REFERENCE.test(String(value)) ? value : replace({ holder, value, isBase64 });
  }

  function visitSecretStep(step: JsonObject, name: string): Json {
    const hide = hiding('Secret', step.body, name, step.namespace);
    return mapChildren(step, (child, key) => {
      if (key === 'body') return mapSecretBody(child, hide);
      if (key === 'kubectl') return mapCommand(textIn(child), hide);
      if (key !== 'set') return child;
      return mapChildren(child, (value, path) => mapSecretPart(value, fieldPathOf(String(path)), hide));
    });
  }

  function visit(value: Json): Json {
    if (typeof value === 'string') return (/\bkind"?:\s*"?Secret/.test(value) && mapText(value, visit)) || value;
    if (!isObject(value)) return mapChildren(value, visit);
    const { kind, items, release } = value;
    if (kind === 'Secret') return mapSecretPart(value, [], hiding(kind, value));
    if (kind === 'SecretList' && Array.isArray(items))
      return { ...value, items: items.map((item) => mapSecretPart(item, [], hiding('Secret', item))) };
    if (kind === 'TokenReview' || kind === 'TokenRequest' || TOKEN_TARGET.test(textIn(value.create)))
      return mapTokens(value, hiding('token', {}));
    if (textIn(release).startsWith(GZIP_IN_BASE64))
      return { ...value, release: hiding('Helm release', {})(textIn(release), true) };
    const name = secretNamedBy(value);
    return name === undefined ? mapChildren(value, visit) : visitSecretStep(value, name);
  }

  return visit(root);
}

/** A copy with each string changed, keys aside. */
export function mapStrings(value: Json, change: (text: string, path: FieldPath) => string, path: FieldPath = []): Json {
  if (typeof value === 'string') return change(value, path);
  return mapChildren(value, (child, key) => mapStrings(child, change, [...path, key]));
}
