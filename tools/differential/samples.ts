import { readFileSync } from 'node:fs';
import { type JsonObject, parseYamlDocuments } from '../../src/apiserver/index.ts';

/** The documents of one file in `samples`. */
export const readSamples = (name: string) =>
  parseYamlDocuments(readFileSync(new URL(`samples/${name}.yaml`, import.meta.url), 'utf8')) as JsonObject[];
