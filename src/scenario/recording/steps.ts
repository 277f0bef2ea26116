// A call as the steps of a scenario.
import { type ClusterState, keyOf } from '../../apiserver/index.ts';
import { isManaged } from '../../client/http.ts';
import { ALL_NAMESPACES } from '../../client/target.ts';
import { formatFieldPath } from '../../json/field-path.ts';
import type { Json, JsonObject } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { literal, nameOfTarget } from '../import/imported.ts';
import { callsBehind, Carried, type PortableRequest, type Source, type Template } from './portable-request.ts';

export interface StepContext {
  readonly catalog: ClusterState;
  readonly variables: ReadonlyMap<PortableRequest, string>;
  /** Every object is in `default`, so no step has to say so. */
  readonly isOneNamespace: boolean;
  /** The keys of the objects that are created or deleted on the way, which another order may find missing. */
  readonly transient: ReadonlySet<string>;
}

/** The variable for an item that is taken out of a list. */
const ITEM = 'item';

function expressionOf({ call, item }: Source, { variables }: StepContext): string {
  if (!item) return variables.get(call) ?? '';
  const tests = Object.entries(item).flatMap(([field, value]) =>
    value ? `o.metadata.${field} == ${printJson(value)}` : [],
  );
  return `${variables.get(call)}.items.filter(o, ${tests.join(' && ')})[0]`;
}

/** Recorded text stays text, even where it looks like an expression. */
function fill(template: Template | undefined, context: StepContext): Json | undefined {
  if (template instanceof Carried)
    return `\${{ ${expressionOf(template.source, context)}.metadata.${template.field} }}`;
  if (typeof template === 'string') return literal({ template }).template;
  if (Array.isArray(template)) return template.map((item) => fill(item, context) ?? null);
  if (typeof template !== 'object' || template === null) return template;
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [fill(key, context), fill(value, context)]));
}

/** What a client knew without asking is no request. It takes a move, so that the search can try it at any moment. */
function stepsOfKnowing(call: PortableRequest, { catalog, variables }: StepContext): JsonObject[] {
  const { route, path } = call;
  const target = route ? nameOfTarget(catalog, route.resource, route.ref.name) : path;
  const place = [target, route?.ref.namespace].filter(Boolean).map((word) => printJson(word));
  return [
    { wait: '0s', note: `knows ${target} from a watch, a cache or an earlier read` },
    { let: { [variables.get(call) ?? '']: `\${{ object(${place.join(', ')}) }}` } },
  ];
}

export function stepsOf(
  call: PortableRequest,
  client: string,
  note: string | undefined,
  context: StepContext,
): JsonObject[] {
  if (!call.recorded) return stepsOfKnowing(call, context);
  const { verb, type, route, path, body, from } = call;
  const { fieldManager, force, ...rest } = call.query;
  const isForced = verb === 'apply' && force === 'true';
  const query = isForced || force === undefined ? rest : { ...rest, force };
  const isSpelled = route && /^[\w.:-]*$/.test(route.ref.name + route.ref.namespace);
  const namespace = isSpelled && route.resource.info.namespaced ? route.ref.namespace || ALL_NAMESPACES : undefined;
  const edits = from?.edits.map((edit) => [formatFieldPath(edit.path), edit.value ?? null]) ?? [];
  const step = {
    [verb]: isSpelled ? nameOfTarget(context.catalog, route.resource, route.ref.name, route.subresource) : path,
    namespace: namespace === 'default' && context.isOneNamespace ? undefined : namespace,
    type: type === 'merge' ? undefined : type,
    force: isForced || undefined,
    manager: fieldManager === client || !isManaged(verb) ? undefined : fieldManager,
    query: Object.keys(query).length > 0 ? query : undefined,
    as: context.variables.get(call),
    from: from && (from.source.item ? ITEM : context.variables.get(from.source.call)),
    set: edits.length > 0 ? Object.fromEntries(edits) : undefined,
    body: body ?? (from || !isManaged(verb) ? undefined : ''),
  };
  const picking = from?.source.item ? [{ let: { [ITEM]: `\${{ ${expressionOf(from.source, context)} }}` } }] : [];
  const mayBeMissing = callsBehind(call).filter(
    (read) => !read.recorded && read.route && context.transient.has(keyOf(read.route.ref)),
  );
  const condition = mayBeMissing.map((read) => `${context.variables.get(read)} != null`).join(' && ');
  return [...picking, { ...(fill(step, context) as JsonObject), if: condition || undefined, note }];
}
