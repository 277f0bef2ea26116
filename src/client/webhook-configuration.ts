// The configuration for a webhook that a scenario or a test declares by naming only the resources that it is for.
import type { ClusterState } from '../apiserver/index.ts';
import type { JsonObject } from '../json/json.ts';
import { StepError } from '../text/error.ts';
import { resolveTarget } from './target.ts';

export const OPERATIONS = ['CREATE', 'UPDATE', 'DELETE'] as const;

export interface WebhookScope {
  /** Collections such as `pods`, or subresources such as `deployments/scale`. */
  readonly for: readonly string[];
  /** CREATE and UPDATE by default. */
  readonly operations?: readonly string[];
}

function ruleFor(cluster: ClusterState, text: string, operations: readonly string[]): JsonObject {
  const [collection = '', subresource, ...rest] = text.split('/');
  const { resource } = resolveTarget(cluster, collection || text);
  if (!resource || rest.length > 0 || (subresource !== undefined && !Object.hasOwn(resource.subresources, subresource)))
    throw new StepError(`\`${text}\` is not a resource, such as pods, or a subresource, such as deployments/scale`);
  const { group, version, info } = resource;
  const resources = [subresource ? `${info.name}/${subresource}` : info.name];
  return { apiGroups: [group], apiVersions: [version], resources, operations: [...operations] };
}

/** It has the webhook's name. Throws a `StepError` for a resource that the cluster lacks. */
export function webhookConfiguration(
  cluster: ClusterState,
  name: string,
  isMutating: boolean,
  { for: resources, operations = ['CREATE', 'UPDATE'] }: WebhookScope,
): JsonObject {
  const webhook = {
    name,
    clientConfig: { service: { namespace: 'default', name: 'webhook' } },
    rules: resources.map((text) => ruleFor(cluster, text, operations)),
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  };
  return {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: `${isMutating ? 'Mutating' : 'Validating'}WebhookConfiguration`,
    metadata: { name },
    webhooks: [webhook],
  };
}
