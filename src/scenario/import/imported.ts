import type { ClusterState, Resource } from '../../apiserver/index.ts';
import { resolveTarget } from '../../client/target.ts';
import { isDeeperThan, type JsonObject } from '../../json/json.ts';
import { ScenarioError } from '../../text/error.ts';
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
  return JSON.parse(JSON.stringify(step).replaceAll('${{', () => '$${{')) as JsonObject;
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
