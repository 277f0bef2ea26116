// Recordings: request sequences with the answers of a real kube-apiserver.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Json } from '../../src/json/json.ts';

export type Answer = {
  status: number;
  warnings?: string[];
  /** Parsed if it is JSON. For a watch, the list of its events. */
  body?: Json;
};

/** A string in a step may hold `${ns}`, the case's namespace, or `${2.metadata.uid}`, a value from step 2's answer. */
export interface Step {
  method: string;
  path: string;
  headers?: Record<string, string>;
  /** A string is sent as it is. `{ $from: 2, $merge: … }` is the answer to step 2 with a merge patch applied. */
  body?: Json;
  /** Wait this many milliseconds first, for the real server's caches. */
  after?: number;
  /** In place of a request: wait until the namespace is at rest, and compare a digest of it. */
  settle?: boolean;
  /** Repeat the request until it gets this status code. */
  until?: number;
  /** Compare the status code alone. */
  statusOnly?: boolean;
  /** The real message prints Go internals, so only behaviour is compared. */
  anyWording?: boolean;
  expect?: Answer;
}

export interface Case {
  name: string;
  /** Each request is sent in a second of its own, so the order and the times of `managedFields` are compared too. */
  slow?: boolean;
  steps: Step[];
}

export interface Topic {
  readonly name: string;
  readonly file: string;
  readonly cases: Case[];
}

const RECORDINGS = fileURLToPath(new URL('../../test/conformance/cases', import.meta.url));

function filesIn(place: string): string[] {
  if (!statSync(place).isDirectory()) return [place];
  return readdirSync(place)
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(place, name));
}

/** Reads the given files and folders, or all of the project's recordings. */
export function readTopics(places: readonly string[] = []): Topic[] {
  return (places.length > 0 ? places : [RECORDINGS]).flatMap(filesIn).map((file) => {
    try {
      return { name: basename(file, '.json'), file, cases: JSON.parse(readFileSync(file, 'utf8')) };
    } catch (cause) {
      throw new Error(`${file}: ${String(cause)}`, { cause });
    }
  });
}

/** One step a line, so that a new recording reads well as a diff. */
export function writeTopic({ file, cases }: Pick<Topic, 'file' | 'cases'>): void {
  const print = ({ name, slow, steps }: Case) =>
    `{"name":${JSON.stringify(name)},${slow ? '"slow":true,' : ''}"steps":[\n${steps.map((step) => `  ${JSON.stringify(step)}`).join(',\n')}\n]}`;
  writeFileSync(file, `[\n${cases.map(print).join(',\n')}\n]\n`);
}
