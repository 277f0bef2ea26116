import { readFileSync } from 'node:fs';
import { parseYamlDocuments } from '../../src/apiserver/index.ts';
import type { JsonObject } from '../../src/json/json.ts';

/** The documents of one file in `samples`. */
export const readSamples = (name: string) =>
  parseYamlDocuments(readFileSync(new URL(`samples/${name}.yaml`, import.meta.url), 'utf8')) as JsonObject[];
