// Which requests a hold, an error, a delay or a denial applies to.
import { type Access, type ClusterState, fullResource, listResources, type User } from '../../apiserver/index.ts';
import { suggest } from '../../text/suggest.ts';
import type { Match, SentRequest, Verb } from '../types.ts';
import { checkOptions, type Expectation, TEXT } from './options.ts';

/** What a match looks at. `resource` has its `/subresource`, and `user` is empty if the token is no longer good. */
export type Attributes = Pick<SentRequest, (typeof FIELDS)[number]>;

export function attributesOf(access: Access, sender?: User): Attributes {
  const user = sender?.username ?? '';
  if ('path' in access) return { verb: access.verb, group: '', resource: '', namespace: '', name: '', user };
  const { verb, group, namespace, name } = access;
  return { verb, group, resource: fullResource(access), namespace, name, user };
}

const VERBS: Verb[] = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection'];
const FIELDS = ['verb', 'group', 'resource', 'namespace', 'name', 'user'] as const;

const VERB: Expectation = ['a verb, or an array of one or more', (given) => [given].flat().length > 0];
const EXPECTED = { verb: VERB, group: TEXT, resource: TEXT, namespace: TEXT, name: TEXT, user: TEXT };

export function matches(match: Match, attributes: Attributes): boolean {
  // Everyone may ask what they may do, and `{ verb: 'create' }` is not meant for the asking.
  if (match.resource === undefined && attributes.resource.startsWith('selfsubject')) return false;
  // A review may ask about `*`, which one denial is enough to refuse.
  return FIELDS.every((field) => match[field] === undefined || ['*', match[field]].flat().includes(attributes[field]));
}

/** A misspelt match would never match, and its test would pass or hang for the wrong reason. */
export function checkMatch(match: Match): void {
  checkOptions('A match', match, EXPECTED, 'field');

  const verb = [match.verb ?? []].flat().find((given) => !VERBS.includes(given));
  if (verb !== undefined) throw new TypeError(`"${verb}" is not a verb as RBAC names them: ${VERBS.join(', ')}.`);
}

export function checkServed(match: Match, cluster: ClusterState): void {
  const resources = listResources(cluster);
  if (match.group !== undefined && !resources.some(({ group }) => group === match.group)) {
    throw new TypeError(
      `This cluster has no API group "${match.group}". A group has no version, and the core group is "".`,
    );
  }

  if (match.resource === undefined) return;
  const [plural = '', subresource] = match.resource.split('/');
  const named = resources.filter(({ info }) => info.name === plural);
  if (named.length > 0) {
    const subresources = [...new Set(named.flatMap((resource) => Object.keys(resource.subresources)))];
    if (subresource === undefined || subresources.includes(subresource)) return;
    throw new TypeError(`${plural} have no subresource "${subresource}". ${suggest(subresource, subresources)}`.trim());
  }
  const known = resources.map(({ info }) => info);
  const spelling = plural.toLowerCase();
  const meant = known.find(({ name, kind, shortNames = [] }) =>
    [name, kind.toLowerCase(), ...shortNames].includes(spelling),
  );
  const advice = meant
    ? `Did you mean "${meant.name}"?`
    : 'Give a plural such as "configmaps", and seed any CRD first.';
  throw new TypeError(`This cluster has no resource "${plural}". ${advice}`);
}
