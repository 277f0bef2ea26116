import { LineCounter, parseAllDocuments, parseDocument } from 'yaml';
import { KUBERNETES_YAML, parseYamlDocuments } from '../../apiserver/index.ts';
import type { Problem } from './code-editor.tsx';

/** Why a text cannot be read as one YAML document or, with `several`, as any number of them. */
export function yamlProblems(text: string, several = false): Problem[] {
  const lineCounter = new LineCounter();
  const options = { ...KUBERNETES_YAML, lineCounter, prettyErrors: false };
  const [error] = (several ? parseAllDocuments(text, options) : [parseDocument(text, options)]).flatMap(
    ({ errors }) => errors,
  );
  if (error) {
    const [from, to] = [lineCounter.linePos(error.pos[0]), lineCounter.linePos(error.pos[1])];
    const message = error.code === 'MULTIPLE_DOCS' ? 'Only one YAML document fits here.' : error.message;
    return [{ message, position: { line: from.line, column: from.col, endLine: to.line, endColumn: to.col } }];
  }
  try {
    parseYamlDocuments(text);
    return [];
  } catch (aliasError) {
    return [{ message: (aliasError as Error).message }];
  }
}
