// What a role's rules allow, and whether some rules cover others.
import { groupBy } from '../../json/group-by.ts';
import { printJson } from '../../json/text.ts';
import type { rbac } from '../generated/types.ts';
import { type Access, fullResource } from '../user.ts';

type Rule = rbac.PolicyRule;

const lists = (values: readonly string[] | null | undefined, wanted: string) =>
  !!values && (values.includes('*') || values.includes(wanted));

/** A rule may name a subresource of every resource, with `*` before the slash. */
function listsResource({ resources }: Rule, wanted: string): boolean {
  const slash = wanted.indexOf('/');
  return lists(resources, wanted) || (slash >= 0 && lists(resources, `*${wanted.slice(slash)}`));
}

const listsPath = ({ nonResourceURLs = [] }: Rule, path: string) =>
  nonResourceURLs.some((url) => url === path || (url.endsWith('*') && path.startsWith(url.replace(/\*+$/, ''))));

export function allows(rule: Rule, access: Access): boolean {
  if (!lists(rule.verbs, access.verb)) return false;
  if ('path' in access) return listsPath(rule, access.path);
  const isNamed = rule.resourceNames?.includes(access.name) ?? true;
  return isNamed && lists(rule.apiGroups, access.group) && listsResource(rule, fullResource(access));
}

/** The plainest rule that allows an access. It names no object, as few roles do. */
export const ruleFor = (access: Access): Rule =>
  'path' in access
    ? { nonResourceURLs: [access.path], verbs: [access.verb] }
    : { apiGroups: [access.group], resources: [fullResource(access)], verbs: [access.verb] };

/** Each thing that a rule grants, as a rule of its own. */
function* singleGrants({
  verbs,
  apiGroups = [],
  resources = [],
  resourceNames,
  nonResourceURLs = [],
}: Rule): Generator<Rule> {
  for (const group of apiGroups)
    for (const resource of resources)
      for (const verb of verbs ?? []) {
        const grant = { apiGroups: [group], resources: [resource], verbs: [verb] };
        yield* resourceNames?.map((name) => ({ ...grant, resourceNames: [name] })) ?? [grant];
      }
  for (const url of nonResourceURLs) for (const verb of verbs ?? []) yield { nonResourceURLs: [url], verbs: [verb] };
}

function covers(held: Rule, grant: Rule): boolean {
  const { verbs, apiGroups = [], resources = [], resourceNames, nonResourceURLs = [] } = grant;
  const coversNames = !held.resourceNames || !!resourceNames?.every((name) => held.resourceNames?.includes(name));
  return (
    coversNames &&
    (verbs ?? []).every((verb) => lists(held.verbs, verb)) &&
    apiGroups.every((group) => lists(held.apiGroups, group)) &&
    resources.every((resource) => listsResource(held, resource)) &&
    nonResourceURLs.every((url) => listsPath(held, url))
  );
}

/** What `wanted` grants and `held` does not, with the verbs for one resource or named object gathered in one rule. */
export function uncovered(held: readonly Rule[], wanted: readonly Rule[]): Rule[] {
  const missing = wanted
    .flatMap((rule) => [...singleGrants(rule)])
    .filter((grant) => !held.some((rule) => covers(rule, grant)));
  const byTarget = groupBy(missing, (grant) => printJson(grant.nonResourceURLs ? grant : { ...grant, verbs: [] }));
  return [...byTarget.values()].map((grants) => ({
    ...grants[0],
    verbs: grants[0]?.nonResourceURLs ? grants[0].verbs : grants.flatMap(({ verbs }) => verbs ?? []),
  }));
}
