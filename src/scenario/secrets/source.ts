// The secret values in a scenario's text.
import { Document } from 'yaml';
import { KUBERNETES_YAML } from '../../apiserver/index.ts';
import { equal, type Json } from '../../json/json.ts';
import { parseDocuments, readSource } from '../format/source.ts';
import { Placeholders, secretHolders } from './placeholders.ts';

/** The value of each YAML document in the text. */
function documentsOf(source: string): Json[] {
  const { scenario, manifests } = readSource(source);
  const { documents, main } = parseDocuments(source);
  return documents.map((document, index) => (document === main ? scenario : (manifests[index] ?? null)));
}

/** The Secrets and tokens whose real values the text holds. Throws a `ScenarioError` if it is not a scenario's YAML. */
export const secretsIn = (source: string) => secretHolders(documentsOf(source));

/** The text with placeholders. Its comments go too, since one beside a value in base 64 often spells that value out. */
export function withPlaceholders(source: string): string {
  const documents = documentsOf(source);
  const hidden = new Placeholders().hide(documents);
  if (equal(documents, hidden)) return source;
  return hidden
    .filter((value) => value !== null)
    .map((value) => new Document(value, { ...KUBERNETES_YAML, aliasDuplicateObjects: false }))
    .map((document) => document.toString({ lineWidth: 120 }))
    .join('---\n');
}
