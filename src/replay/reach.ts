// How far a run reaches beyond one namespace.
import type { Route } from '../apiserver/index.ts';
import { contentOf } from '../client/http.ts';
import { objectIn, textIn } from '../json/loose.ts';
import type { Given } from '../scenario/recording/creation.ts';
import { bulleted, ReplayError } from './error.ts';
import type { Plan, PlannedRequest } from './plan.ts';

export const isNamespace = ({ resource }: Pick<Route, 'resource'>) =>
  resource.group === '' && resource.info.name === 'namespaces';

/** The name in a request's path, or else in its body. */
export const nameIn = ({ ref, request }: Route) =>
  ref.name || textIn(objectIn(objectIn(contentOf(request)).metadata).name);

const namespaceOf = (given: Given) =>
  isNamespace(given) ? given.stored.metadata.name : given.stored.metadata.namespace;

/** The namespace that the scratch namespace stands for. Pasted manifests often share one that is not `default`. */
function homeOf({ given }: Plan): string {
  const [only = 'default', second] = new Set(given.flatMap((object) => namespaceOf(object) ?? []));
  return second || only.startsWith('kube-') ? 'default' : only;
}

/** Every namespace that the run names. */
export function namespacesOf(plan: Plan): string[] {
  const requested = plan.requests.map(
    ({ route }) => route && (isNamespace(route) ? nameIn(route) : route.ref.namespace),
  );
  return [...new Set([homeOf(plan), ...plan.given.map(namespaceOf), ...requested])].flatMap((name) => name || []);
}

/** These pass a request on to a pod, a node or an address of the scenario's choosing. */
const TUNNEL = /(^|\/)(proxy|exec|attach|portforward)(\/|\?|$)/;

function whyNever({ title, request, route }: PlannedRequest): string | [] {
  if (TUNNEL.test(route ? route.subresource : request.path) || (!route && /^[^?]*%/.test(request.path)))
    return `${title} may be passed on beyond the API server`;
  if (!route && request.method !== 'GET') return `${title} writes to a path whose effect is unknown`;
  if (route?.verb === 'deletecollection' && !route.ref.namespace) return `${title} would delete what is already there`;
  return [];
}

function whyOutside({ title, route }: PlannedRequest, home: string): string | [] {
  if (!route) return `${title} names no namespaced resource`;
  if (!route.resource.info.namespaced) return `${title} is cluster-scoped`;
  if (!route.ref.namespace) return `${title} covers every namespace`;
  return route.ref.namespace === home ? [] : `${title} is not in the namespace ${home}`;
}

/** Refuses a run that goes further than the user allows, or further than can be undone. */
export function checkReach(plan: Plan, allowOutside: boolean): void {
  const never = plan.requests.flatMap(whyNever);
  if (never.length > 0) throw new ReplayError(`this run is not safe to send to a cluster:${bulleted(never)}`);
  const home = homeOf(plan);
  const outside = [
    ...plan.given.flatMap((given) => {
      const namespace = namespaceOf(given);
      const where = namespace ? `is not in the namespace ${home}` : 'is cluster-scoped';
      return namespace === home ? [] : `the given ${given.stored.kind} ${given.stored.metadata.name} ${where}`;
    }),
    ...plan.requests.flatMap((request) => whyOutside(request, home)),
  ];
  if (outside.length === 0 || allowOutside) return;
  throw new ReplayError(
    `this run reaches outside the scratch namespace:${bulleted(outside)}\nNothing was sent. Pass --allow-outside to send it.`,
  );
}
