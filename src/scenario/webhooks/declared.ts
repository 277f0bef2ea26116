// The webhooks that a scenario declares. They are expressions, so nothing is ever called.
import { base64 } from '@scure/base';
import {
  type CallOut,
  type CallOutReply,
  type ClusterState,
  replyWith,
  splitApiVersion,
  withoutEffect,
} from '../../apiserver/index.ts';
import type { Meter } from '../../cel/meter.ts';
import { resolveTarget } from '../../client/target.ts';
import { webhookConfiguration, type WebhookScope } from '../../client/webhook-configuration.ts';
import { parseFieldPath, withField } from '../../json/field-path.ts';
import { equal, type Json, type JsonObject, own } from '../../json/json.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import { type SourcePath, StepError } from '../../text/error.ts';
import { holds, type Scope } from '../expression/evaluate.ts';
import { lookUp } from '../expression/look-up.ts';
import { interpolate, interpolateText } from '../expression/template.ts';

export interface DeclaredWebhook extends Partial<WebhookScope> {
  /** That of a webhook in a configuration, or of a definition for `convert`. */
  readonly name: string;
  readonly path: SourcePath;
  /** CEL. When it is false, the write is allowed as it is. */
  readonly if?: string;
  readonly set?: JsonObject;
  readonly patch?: Json;
  readonly deny?: string;
  readonly warn?: string;
  /** The call fails with this text, and the failure policy decides. */
  readonly error?: string;
  /** The fields to set, by the version that is asked for. */
  readonly convert?: Readonly<Record<string, JsonObject>>;
}

export const isMutating = ({ set, patch }: DeclaredWebhook) => set !== undefined || patch !== undefined;

export const declarationFor = (declared: readonly DeclaredWebhook[], { webhook, type }: CallOut) =>
  declared.find(({ name, convert }) => name === webhook && !!convert === (type === 'conversion'));

interface Situation {
  readonly declared: readonly DeclaredWebhook[];
  readonly cluster: ClusterState;
  readonly meter: Meter;
}

/** A look-up is in the namespace of the request, unless it names another. */
function scopeFor({ declared, cluster, meter }: Situation, variables: JsonObject, home: string): Scope {
  const converting = (callOut: CallOut) => replyTo(declared, callOut, cluster, meter);
  const find = (text: string, namespace: string | undefined, wantsOne: boolean) =>
    lookUp(cluster, resolveTarget(cluster, text, namespace ?? (home || undefined)), text, wantsOne, converting);
  return {
    meter,
    variable: (name) => (name === 'now' ? new Date(cluster.now) : own(variables, name)),
    object: (text, namespace) => find(text, namespace, true)[0],
    objects: (text, namespace) => find(text, namespace, false),
  };
}

function withFields(object: Json, fields: JsonObject, scope: Scope): JsonObject {
  const values = Object.entries(objectIn(interpolate(fields, scope)));
  const set = (result: Json | undefined, [path, value]: [string, Json | undefined]) =>
    withField(result, parseFieldPath(path), value ?? undefined);
  return objectIn(values.reduce(set, object));
}

/** Operations that replace whole top-level fields. The timeline shows the finer difference. */
function patchBetween(before: JsonObject, after: JsonObject): Json[] {
  return Object.keys({ ...before, ...after }).flatMap((key): Json[] => {
    const [path, value] = [`/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`, own(after, key)];
    if (equal(own(before, key), value)) return [];
    return [value === undefined ? { op: 'remove', path } : { op: 'add', path, value }];
  });
}

function operationsOf({ set, patch }: DeclaredWebhook, object: Json, scope: Scope): Json[] {
  if (set) return object ? patchBetween(objectIn(object), withFields(object, set, scope)) : [];
  const operations = patch === undefined ? [] : interpolate(patch, scope);
  if (!Array.isArray(operations)) throw new StepError('its `patch` must be a list of JSON patch operations');
  return operations;
}

function admit(webhook: DeclaredWebhook, callOut: CallOut, situation: Situation): CallOutReply {
  const { object = null, oldObject = null, ...request } = objectIn(callOut.review.request);
  const scope = scopeFor(situation, { object, oldObject, request }, textIn(request.namespace));
  if (webhook.if !== undefined && !holds(webhook.if, scope)) return replyWith(callOut, { allowed: true });
  if (webhook.error !== undefined) return { error: interpolateText(webhook.error, scope) };
  const warnings = webhook.warn === undefined ? undefined : [interpolateText(webhook.warn, scope)];
  if (webhook.deny !== undefined) {
    const status = { code: 403, reason: 'Forbidden', message: interpolateText(webhook.deny, scope) };
    return replyWith(callOut, { allowed: false, status, warnings });
  }
  const operations = operationsOf(webhook, object, scope);
  if (operations.length === 0) return replyWith(callOut, { allowed: true, warnings });
  const patch = base64.encode(new TextEncoder().encode(printJson(operations)));
  return replyWith(callOut, { allowed: true, warnings, patchType: 'JSONPatch', patch });
}

function convert(webhook: DeclaredWebhook, callOut: CallOut, situation: Situation): CallOutReply {
  const { objects, desiredAPIVersion: apiVersion } = objectIn(callOut.review.request);
  const fields = own(webhook.convert, splitApiVersion(textIn(apiVersion)).version) ?? {};
  const convertedObjects = itemsIn(objects).map((object) => ({
    ...withFields(object, fields, scopeFor(situation, { object }, '')),
    apiVersion,
  }));
  return replyWith(callOut, { result: { status: 'Success' }, convertedObjects });
}

/** A mistake in a declaration, such as an expression that cannot be evaluated. */
export class WebhookError extends Error {
  readonly path: SourcePath;

  constructor(message: string, path: SourcePath) {
    super(message);
    this.path = path;
  }
}

/** A webhook that is not declared has no effect. Throws a `WebhookError`. */
export function replyTo(
  declared: readonly DeclaredWebhook[],
  callOut: CallOut,
  cluster: ClusterState,
  meter: Meter = { spent: 0 },
): CallOutReply {
  const webhook = declarationFor(declared, callOut);
  if (!webhook) return withoutEffect(callOut);
  try {
    return (webhook.convert ? convert : admit)(webhook, callOut, { declared, cluster, meter });
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
    throw new WebhookError(`The webhook ${webhook.name} cannot answer: ${error.message}`, webhook.path);
  }
}

/** The configurations of those that have `for`. Throws a `WebhookError`. */
export function configurationsOf(declared: readonly DeclaredWebhook[], cluster: ClusterState): JsonObject[] {
  return declared.flatMap((webhook) => {
    const { name, for: resources, operations, path } = webhook;
    try {
      return resources
        ? [webhookConfiguration(cluster, name, isMutating(webhook), { for: resources, operations })]
        : [];
    } catch (error) {
      throw error instanceof StepError ? new WebhookError(error.message, [...path, 'for']) : error;
    }
  });
}
