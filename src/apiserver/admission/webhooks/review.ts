// Asking one admission webhook: whether it is for this write, the AdmissionReview that it is sent, and its answer.
import { quote } from '../../../go/print.ts';
import { clone, isObject, type Json } from '../../../json/json.ts';
import { objectIn, textIn } from '../../../json/loose.ts';
import { rememberingObjects } from '../../../json/remember.ts';
import { compileConditions } from '../../expressions/compile.ts';
import type { admissionregistration, meta } from '../../generated/types.ts';
import type { KubeObject, ObjectRef } from '../../object.ts';
import type { Resource } from '../../resource.ts';
import { jsonTypeOf } from '../../schema/scalars.ts';
import { forbiddenRequest, internalError, Refusal } from '../../status.ts';
import type { ClusterState } from '../../store/cluster.ts';
import { inputsOf, testConditions } from '../matching/evaluate.ts';
import { matchOf, nameOf, registered, REGISTRATION } from '../matching/match.ts';
import { showAs } from '../matching/request.ts';
import type { Admission } from '../plugin.ts';

/** A webhook, with the configuration that holds it. */
export interface Hook {
  readonly webhook: admissionregistration.MutatingWebhook;
  readonly isMutating: boolean;
  readonly source: ObjectRef;
  /** Such as `webhooks[0]`. */
  readonly field: string;
}

const hooksIn = rememberingObjects(
  ({ kind, metadata, webhooks = [] }: admissionregistration.MutatingWebhookConfiguration) => {
    const source = {
      group: REGISTRATION,
      resource: `${kind?.toLowerCase()}s`,
      namespace: '',
      name: metadata.name ?? '',
    };
    const isMutating = kind === 'MutatingWebhookConfiguration';
    return webhooks.map((webhook, index): Hook => ({ webhook, isMutating, source, field: `webhooks[${index}]` }));
  },
);

/** In the order in which they are called. */
export const hooksOf = (cluster: ClusterState, type: 'mutating' | 'validating') =>
  registered<Parameters<typeof hooksIn>[0]>(cluster, `${type}webhookconfigurations`).flatMap(hooksIn);

const conditionsOf = rememberingObjects(({ webhook, field }: Hook) =>
  compileConditions(webhook.matchConditions, `${field}.matchConditions`),
);

/** A refusal, with a note for the timeline of the webhook that it is due to. */
export function blame({ handling }: Admission, { webhook, source, field }: Hook, refusal: Refusal): Refusal {
  handling.notes.push({ type: 'denial', by: webhook.name, source, field });
  return refusal;
}

/** The resource that the webhook sees the write as, if it is to be called. None sees admission's own configuration. */
export function matchHook(admission: Admission, object: KubeObject | undefined, hook: Hook): Resource | undefined {
  const { webhook } = hook;
  if (admission.resource.group === REGISTRATION) return undefined;
  const matched = matchOf(admission, object, { ...webhook, resourceRules: webhook.rules ?? [] });
  if (!matched || !webhook.matchConditions) return matched;
  const holds = testConditions(conditionsOf(hook), inputsOf(admission, showAs(admission, object, matched)));
  if (typeof holds === 'boolean') return holds ? matched : undefined;
  if (webhook.failurePolicy === 'Ignore') return undefined;
  const { group, info } = admission.resource;
  throw blame(
    admission,
    hook,
    forbiddenRequest({ group, resource: info.name, name: nameOf(admission, object) }, holds.message),
  );
}

/** What becomes of a call that went wrong: nothing, if its failure policy ignores it. */
export function failureOf({ webhook }: Hook, why: string): Refusal | undefined {
  if (webhook.failurePolicy === 'Ignore') return undefined;
  return internalError(`failed calling webhook ${quote(webhook.name)}: ${why}`);
}

function denialOf({ webhook }: Hook, given: Json | undefined): Refusal {
  const status = objectIn(given);
  const [message, reason, code] = [textIn(status.message), textIn(status.reason), Number(status.code)];
  const why = message || reason ? `: ${message || reason}` : ' without explanation';
  const details = isObject(status.details) ? (status.details as meta.StatusDetails) : undefined;
  const text = `admission webhook ${quote(webhook.name)} denied the request${why}`;
  return new Refusal(code >= 400 && code <= 599 ? code : 400, reason || undefined, text, details);
}

const FIELD_TYPES = {
  uid: 'string',
  allowed: 'bool',
  status: 'object',
  patch: 'string',
  patchType: 'string',
  warnings: 'array',
};

/** What Go could not read as an AdmissionReview. */
function unreadable(review: Json): string | undefined {
  if (!isObject(review)) return `cannot unmarshal ${jsonTypeOf(review)} into an AdmissionReview`;
  const response = objectIn(review.response);
  for (const [key, type] of Object.entries(FIELD_TYPES)) {
    const found = jsonTypeOf(response[key] ?? null);
    if (response[key] != null && found !== type) return `cannot unmarshal ${found} into response.${key}`;
  }
  const patch = textIn(response.patch);
  return patch.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(patch)
    ? undefined
    : 'illegal base64 data in response.patch';
}

/** Version 1 of the review has rules that v1beta1 lacks. */
function complaintAbout(given: Json, apiVersion: string, uid: string, isMutating: boolean): string | undefined {
  const review = objectIn(given);
  const { response } = review;
  if (!isObject(response)) return 'webhook response was absent';
  if (apiVersion !== 'admission.k8s.io/v1') return undefined;
  if (response.uid !== uid) return `expected response.uid=${quote(uid)}, got ${quote(textIn(response.uid))}`;
  if (review.apiVersion !== apiVersion || review.kind !== 'AdmissionReview') {
    const version = textIn(review.apiVersion);
    const got = `${version.includes('/') ? '' : '/'}${version}, Kind=${textIn(review.kind)}`;
    return `expected webhook response of ${apiVersion}, Kind=AdmissionReview, got ${got}`;
  }
  const { patch, patchType } = response;
  if (!isMutating && (patch || patchType != null))
    return `validating webhook may not return response.${patch ? 'patch' : 'patchType'}`;
  if (patch && patchType == null) return 'webhook returned response.patch but not response.patchType';
  if (!patch && patchType != null) return 'webhook returned response.patchType but not response.patch';
  return patchType === '' ? 'webhook returned invalid response.patchType of ""' : undefined;
}

export interface Answer {
  readonly refusal?: Refusal | undefined;
  /** In base64. */
  readonly patch?: string;
  readonly patchType?: string;
}

/** `turn` tells apart the calls that one write makes to one webhook. */
export function callHook(
  admission: Admission,
  object: KubeObject | undefined,
  hook: Hook,
  matched: Resource,
  turn = 0,
): Answer {
  const { handling, context, old } = admission;
  const { webhook, source, isMutating } = hook;
  const { name, clientConfig, timeoutSeconds = 10, admissionReviewVersions } = webhook;
  const key = [
    source.resource,
    source.name,
    name,
    turn,
    old?.metadata.name,
    old?.metadata.deletionGracePeriodSeconds,
  ].join('/');
  const apiVersion = `admission.k8s.io/${admissionReviewVersions?.find((one) => one === 'v1' || one === 'v1beta1')}`;
  const uid = handling.uidFor(key);
  const shown = showAs(admission, object, matched);
  const request = clone({ uid, ...shown.request, object: shown.object, oldObject: shown.oldObject });
  const review = { kind: 'AdmissionReview', apiVersion, request };
  const reply = handling.ask({
    key,
    type: isMutating ? 'mutating' : 'validating',
    webhook: name,
    clientConfig,
    timeoutSeconds,
    review,
  });

  if ('error' in reply) return { refusal: failureOf(hook, `failed to call webhook: ${reply.error}`) };
  const garbled = unreadable(reply.review);
  if (garbled) return { refusal: failureOf(hook, `failed to call webhook: json: ${garbled}`) };
  const complaint = complaintAbout(reply.review, apiVersion, uid, isMutating);
  if (complaint) return { refusal: failureOf(hook, `received invalid webhook response: ${complaint}`) };
  const response = objectIn(objectIn(reply.review).response);
  for (const warning of Array.isArray(response.warnings) ? response.warnings : []) context.warn(textIn(warning));
  if (response.allowed !== true) return { refusal: denialOf(hook, response.status) };
  return {
    patch: textIn(response.patch),
    patchType: apiVersion.endsWith('beta1') ? 'JSONPatch' : textIn(response.patchType),
  };
}
