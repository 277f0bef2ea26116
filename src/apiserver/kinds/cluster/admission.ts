// Webhooks and admission policies are stored with their defaults, and never run.
import type { admissionregistration, meta } from '../../generated/types.ts';
import { print } from '../../../go/print.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { defineSchemaOnlyKind, SPEC_GENERATION, STATUS_ALONE } from '../schema-only.ts';

const apiVersion = 'admissionregistration.k8s.io/v1';

type Webhooks = admissionregistration.MutatingWebhookConfiguration;

function setMatchDefaults(
  draft: Omit<admissionregistration.MatchResources, 'resourceRules'> | undefined,
  rules: admissionregistration.Rule[],
): void {
  if (!draft) return;
  draft.matchPolicy ??= 'Equivalent';
  draft.namespaceSelector ??= {};
  draft.objectSelector ??= {};
  for (const rule of rules) rule.scope ??= '*';
}

const setResourceDefaults = (draft: admissionregistration.MatchResources | undefined) =>
  setMatchDefaults(draft, [...(draft?.resourceRules ?? []), ...(draft?.excludeResourceRules ?? [])]);

const defineWebhooks = (kind: string, reinvocationPolicy?: string) =>
  defineSchemaOnlyKind<Webhooks>({
    apiVersion,
    kind,
    generationFollows: ({ webhooks }) => webhooks,
    setDefaults({ webhooks = [] }) {
      for (const webhook of webhooks) {
        setMatchDefaults(webhook, webhook.rules ?? []);
        webhook.failurePolicy ??= 'Fail';
        webhook.timeoutSeconds ??= 10;
        if (reinvocationPolicy) webhook.reinvocationPolicy ??= reinvocationPolicy;
        if (webhook.clientConfig.service) webhook.clientConfig.service.port ??= 443;
      }
    },
    columns: [
      NAME_COLUMN,
      { name: 'Webhooks', type: 'integer', cell: ({ webhooks = [] }) => webhooks.length },
      AGE_COLUMN,
    ],
  });

export const mutatingWebhooks = defineWebhooks('MutatingWebhookConfiguration', 'Never');
export const validatingWebhooks = defineWebhooks('ValidatingWebhookConfiguration');

export const admissionPolicy = defineSchemaOnlyKind<admissionregistration.ValidatingAdmissionPolicy>({
  apiVersion,
  kind: 'ValidatingAdmissionPolicy',
  ...SPEC_GENERATION,
  setDefaults({ spec }) {
    spec.failurePolicy ??= 'Fail';
    setResourceDefaults(spec.matchConstraints);
  },
  subresources: { status: STATUS_ALONE },
  columns: [
    NAME_COLUMN,
    { name: 'Validations', type: 'integer', cell: ({ spec }) => spec.validations?.length ?? 0 },
    {
      name: 'ParamKind',
      cell: ({ spec: { paramKind } }) => (paramKind ? `${paramKind.apiVersion}/${paramKind.kind}` : '<unset>'),
    },
    AGE_COLUMN,
  ],
});

/** The real server prints its own struct here, not the selector's syntax. */
function dumpSelector({ matchLabels = {}, matchExpressions = [] }: meta.LabelSelector): string {
  const labels = Object.entries(matchLabels).map(([key, value]) => `${key}: ${value},`);
  const expressions = matchExpressions.map(
    ({ key, operator, values = [] }) =>
      `LabelSelectorRequirement{Key:${key},Operator:${operator},Values:${print(values)},},`,
  );
  return `&LabelSelector{MatchLabels:map[string]string{${labels.join('')}},MatchExpressions:[]LabelSelectorRequirement{${expressions.join('')}},}`;
}

function parameterCell({ spec: { paramRef } }: admissionregistration.ValidatingAdmissionPolicyBinding): string {
  if (paramRef?.name) return `${paramRef.namespace ?? '*'}/${paramRef.name}`;
  return paramRef?.selector ? dumpSelector(paramRef.selector) : '<unset>';
}

export const admissionPolicyBinding = defineSchemaOnlyKind<admissionregistration.ValidatingAdmissionPolicyBinding>({
  apiVersion,
  kind: 'ValidatingAdmissionPolicyBinding',
  ...SPEC_GENERATION,
  setDefaults: ({ spec }) => setResourceDefaults(spec.matchResources),
  columns: [
    NAME_COLUMN,
    { name: 'PolicyName', cell: ({ spec }) => spec.policyName ?? '' },
    { name: 'ParamRef', cell: parameterCell },
    AGE_COLUMN,
  ],
});
