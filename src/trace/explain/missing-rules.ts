// A 403 from RBAC: which rule the user lacked, and the role that has it.
import type { rbac } from '../../apiserver/generated/types.ts';
import type { MissingRules } from '../../apiserver/notes.ts';
import { serviceAccountOf } from '../../apiserver/user.ts';
import { saidIn } from '../../client/http.ts';
import type { JsonObject } from '../../json/json.ts';
import { listed } from '../../text/wording.ts';
import type { Explanation, TracedRequest } from '../trace.ts';

const RBAC = 'rbac.authorization.k8s.io';

/** Such as `update deployments.apps/scale`. */
function describeRule({
  verbs,
  apiGroups = [],
  resources = [],
  resourceNames = [],
  nonResourceURLs = [],
}: rbac.PolicyRule): string {
  const qualified = apiGroups.flatMap((group) =>
    resources.map((name) => (group ? name.replace(/\/|$/, `.${group}$&`) : name)),
  );
  const names = resourceNames.length > 0 ? ` named ${listed(resourceNames)}` : '';
  return `${listed(verbs ?? [])} ${listed([...qualified, ...nonResourceURLs])}${names}`;
}

/** Each name says what it allows, so that a second role for the same user does not replace the first. */
function roleAndBinding({ user: { username }, rules, namespace }: MissingRules): JsonObject[] {
  const account = serviceAccountOf(username);
  const words = [account ? `${account.namespace}-${account.name}` : username, ...rules.map(describeRule)];
  const name = words
    .join(' ')
    .toLowerCase()
    .replaceAll('*', 'all')
    .replace(/[^a-z\d.]+/g, '-')
    .slice(0, 200)
    .replace(/^\W+|\W+$/g, '');
  const kind = namespace ? 'Role' : 'ClusterRole';
  const metadata = { name, ...(namespace && { namespace }) };
  const subject = account ? { kind: 'ServiceAccount', ...account } : { apiGroup: RBAC, kind: 'User', name: username };
  return [
    { apiVersion: `${RBAC}/v1`, kind, metadata, rules: [...rules] },
    {
      apiVersion: `${RBAC}/v1`,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup: RBAC, kind, name },
      subjects: [subject],
    },
  ];
}

export function explainMissingRules(request: TracedRequest): Omit<Explanation, 'tone' | 'fields'> | undefined {
  const lack = request.response?.notes?.at(-1);
  if (lack?.type !== 'missing-rules') return undefined;
  const { user, rules, namespace } = lack;
  const message = saidIn(request.response, 'message');
  const scope = namespace ? `in ${namespace}` : 'across the cluster';
  const isGranting = message.includes('attempting to grant');
  return {
    headline: `No role lets ${user.username} ${listed(rules.map(describeRule))} ${scope}`,
    details: [
      isGranting
        ? 'Nobody may grant a permission that they do not hold themselves, unless a role lets them escalate or bind.'
        : 'RBAC allows only what some rule names, so the request was refused and changed nothing.',
      `The server says: ${message}`,
    ],
    advice: `This ${namespace ? 'Role' : 'ClusterRole'} and its binding would allow it.`,
    remedy: roleAndBinding(lack),
  };
}
