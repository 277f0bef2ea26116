import { type ClusterState, type Resource, SeedError, seedObjects } from '../../apiserver/index.ts';
import { resolveTarget } from '../../client/target.ts';
import { isDeeperThan, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { printJson, readJson } from '../../json/text.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';

/** Steps as a scenario's YAML holds them, and a sentence for each thing that did not carry over. */
export interface Imported {
  readonly steps: readonly JsonObject[];
  readonly notes: readonly string[];
}

/** A scenario reads `${{` as the start of an expression, and pasted text holds none. */
export function literal(step: JsonObject): JsonObject {
  if (isDeeperThan(LIMITS.depth, step))
    throw new ScenarioError(`The body is nested more than ${LIMITS.depth} levels deep.`);
  return readJson(printJson(step).replaceAll('${{', () => '$${{')) as JsonObject;
}

/** The shortest spelling that leads to this very version of the resource: `deployment/web`, `events.v1.events.k8s.io`. */
export function nameOfTarget(cluster: ClusterState, resource: Resource, name = '', subresource = ''): string {
  const { info, group, version, apiVersion } = resource;
  const word = name ? info.kind.toLowerCase() : info.name;
  const isPlain = resolveTarget(cluster, word).resource?.apiVersion === apiVersion;
  return [isPlain ? word : `${word}.${version}.${group}`, name, subresource].filter(Boolean).join('/');
}

export const errorAt = (line: number, reason: string) =>
  new ScenarioError(reason, { line, column: 1, endLine: line + 1, endColumn: 1 });

/** The cluster with the kinds that these steps define, so that later steps can name them. */
function withDefinitions(cluster: ClusterState, steps: readonly JsonObject[]): ClusterState {
  const definitions = steps.map(({ body }) => objectIn(body)).filter(({ kind }) => kind === 'CustomResourceDefinition');
  try {
    return definitions.length > 0 ? seedObjects(cluster, definitions) : cluster;
  } catch (error) {
    if (error instanceof SeedError) return cluster;
    throw error;
  }
}

/** Imports the parts of a paste in turn. One that is refused becomes a note, unless nothing else gives a step. */
export function importEach<Part>(
  parts: readonly Part[],
  start: ClusterState,
  importPart: (part: Part, cluster: ClusterState) => Imported,
): Imported {
  const steps: JsonObject[] = [];
  const notes = new Set<string>();
  let firstMistake: ScenarioError | undefined;
  let cluster = start;
  for (const part of parts) {
    const result = orMistake(() => importPart(part, cluster));
    if (result instanceof ScenarioError) {
      firstMistake ??= result;
      notes.add(leftOutNote(result));
      continue;
    }
    steps.push(...result.steps);
    for (const note of result.notes) notes.add(note);
    cluster = withDefinitions(cluster, result.steps);
  }
  if (firstMistake && steps.length === 0) throw firstMistake;
  return { steps, notes: [...notes] };
}

export const leftOutNote = ({ position, reason }: ScenarioError) =>
  `${position ? `Line ${position.line}` : 'One object'} was left out. ${reason}`;
