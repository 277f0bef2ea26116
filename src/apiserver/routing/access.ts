// What a request asks to do, as authorization sees it: from its method and path alone, whether or not they lead anywhere.
import { pathSegment } from '../../go/names.ts';
import { own } from '../../json/json.ts';
import type { ApiRequest } from '../http.ts';
import { splitApiVersion } from '../object.ts';
import type { Access } from '../user.ts';
import { addressOf } from './address.ts';
import { flag, type Query } from './query.ts';

/** A list or a watch that selects one name counts as asking for that object, so `resourceNames` can allow it. */
function selectedName(query: Query): string {
  const [, name = ''] = /(?:^|,)metadata\.name==?([^,\\=]*)(?:,|$)/.exec(query.get('fieldSelector') ?? '') ?? [];
  return pathSegment(name).length === 0 ? name : '';
}

const VERBS: Record<string, string> = {
  GET: 'get',
  HEAD: 'get',
  POST: 'create',
  PUT: 'update',
  PATCH: 'patch',
  DELETE: 'delete',
};

export function accessOf({ method, path }: ApiRequest): Access {
  const address = addressOf(path);
  if (!address) return { verb: method.toLowerCase(), path: path.replace(/\?.*/s, '') };
  const { query, apiVersion, underWatch, plural: resource, subresource, name } = address;
  const { group } = splitApiVersion(apiVersion);
  // A namespace counts as being inside itself.
  const namespace = address.namespace || (resource === 'namespaces' ? name : '');
  const access = {
    verb: underWatch ? 'watch' : (own(VERBS, method) ?? ''),
    group,
    resource,
    subresource,
    namespace,
    name,
  };
  if (name) return access;
  if (access.verb === 'delete') return { ...access, verb: 'deletecollection' };
  if (access.verb !== 'get') return access;
  return { ...access, verb: flag(query, 'watch') ? 'watch' : 'list', name: selectedName(query) };
}
