// The secret values in the text of a scenario, or of manifests.
import { Document } from 'yaml';
import { KUBERNETES_YAML } from '../../apiserver/index.ts';
import { equal, type Json } from '../../json/json.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { parseDocuments, readSource } from '../format/source.ts';
import { Placeholders, secretHolders } from './placeholders.ts';

/** Each YAML document with its value. A text that cannot be read has none, and cannot be shared either. */
function documentsOf(source: string): { document: Document; value: Json }[] {
  const read = orMistake(() => readSource(source));
  if (read instanceof ScenarioError) return [];
  const { documents, main } = parseDocuments(source);
  return documents.map((document, index) => ({
    document,
    value: document === main ? read.scenario : (read.manifests[index] ?? null),
  }));
}

/** The Secrets and tokens whose real values the text holds. */
export const secretsIn = (source: string) => secretHolders(documentsOf(source).map(({ value }) => value));

/** A document that changes loses its comments, since one beside a value in base 64 often spells that value out. */
export function withPlaceholders(source: string): string {
  const documents = documentsOf(source);
  const values = documents.map(({ value }) => value);
  const hidden = new Placeholders().hide(values);
  if (equal(values, hidden)) return source;
  return documents
    .map(({ document, value }, index) =>
      equal(value, hidden[index])
        ? document
        : new Document(hidden[index], { ...KUBERNETES_YAML, aliasDuplicateObjects: false }),
    )
    .map((document) => document.toString({ lineWidth: 120, directives: false }))
    .join('---\n');
}
