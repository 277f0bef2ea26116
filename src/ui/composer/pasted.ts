import { bootstrap, SeedError, seedObjects } from '../../apiserver/index.ts';
import {
  importCommands,
  type Imported,
  importManifests,
  isScript,
  type MANIFEST_VERBS,
  type PastedManifest,
  readManifests,
} from '../../scenario/import/index.ts';
import { ScenarioError } from '../../text/error.ts';
import { isAuditLog } from '../../trace/audit/detect.ts';
import type { Outline } from '../editor/outline.ts';
import { nameOf } from './address.ts';
import { twinOf } from './object-edits.ts';

/** What pasted manifests become: starting objects, or steps with one verb. */
export type Use = 'given' | (typeof MANIFEST_VERBS)[number];

export interface Pasted extends Imported {
  readonly manifests: readonly PastedManifest[];
  readonly error?: string;
}

const NOTHING: Pasted = { manifests: [], steps: [], notes: [] };

function notesOnSeeding(outline: Outline, manifests: readonly PastedManifest[]): string[] {
  const objects = manifests.map(({ object }) => object);
  const notes = objects
    .filter((object) => twinOf(outline, object))
    .map((object) => `This replaces the starting ${object.kind} ${nameOf(object)}.`);
  const others = outline.manifests.filter((kept) => !objects.some((object) => twinOf(outline, object) === kept));
  try {
    seedObjects(bootstrap(), [...others.map(({ value }) => value), ...objects]);
  } catch (error) {
    if (!(error instanceof SeedError)) throw error;
    if (error.index >= others.length)
      notes.push(`The server refuses this as it stands. You can add it and then correct it: ${error.message}`);
  }
  return notes;
}

export function readPasted(text: string, use: Use, outline: Outline): Pasted {
  if (!text.trim()) return NOTHING;
  if (isAuditLog({ name: '', text }))
    return { ...NOTHING, error: 'This is an audit log. Save it as a file, and drop that on the page.' };
  let manifests: PastedManifest[] = [];
  try {
    if (isScript(text)) return { ...importCommands(text, outline.cluster), manifests };
    const leftOut: string[] = [];
    manifests = readManifests(text, (note) => leftOut.push(note));
    const objects = manifests.map(({ object }) => object);
    const { steps, notes } =
      use === 'given'
        ? { steps: [], notes: notesOnSeeding(outline, manifests) }
        : importManifests(objects, use, outline.cluster);
    return { manifests, steps, notes: [...leftOut, ...notes] };
  } catch (error) {
    if (error instanceof ScenarioError) return { ...NOTHING, manifests, error: error.message };
    throw error;
  }
}
