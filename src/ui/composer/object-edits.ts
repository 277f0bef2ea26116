import type { JsonObject } from '../../json/json.ts';
import type { PastedManifest } from '../../scenario/import/index.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import type { Outline } from '../editor/outline.ts';
import { nameOf, namespaceOf } from './address.ts';
import { append } from './edits.ts';
import { contentsOf, unfold } from './fragment.ts';
import type { ObjectTemplate } from './object-templates.ts';
import { freeName } from './steps.ts';

/** The starting object that has the same kind, namespace and name. */
export function twinOf({ manifests }: Outline, object: JsonObject) {
  const isSame = (other: JsonObject) =>
    other.kind === object.kind && nameOf(other) === nameOf(object) && namespaceOf(other) === namespaceOf(object);
  return nameOf(object) ? manifests.find(({ value }) => isSame(value)) : undefined;
}

export function addTemplate(draft: Draft, outline: Outline, { objects }: ObjectTemplate): SourcePath {
  const [main = {}] = objects.slice(-1);
  const taken = outline.manifests.filter(({ value }) => value.kind === main.kind).map(({ value }) => nameOf(value));
  const needed = objects.slice(0, -1).filter((object) => !twinOf(outline, object));
  return append(draft, ['given'], ...needed, { ...main, metadata: { name: freeName(nameOf(main), taken, '-') } });
}

/** Each keeps its comments, and takes the place of a starting object of the same name. */
export function addPasted(draft: Draft, outline: Outline, pasted: readonly PastedManifest[]): void {
  for (const { object, node, document } of pasted) {
    if (node === document.contents) contentsOf(document);
    const value = draft.detach(node.flow ? unfold(node) : node, document);
    const twin = twinOf(outline, object);
    if (twin) draft.set(twin.path, value);
    else append(draft, ['given'], value);
  }
}
