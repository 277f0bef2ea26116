// As much of a scenario as can be read while it is being edited, mistakes and all.
import { bootstrap, type ClusterState, SeedError, seedObjects } from '../../apiserver/index.ts';
import { resolveTarget } from '../../client/target.ts';
import type { Json, JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { OTHER_DOCUMENT, parseScenario, readSource, type Scenario, startCluster } from '../../scenario/index.ts';
import { parseLesson } from '../../scenario/lesson/index.ts';
import { ScenarioError, type SourcePath } from '../../text/error.ts';
import type { Trace } from '../../trace/trace.ts';
import { textOf } from './paths.ts';

export interface Manifest {
  readonly path: SourcePath;
  readonly value: JsonObject;
}

export interface Outline {
  /** Absent when the text is not YAML, or holds no scenario. */
  readonly root?: JsonObject;
  readonly manifests: readonly Manifest[];
  /** With the starting objects, if the server takes them. */
  readonly cluster: ClusterState;
  readonly error?: ScenarioError;
  readonly warnings?: Scenario['warnings'];
  readonly seedError?: SeedError;
  /** The first mistake in its `lesson`, which does not keep it from running. */
  readonly lessonProblems?: readonly { readonly message: string; readonly path?: SourcePath }[];
  /** The run of this text that is on the timeline. `outlineOf` runs nothing, and leaves it to its caller. */
  readonly trace?: Trace;
}

function manifestsAt(value: Json | undefined, path: SourcePath): Manifest[] {
  if (value == null) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => manifestsAt(item, [...path, index]));
  const fields = objectIn(value);
  return fields.kind === 'List' ? manifestsAt(fields.items, [...path, 'items']) : [{ path, value: fields }];
}

function attempt<T, E>(action: () => T, expected: new (...args: never[]) => E): { result?: T; error?: E } {
  try {
    return { result: action() };
  } catch (error) {
    if (error instanceof expected) return { error };
    throw error;
  }
}

function lessonProblemsOf(source: string): Outline['lessonProblems'] {
  const { error } = attempt(() => parseLesson(source), ScenarioError);
  return error && [{ message: error.reason, path: error.path }];
}

function read(source: string): Outline {
  const documents = attempt(() => readSource(source), ScenarioError).result;
  const root = documents && objectIn(documents.scenario);
  const manifests = [
    ...manifestsAt(root?.given, ['given']),
    ...manifestsAt([...(documents?.manifests ?? [])], [OTHER_DOCUMENT]),
  ];
  const { result: scenario, error } = attempt(() => parseScenario(source), ScenarioError);
  if (scenario)
    return {
      root,
      manifests,
      lessonProblems: scenario.lesson && lessonProblemsOf(source),
      cluster: startCluster(scenario),
      warnings: scenario.warnings,
    };
  const values = manifests.map(({ value }) => value);
  const seeded = attempt(() => seedObjects(bootstrap(), values), SeedError);
  return { root, manifests, cluster: seeded.result ?? bootstrap(), error, seedError: seeded.error };
}

let last: { source: string; outline: Outline } | undefined;

/** The form, its editors and its edits all ask about the same text, so the last answer is kept. */
export function outlineOf(source: string): Outline {
  if (last?.source !== source) last = { source, outline: read(source) };
  return last.outline;
}

/** What a step's target names, or nothing while it is misspelt or holds an expression. */
export function targetIn(cluster: ClusterState, target: Json | undefined, namespace?: Json) {
  return attempt(() => resolveTarget(cluster, textOf(target), textOf(namespace) || undefined), Error).result;
}
