import { bootstrap, SeedError, seedObjects } from '../../apiserver/index.ts';
import {
  importCurl,
  type Imported,
  importManifests,
  type MANIFEST_VERBS,
  type PastedManifest,
  readManifests,
} from '../../scenario/import/index.ts';
import { ScenarioError } from '../../text/error.ts';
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
  if (objects.some(({ kind }) => kind === 'Secret'))
    notes.push('A link to this scenario will hold the data of the Secret.');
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

/** A manifest may mention curl, and a curl command may hold a manifest, so the first line decides. */
function isScript(text: string): boolean {
  const first = text.split('\n').find((line) => !/^\s*(#|$)/.test(line)) ?? '';
  return /\bcurl\b/.test(text) && !/^\s*([-[{]|["']?\w+["']?:(\s|$))/.test(first);
}

export function readPasted(text: string, use: Use, outline: Outline): Pasted {
  if (!text.trim()) return NOTHING;
  let manifests: PastedManifest[] = [];
  try {
    if (isScript(text)) return { ...importCurl(text, outline.cluster), manifests };
    manifests = readManifests(text);
    if (use === 'given') return { manifests, steps: [], notes: notesOnSeeding(outline, manifests) };
    return {
      ...importManifests(
        manifests.map(({ object }) => object),
        use,
        outline.cluster,
      ),
      manifests,
    };
  } catch (error) {
    if (error instanceof ScenarioError) return { ...NOTHING, manifests, error: error.message };
    throw error;
  }
}
