// What is wrong with a scenario, or was refused when it ran, and where in its YAML that is.
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import { locate } from '../../scenario/index.ts';
import type { Position, SourcePath } from '../../text/error.ts';
import { denialOf, isByPolicy } from '../../trace/explain/admission.ts';
import { explain } from '../../trace/explain/explain.ts';
import { whose } from '../../trace/explain/history.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Outline } from './outline.ts';
import { childrenOf, pointerPath, startsWith, textOf, valueAt } from './paths.ts';

export interface ScenarioProblem {
  readonly message: string;
  readonly path?: SourcePath;
  /** The field of the object, where the server named one. */
  readonly field?: string;
  /** For YAML that cannot be read, which has no paths. */
  readonly position?: Position;
}

/** A value in the YAML, with the field of the object that it goes into. */
interface Written {
  readonly path: SourcePath;
  readonly field: SourcePath;
  readonly value: Json | undefined;
}

/** Reads both the server's paths and those of `set`. An item named by its keys, `[name="a"]`, matches any index. */
function fieldPath(text: string): SourcePath {
  return [...text.matchAll(/\[["']?(.*?)["']?\]|[^.[]+/g)].map(([name, inner = name]) =>
    /^\d+$|=/.test(inner) ? Number(inner) : inner,
  );
}

const writtenIn = (value: Json | undefined, path: SourcePath, field: SourcePath): Written[] => [
  { path, field, value },
  ...childrenOf(value).flatMap(([key, child]) => writtenIn(child, [...path, key], [...field, key])),
];

function writtenByStep({ body, set }: JsonObject, step: SourcePath): Written[] {
  const inBody = Array.isArray(body)
    ? body.flatMap((operation, index) => {
        const { path, value } = objectIn(operation);
        return writtenIn(value, [...step, 'body', index, 'value'], pointerPath(textOf(path)));
      })
    : isObject(body)
      ? writtenIn(body, [...step, 'body'], [])
      : [];
  const inSet = Object.entries(objectIn(set)).flatMap(([key, value]) =>
    writtenIn(value, [...step, 'set', key], fieldPath(key)),
  );
  return [...inSet, ...inBody];
}

/**
 * The server names a field of the merged object, whose lists may be in another order than the patch's, and for a bad
 * label it names only the map. So the value that it quotes counts for more than the path.
 */
function placeOf(written: readonly Written[], field: string, message: string): SourcePath | undefined {
  const wanted = fieldPath(field);
  const quoted = /value: "?(.*?)"?(?::|$)/.exec(message)?.[1];
  function fit({ field: path, value }: Written): number {
    const differs = (key: string | number, index: number) =>
      typeof key === 'number' ? typeof path[index] !== 'number' : path[index] !== key;
    const shared = wanted.some(differs) ? wanted.findIndex(differs) : wanted.length;
    const isQuoted = shared > 0 && shared >= wanted.length - 2 && (textOf(value) === quoted || path.at(-1) === quoted);
    const exact = wanted.filter((key, index) => path[index] === key).length;
    return (isQuoted ? 1000 : 0) + shared * 10 + exact - (path.length - shared) * 2;
  }
  const [best] = written.toSorted((a, b) => fit(b) - fit(a));
  return best && fit(best) >= 0 ? best.path : undefined;
}

function refusals({ root }: Outline, trace: Trace): ScenarioProblem[] {
  const explained = new Set<string>();
  return trace.requests.flatMap(({ index, step, verb, response }) => {
    const namesFields = response?.status === 422 || (verb === 'apply' && response?.status === 409);
    if (!step || !namesFields || explained.has(step.join())) return [];
    explained.add(step.join());
    const written = writtenByStep(objectIn(valueAt(root, step)), step);
    return explain(trace, index).fields.map(({ path, message }) => ({
      message: `${path}: ${message}`,
      path: placeOf(written, path, message) ?? step,
      field: path,
    }));
  });
}

/** Points at the expression of a policy, or at the webhook, that refused a request. */
function denials({ root, manifests }: Outline, { requests }: Trace): ScenarioProblem[] {
  return requests.flatMap((request) => {
    const denial = denialOf(request);
    if (!denial) return [];
    const { by, source, field = '' } = denial;
    const kind = isByPolicy(denial) ? /^ValidatingAdmissionPolicy$/ : /WebhookConfiguration$/;
    const holder = manifests.find(
      ({ value }) => kind.test(textOf(value.kind)) && objectIn(value.metadata).name === source?.name,
    );
    const declared = !isByPolicy(denial) && valueAt(root, ['webhooks', by]) ? ['webhooks', by] : undefined;
    const path = declared ?? (holder && [...holder.path, ...fieldPath(field)]);
    return path ? [{ message: `This refused ${whose(request)} of ${request.label}.`, path }] : [];
  });
}

function mistakes({ error, seedError, manifests }: Outline): ScenarioProblem[] {
  if (!error) return [];
  const manifest = seedError && manifests[seedError.index];
  const causes = seedError?.status?.details?.causes ?? [];
  if (!manifest || causes.length === 0 || !startsWith(error.path ?? [], manifest.path)) {
    return [{ message: error.reason, path: error.path, position: error.position }];
  }
  const written = writtenIn(manifest.value, manifest.path, []);
  return causes.map(({ field = '', message = '' }) => ({
    message: `${field}: ${message}`,
    path: placeOf(written, field, message) ?? manifest.path,
  }));
}

/** A scenario with a mistake has not run, so `trace` is then of an earlier text. */
export function problemsOf(outline: Outline, trace?: Trace): ScenarioProblem[] {
  const found = outline.error || !trace ? mistakes(outline) : [...refusals(outline, trace), ...denials(outline, trace)];
  const problems = [...found, ...(outline.warnings ?? []), ...(outline.lessonProblems ?? [])];
  // The server validates some fields more than once, and reports each time.
  return [...new Map(problems.map((problem) => [printJson(problem), problem])).values()];
}

/** The first line of what a path leads to: a squiggle under twenty lines would point at nothing. */
export function firstLineOf(text: string, path: SourcePath): Position | undefined {
  const position = locate(text, path);
  if (!position || position.endLine === position.line) return position;
  return { ...position, endLine: position.line, endColumn: (text.split('\n')[position.line - 1]?.length ?? 0) + 1 };
}

/** Where a problem of the step at `step` lies in the object that the step would leave. */
export function placeInObject(object: JsonObject, problem: ScenarioProblem, step: SourcePath): SourcePath | undefined {
  if (problem.field) return placeOf(writtenIn(object, [], []), problem.field, problem.message);
  const [part, ...rest] = problem.path?.slice(step.length) ?? [];
  if (part === 'set') return [...fieldPath(String(rest[0] ?? '')), ...rest.slice(1)];
  return part === 'body' && typeof rest[0] === 'string' ? rest : undefined;
}
