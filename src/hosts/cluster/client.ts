// The calls with which a test reads and writes as one user.
import { findKind, pathOf, type User } from '../../apiserver/index.ts';
import { isSuccess } from '../../client/http.ts';
import { type ClientRequest, toHttp } from '../../client/request.ts';
import { checkUse, resolveTarget } from '../../client/target.ts';
import type { Verb } from '../../client/verbs.ts';
import { clone } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';
import { StatusError } from '../status-error.ts';
import type { Client, KubeObject } from '../types.ts';
import { exactJson } from './exact.ts';
import { fetchOf, unanswered } from './fetch.ts';
import type { Host } from './host.ts';
import { BOOLEAN, checkOptions, checkValue, COUNT, oneOf, TEXT } from './options.ts';
import { Snapshot } from './snapshot.ts';

type Details = Pick<ClientRequest<object>, 'body' | 'type' | 'query'>;

const OPTIONS = {
  get: { namespace: TEXT },
  list: { namespace: TEXT, labelSelector: TEXT, fieldSelector: TEXT },
  patch: { namespace: TEXT, type: oneOf('merge', 'json', 'strategic') },
  apply: { force: BOOLEAN },
  delete: {
    namespace: TEXT,
    gracePeriodSeconds: COUNT,
    propagationPolicy: oneOf('Background', 'Foreground', 'Orphan'),
  },
};

const queryFrom = (options: Record<string, string | number | undefined>) =>
  Object.fromEntries(
    Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );

/** `name` is its field manager and its lane. Without a `user`, it is the administrator. */
export function clientOf(host: Host, name: string, user?: User): Client {
  async function call(verb: Verb, path: string, { body, type, query }: Details = {}): Promise<KubeObject> {
    const snapshot = body && (verb === 'create' || verb === 'put') ? new Snapshot(body) : undefined;
    const value = snapshot?.value;
    const http = toHttp({
      verb,
      type,
      path,
      query: { fieldManager: body && name, ...query },
      headers: { 'user-agent': name },
      body: value ? '' : exactJson(body),
    });
    const request = value ? { ...http, body: undefined, value } : http;
    const reply = await host.send(request, { client: name, user, direct: true, valueLength: value && snapshot.length });
    if (!reply) throw unanswered(host);
    if (reply.value) return clone(reply.value) as KubeObject;
    const answer: unknown = reply.headers['content-type']?.includes('json')
      ? readJson(reply.body)
      : { message: reply.body };
    if (!isSuccess(reply.status)) throw new StatusError({ ...(answer as { message: string }), code: reply.status });
    return answer as KubeObject;
  }

  async function onTarget(verb: Verb, text: string, namespace?: string, details?: Details): Promise<KubeObject> {
    checkValue(`The target of ${verb}`, text, TEXT);
    const target = resolveTarget(host.engine.cluster, text, namespace);
    checkUse(target, verb);
    return call(verb, target.path, details);
  }

  async function onObject(verb: Verb, body: KubeObject, query?: Details['query']): Promise<KubeObject> {
    const { apiVersion, kind, metadata } = body;
    const resource = findKind(host.engine.cluster, apiVersion, kind);
    if (!resource) throw new TypeError(`This cluster has no kind "${kind}" in version "${apiVersion}".`);
    if (verb !== 'create' && !metadata?.name) throw new TypeError(`To ${verb} a ${kind}, give it a metadata.name.`);
    return call(verb, pathOf(resource, metadata?.namespace || 'default', verb === 'create' ? '' : metadata.name), {
      body,
      query,
    });
  }

  const withoutOptions = (verb: Verb) => async (object: KubeObject, options?: unknown) => {
    // `objects.map(cluster.create)` passes an index.
    if (typeof options === 'object') checkOptions(verb, options, {});
    return onObject(verb, object);
  };

  return {
    fetch: fetchOf(host, { client: name, user }),
    async get(target, options = {}) {
      checkOptions('get', options, OPTIONS.get);
      return onTarget('get', target, options.namespace);
    },
    async list(target, options = {}) {
      checkOptions('list', options, OPTIONS.list);
      const { namespace, ...selectors } = options;
      const list = await onTarget('list', target, namespace, { query: queryFrom(selectors) });
      // The items of a list name no kind, and `put` needs one.
      const type = { apiVersion: list.apiVersion, kind: list.kind.replace(/List$/, '') };
      return (list.items as KubeObject[]).map((item) => ({ ...type, ...item }));
    },
    create: withoutOptions('create'),
    put: withoutOptions('put'),
    async patch(target, body, options = {}) {
      checkOptions('patch', options, OPTIONS.patch);
      return onTarget('patch', target, options.namespace, { body, type: options.type });
    },
    async apply(object, options = {}) {
      checkOptions('apply', options, OPTIONS.apply);
      return onObject('apply', object, options.force ? { force: 'true' } : {});
    },
    async delete(target, options = {}) {
      checkOptions('delete', options, OPTIONS.delete);
      const { namespace, ...how } = options;
      await onTarget('delete', target, namespace, { query: queryFrom(how) });
    },
  };
}
