// Which requests a hold, an error, a delay or a denial applies to.
import { type ClusterState, listResources } from '../../apiserver/index.ts';
import type { Match, Verb } from '../types.ts';

/** A request as authorization sees it. */
export interface Attributes {
  readonly verb: string;
  readonly group: string;
  /** The plural, with `/subresource` if there is one. */
  readonly resource: string;
  readonly namespace: string;
  readonly name: string;
}

const VERBS: Verb[] = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection'];
const FIELDS = ['verb', 'group', 'resource', 'namespace', 'name'] as const;

export function matches(match: Match, attributes: Attributes): boolean {
  // Everyone may ask what they may do, and `{ verb: 'create' }` is not meant for the asking.
  if (match.resource === undefined && attributes.resource.startsWith('selfsubject')) return false;
  // A review may ask about `*`, which one denial is enough to refuse.
  return FIELDS.every((field) => match[field] === undefined || ['*', match[field]].flat().includes(attributes[field]));
}

/** A misspelt match would never match, and its test would pass or hang for the wrong reason. */
export function checkMatch(match: Match, cluster: ClusterState): void {
  const field = Object.keys(match).find((key) => !FIELDS.some((known) => known === key));
  if (field) throw new TypeError(`A match has no field "${field}". Its fields are ${FIELDS.join(', ')}.`);

  const verb = [match.verb ?? []].flat().find((given) => !VERBS.includes(given));
  if (verb) throw new TypeError(`"${verb}" is not a verb as RBAC names them: ${VERBS.join(', ')}.`);

  const [plural] = match.resource?.split('/') ?? [];
  const known = listResources(cluster).map(({ info }) => info);
  if (plural === undefined || known.some(({ name }) => name === plural)) return;
  const spelling = plural.toLowerCase();
  const meant = known.find(({ name, kind, shortNames = [] }) =>
    [name, kind.toLowerCase(), ...shortNames].includes(spelling),
  );
  const advice = meant
    ? `Did you mean "${meant.name}"?`
    : 'Give a plural such as "configmaps", and seed any CRD first.';
  throw new TypeError(`This cluster has no resource "${plural}". ${advice}`);
}
