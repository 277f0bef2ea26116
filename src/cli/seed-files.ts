import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseYamlDocuments } from '../apiserver/index.ts';
import type { Json } from '../json/json.ts';
import { decodeFile } from '../text/decode.ts';
import { UsageError } from './usage-error.ts';

export interface Seed {
  /** Its file and document, for an error to name. */
  readonly place: string;
  readonly manifest: Json;
}

function atPath<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UsageError(`${path}: ${(error as Error).message}`);
  }
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /\.(ya?ml|json)$/i.test(name));
  if (names.length === 0) throw new Error('the folder has no .yaml, .yml or .json file.');
  return names.sort().map((name) => join(path, name));
}

function seedsIn(file: string): Seed[] {
  const manifests = parseYamlDocuments(decodeFile(readFileSync(file)));
  if (manifests.length === 0) console.error(`Note: ${file} has no objects.`);
  return manifests.map((manifest, index) => ({ place: `${file}, document ${index + 1}`, manifest }));
}

/** The manifests in these files and folders. */
export const readSeeds = (paths: readonly string[]): Seed[] =>
  paths.flatMap((path) => atPath(path, () => filesAt(path))).flatMap((file) => atPath(file, () => seedsIn(file)));
