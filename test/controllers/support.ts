// A cluster whose controllers run only when asked, on a clock that moves only when asked.
import { expect } from 'vitest';
import { atTime, bootstrap, handle, parseYamlDocuments } from '../../src/apiserver/index.ts';
import { contentTypeOf } from '../../src/client/http.ts';
import { resolveTarget } from '../../src/client/target.ts';
import {
  CONTROLLERS,
  nextDueTime,
  nextWrite,
  recordEvents,
  seedWorkloads,
  startQueue,
  withAnswer,
} from '../../src/controllers/index.ts';

export const template = (fate = '', spec = {}, image = 'web:1') => ({
  metadata: { labels: { app: 'web' }, ...(fate && { annotations: { 'kuberace/pod': fate } }) },
  spec: { containers: [{ name: 'web', image }], ...spec },
});

export const object = (apiVersion, kind, name, fields = {}) => ({
  apiVersion,
  kind,
  ...fields,
  metadata: { name, ...fields.metadata },
});

export const pod = (name, fate, spec) => object('v1', 'Pod', name, template(fate, spec));

export const workload = (kind, spec = {}) =>
  object('apps/v1', kind, 'web', {
    spec: { selector: { matchLabels: { app: 'web' } }, template: template(), ...spec },
  });

export const conditionOf = ({ status }, type) => status.conditions?.find((condition) => condition.type === type);

export class World {
  refused = [];

  constructor(manifests = [], { fates = [], now } = {}) {
    const given = typeof manifests === 'string' ? parseYamlDocuments(manifests) : JSON.parse(JSON.stringify(manifests));
    this.cluster = seedWorkloads(bootstrap({ workloads: true, tick: 0, now }), given);
    this.queue = startQueue(CONTROLLERS, fates);
  }

  /** One write. Every one that is accepted must change something, and every Event must be stored. */
  step() {
    const { queue, write } = nextWrite(this.queue, this.cluster);
    this.queue = queue;
    if (!write) return undefined;
    const { cluster, response, changes } = handle(this.cluster, write.request);
    if (response.status >= 400) this.refused.push(JSON.parse(response.body));
    else expect(changes.length, write.note).toBeGreaterThan(0);
    const answered = withAnswer(queue, cluster, response);
    const recorded = recordEvents(cluster, answered.events);
    expect(recorded.changes.length, write.note).toBeGreaterThanOrEqual(answered.events.length);
    this.cluster = recorded.cluster;
    this.queue = answered.queue;
    return write;
  }

  rest(afterEach = () => {}) {
    for (let steps = 0; this.step(); steps++) {
      if (steps > 5000) throw new Error('The controllers do not come to rest.');
      afterEach();
    }
    return this;
  }

  wait(seconds) {
    const end = this.rest().cluster.now + seconds * 1000;
    while ((nextDueTime(this.queue) ?? Infinity) <= end) {
      this.cluster = atTime(this.cluster, nextDueTime(this.queue));
      this.rest();
    }
    this.cluster = atTime(this.cluster, end);
    return this;
  }

  send(request) {
    const { cluster, response } = handle(this.cluster, request);
    this.cluster = cluster;
    return response;
  }

  #ask(method, target, body, verb) {
    const { path } = resolveTarget(this.cluster, target);
    const headers = { 'content-type': contentTypeOf(verb), 'user-agent': 'test' };
    const response = this.send({ method, path, headers, body: body && JSON.stringify(body) });
    if (response.status >= 400 && method !== 'GET') throw new Error(response.body);
    return response.status === 404 ? undefined : JSON.parse(response.body);
  }

  get = (target) => this.#ask('GET', target);
  list = (target) => this.get(target).items;
  names = (target) => this.list(target).map(({ metadata }) => metadata.name);
  events = (reason) => this.list('events').filter((event) => event.reason === reason);
  create = (target, body) => this.#ask('POST', target, body) && this;
  patch = (target, body) => this.#ask('PATCH', target, body, 'patch') && this;
  delete = (target, body) => this.#ask('DELETE', target, body) && this;
  annotate = (target, key, value) => this.patch(target, { metadata: { annotations: { [key]: value } } });
}
