// One part of a scenario as a text of its own, for a small editor.
import { Document, isScalar, type Node, parseDocument, visit } from 'yaml';
import { KUBERNETES_YAML } from '../../apiserver/index.ts';
import type { SourcePath } from '../../text/error.ts';
import { Draft, print } from '../editor/document.ts';

/** A line for each field, however it was written. JSON loses its quotes, except where YAML needs them. */
export function unfold(node: Node): Node {
  visit(node, {
    Map(_, map) {
      for (const { key } of map.items) if (isScalar(key) && key.type === 'QUOTE_DOUBLE') key.type = undefined;
      map.flow = false;
    },
    Seq: (_, list) => void (list.flow &&= list.items.every(isScalar)),
  });
  return node;
}

export function fragmentOf(source: string, path: SourcePath): string {
  const node = new Draft(source).copy(path);
  if (!node || (isScalar(node) && node.value === null)) return '';
  const document = new Document(null, KUBERNETES_YAML);
  document.contents = Object.assign(unfold(node), { spaceBefore: false });
  return print(document).replace(/\n$/, '');
}

/** A document's contents with the comments around them, or nothing if it is empty. */
export function contentsOf({ contents, commentBefore, comment }: Document): Node | undefined {
  if (!contents || (isScalar(contents) && contents.value === null)) return undefined;
  const joined = (...parts: (string | null | undefined)[]) => parts.filter(Boolean).join('\n') || undefined;
  contents.commentBefore = joined(commentBefore, contents.commentBefore);
  contents.comment = joined(contents.comment, comment);
  return contents;
}

// A block scalar at the very end keeps the line break that `fragmentOf` took off.
export const readFragment = (text: string) => contentsOf(parseDocument(`${text}\n`, KUBERNETES_YAML));
