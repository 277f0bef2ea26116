// The objects that a command acts on.
import { type KubeObject, pathOf, type Resource } from '../../../apiserver/index.ts';
import { quote } from '../../../go/print.ts';
import type { Json } from '../../../json/json.ts';
import type { ClientRequest } from '../../request.ts';
import { findNamed } from '../../target.ts';
import { Failure } from './failure.ts';
import type { Answer, Purpose, Work } from './needs.ts';
import { accepted, type Session } from './session.ts';

export interface Subject {
  readonly resource: Resource;
  /** Empty for a cluster-scoped object, and for a collection in all namespaces. */
  readonly namespace: string;
  /** Empty for a collection. */
  readonly name: string;
  /** Set when it came from standard input. */
  readonly manifest?: KubeObject;
}

export interface Found extends Subject {
  readonly object: KubeObject;
}

export const STDIN = '"STDIN"';

export const PAGE_SIZE = '500';

export const pathTo = ({ resource, namespace, name }: Subject, subresource?: string) =>
  pathOf(resource, namespace, name, subresource);

export const collectionOf = ({ resource, namespace }: Subject) => pathOf(resource, namespace);

export const getting = (subject: Subject): ClientRequest => ({ verb: 'get', path: pathTo(subject) });

const withGroup = (name: string, group: string) => (group ? `${name}.${group}` : name);

/** Such as `deployment.apps`. */
export const kindName = ({ info, group }: Resource) => withGroup(info.kind.toLowerCase(), group);

/** Such as `Deployment.apps`. */
export const groupKind = ({ info, group }: Resource) => withGroup(info.kind, group);

/** Such as `deployments.apps "web"`. */
export const quotedName = ({ resource, name }: Subject) =>
  `${withGroup(resource.info.name, resource.group)} ${quote(name)}`;

/** Such as `deployments/web`. */
export const pluralName = ({ resource, name }: Subject) => `${resource.info.name}/${name}`;

/** How apply's errors describe an object. */
export function described({ resource: { group, version, info }, name, namespace }: Subject): string {
  const [resource, kind] = [`${group}/${version}, Resource=${info.name}`, `${group}/${version}, Kind=${info.kind}`];
  return `Resource: "${resource}", GroupVersionKind: "${kind}"\nName: ${quote(name)}, Namespace: ${quote(namespace)}`;
}

export function resourceCalled({ resources }: Session, spelling: string): Resource {
  const resource = findNamed(resources, spelling);
  if (!resource) throw new Failure(`the server doesn't have a resource type ${quote(spelling.split('.')[0] ?? '')}`);
  return resource;
}

export function subjectIn(session: Session, spelling: string, name = '', namespace = session.namespace): Subject {
  const resource = resourceCalled(session, spelling);
  return { resource, name, namespace: resource.info.namespaced ? namespace : '' };
}

/** A GET of one object. When it is missing, kubectl looks whether its namespace is what is missing. */
export function* lookUp(
  session: Session,
  subject: Subject,
  extra?: Partial<ClientRequest>,
  purpose?: Purpose,
): Work<Answer> {
  const answer = yield* session.send({ ...getting(subject), ...extra }, purpose);
  if (answer.status !== 404 || ['', 'default'].includes(subject.namespace)) return answer;
  const path = pathTo(subjectIn(session, 'namespaces', subject.namespace));
  const namespace = yield* session.send({ ...extra, verb: 'get', path });
  return namespace.status === 404 ? namespace : answer;
}

/** Each page of a list. */
export function* pagesOf<Page extends { metadata?: { continue?: string } }>(
  session: Session,
  request: ClientRequest,
): Work<Page[]> {
  const pages: Page[] = [];
  do {
    const query = { ...request.query, continue: pages.at(-1)?.metadata?.continue };
    pages.push(accepted<Page>(yield* session.send({ ...request, query })));
  } while (pages.at(-1)?.metadata?.continue);
  return pages;
}

/** The objects of a collection, each with the kind that a list leaves out. */
export function* listed<Item = KubeObject>(session: Session, of: Subject, query: ClientRequest['query']): Work<Item[]> {
  const request = { verb: 'list', path: collectionOf(of), query } as const;
  const pages = yield* pagesOf<{ metadata?: object; items?: Json[] | null }>(session, request);
  const type = { apiVersion: of.resource.apiVersion, kind: of.resource.info.kind };
  return pages.flatMap(({ items }) => items ?? []).map((item) => ({ ...type, ...(item as object) }) as Item);
}
