import { type Document, isMap, isScalar, parseAllDocuments } from 'yaml';
import { KUBERNETES_YAML } from '../../apiserver/index.ts';
import type { Verb } from '../../scenario/index.ts';

export * from '../../scenario/index.ts';
export { formatFieldPath, parseFieldPath, withField } from '../../scenario/expression/field-path.ts';
export { OTHER_DOCUMENT, readSource } from '../../scenario/format/source.ts';

export function parseDocuments(text: string) {
  const documents = parseAllDocuments(text.replace(/^\uFEFF/, ''), KUBERNETES_YAML);
  const isEmpty = ({ contents }: Document) => !contents || (isScalar(contents) && contents.value === null);
  return { documents, main: documents.find((each) => !isEmpty(each) && !(isMap(each.contents) && each.has('kind'))) };
}

const WRITE_KEYS = ['from', 'body', 'set', 'manager'];
export const VERB_KEYS: Readonly<Record<Verb, readonly string[]>> = {
  get: ['cached'],
  list: ['cached'],
  watch: [],
  create: WRITE_KEYS,
  put: WRITE_KEYS,
  patch: [...WRITE_KEYS, 'type'],
  apply: [...WRITE_KEYS, 'force'],
  delete: ['body', 'set'],
};
