// Reading a client's steps as they are written, which may be unfinished.
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import { itemsOf, textOf, valueAt } from '../editor/paths.ts';
import { verbOf } from '../editor/scenario-shape.ts';

export interface PlacedStep {
  readonly path: SourcePath;
  readonly step: JsonObject;
}

/** A client is a list of steps, or a map that has one. */
export const stepsPath = (name: string, client: Json | undefined): SourcePath =>
  isObject(client) ? ['clients', name, 'steps'] : ['clients', name];

export const splitPath = (path: SourcePath): [list: SourcePath, index: number] => [
  path.slice(0, -1),
  Number(path.at(-1)),
];

function stepsUnder(list: Json | undefined, listPath: SourcePath): PlacedStep[] {
  return itemsOf(list).flatMap((item, index) => {
    const [path, step] = [[...listPath, index], objectIn(item)];
    return [{ path, step }, ...stepsUnder(step.steps, [...path, 'steps']), ...stepsUnder(step.else, [...path, 'else'])];
  });
}

/** All of a client's steps in reading order, nested ones included. */
export function stepsOf(root: Json | undefined, name: string): PlacedStep[] {
  const path = stepsPath(name, valueAt(root, ['clients', name]));
  return stepsUnder(valueAt(root, path), path);
}

export function targetOf(step: JsonObject): string {
  const verb = verbOf(step);
  return verb ? textOf(step[verb]) : '';
}

/** The steps before this one whose answers the client remembers. */
export function readsBefore(root: Json | undefined, path: SourcePath): PlacedStep[] {
  const steps = stepsOf(root, String(path[1]));
  const index = steps.findIndex((placed) => placed.path.join() === path.join());
  return steps.slice(0, Math.max(index, 0)).filter(({ step }) => step.as !== undefined);
}

export const isVersionOperation = (operation: Json) => objectIn(operation).path === '/metadata/resourceVersion';

export const versionPath = (step: JsonObject) => [
  step.delete === undefined ? 'metadata' : 'preconditions',
  'resourceVersion',
];

/** The version that a request names, or `null` where it takes the version out. */
export function writtenVersion(step: JsonObject): Json | undefined {
  if (Array.isArray(step.body)) return objectIn(step.body.find(isVersionOperation)).value;
  const written = [valueAt(step.set, [versionPath(step).join('.')]), valueAt(step.body, versionPath(step))];
  return written.find((value) => value !== undefined);
}

/** Whether the request tells the server which version it expects to find. */
export function sendsVersion(step: JsonObject): boolean {
  const version = writtenVersion(step);
  return version === undefined ? step.from !== undefined : Boolean(version);
}

/** The retry that a step stands directly in. */
export function retryAround(root: Json | undefined, path: SourcePath): SourcePath | undefined {
  const parent = path.slice(0, -2);
  return parent.length > 2 && valueAt(root, [...parent, 'retry']) !== undefined ? parent : undefined;
}

/** The first of `name`, `name2`, `name3`… that is free. */
export function freeName(name: string, taken: readonly string[], separator = ''): string {
  let candidate = name;
  for (let count = 2; taken.includes(candidate); count++) candidate = `${name}${separator}${count}`;
  return candidate;
}
