// Takes a cluster through a plan, one request at a time.
import { setTimeout as sleep } from 'node:timers/promises';
import { allStored, bootstrap, pathOf, type Resource } from '../apiserver/index.ts';
import { isObject, type Json } from '../json/json.ts';
import { itemsIn, objectIn, textIn } from '../json/loose.ts';
import { creationBody, followUps, type Given } from '../scenario/recording/creation.ts';
import { NAMESPACES } from './clean-up.ts';
import { type Answer, type Connection, demand } from './connection.ts';
import type { CreatedObjects } from './created-objects.ts';
import { type Difference, differences } from './differences.ts';
import { ReplayError } from './error.ts';
import { type EventStream, eventStream } from './event-stream.ts';
import type { PlannedRequest } from './plan.ts';
import { isNamespace, nameIn } from './reach.ts';
import type { Translation } from './translation.ts';

export interface Comparison {
  /** Such as `alice PUT configmap/counter`. */
  readonly title: string;
  /** The two HTTP statuses. Starting objects and watch events have none. */
  readonly statuses?: { readonly fake: number; readonly real: number };
  readonly differences: readonly Difference[];
}

/** The field manager of starting objects in the fake. */
const AS_GIVEN = '?fieldManager=given';
const ESTABLISH_ATTEMPTS = 100;
/** How long the watches stay open for events that the fake does not expect. */
const LATE_EVENTS_MS = 200;
/** A real server loads changed admission policies about once a second, and nothing says when it has. */
const POLICY_DELAY_MS = 2000;

const metadataOf = (object: Json | undefined) => objectIn(objectIn(object).metadata);

/** What the fake has before any scenario, such as the `kubernetes` Service. */
const BUILT_IN_UIDS = new Set<Json | undefined>(allStored(bootstrap()).map(({ object }) => object.metadata.uid));

/** What a cluster's controllers put in every namespace. */
const IN_EVERY_NAMESPACE = ['kube-root-ca.crt', 'default'];

/** All of an answer that is compared, beside its status. */
function comparable({ body, warnings }: Answer, keep: (item: Json) => boolean): Json {
  const content = isObject(body) ? body : { text: body };
  const { items } = content;
  return { ...content, ...(Array.isArray(items) && !metadataOf(body).name && { items: items.filter(keep) }), warnings };
}

const isFakeOfRun = (object: Json | undefined) => !BUILT_IN_UIDS.has(metadataOf(object).uid);

export class Sender {
  private readonly watches = new Map<PlannedRequest, EventStream>();
  private readonly connection: Connection;
  private readonly translation: Translation;
  private readonly created: CreatedObjects;
  private hasNewPolicy = false;

  constructor(connection: Connection, translation: Translation, created: CreatedObjects) {
    this.connection = connection;
    this.translation = translation;
    this.created = created;
  }

  /** Lists and watches leave out the objects that have nothing to do with the run, on both sides. */
  private readonly isOfRun = (real: Json | undefined): boolean => {
    const { uid = '', name, namespace } = metadataOf(real);
    const fakeUid = this.translation.words.fake(uid);
    if (fakeUid !== undefined) return !BUILT_IN_UIDS.has(fakeUid);
    return this.translation.isScratch(textIn(namespace)) && !IN_EVERY_NAMESPACE.includes(textIn(name));
  };

  private write(resource: Resource, name: string, send: () => Promise<Answer>): Promise<Answer> {
    this.hasNewPolicy ||= resource.group === 'admissionregistration.k8s.io';
    if (resource.info.namespaced) return send();
    return this.created.write(pathOf(resource), this.translation.name(name, isNamespace({ resource })), send);
  }

  /** A real server serves a new kind a moment after it stores the definition. */
  private async established(path: string): Promise<Json> {
    for (let attempt = 0; attempt < ESTABLISH_ATTEMPTS; attempt++) {
      const definition = demand(await this.connection.call('get', path), `read ${path}`);
      const conditions = itemsIn(objectIn(definition.status).conditions);
      const has = (wanted: string, value: string) =>
        conditions.some(({ type, status }) => type === wanted && status === value);
      if (has('Established', 'True') || has('NamesAccepted', 'False')) return definition;
      await sleep(100);
    }
    throw new ReplayError(`the cluster did not establish ${path}`);
  }

  async createNamespace(name: string): Promise<void> {
    const metadata = { name: this.translation.namespace(name) };
    const body = { apiVersion: 'v1', kind: 'Namespace', metadata };
    const send = () => this.connection.call('create', NAMESPACES + AS_GIVEN, body);
    demand(await this.created.write(NAMESPACES, metadata.name, send), `create the namespace ${metadata.name}`);
  }

  async create(given: Given): Promise<Comparison> {
    const { connection, translation } = this;
    const { resource, stored } = given;
    const { name = '', namespace, uid, generation } = stored.metadata;
    const title = `given ${stored.kind.toLowerCase()}/${name}`;
    const collection = translation.realPath(pathOf(resource, namespace));
    const real = (body: Json) => translation.realBody(body, isNamespace(given));
    const post = () => connection.call('create', collection + AS_GIVEN, real(creationBody(given)));
    const written = textIn(metadataOf(given.manifest).name);
    let object: Json = demand(await this.write(resource, written, post), `create the ${title}`);
    const path = `${collection}/${encodeURIComponent(textIn(metadataOf(object).name))}`;
    for (const { verb, path: at, body } of followUps(given, path))
      object = demand(await connection.call(verb, at + AS_GIVEN, body && real(body)), `set up the ${title}`);
    if (stored.kind === 'CustomResourceDefinition') object = await this.established(path);
    if (generation && metadataOf(given.manifest).generation)
      translation.generationLeads.set(uid, generation - Number(metadataOf(object).generation ?? generation));
    return { title, differences: differences(translation, stored, object) };
  }

  private async exchange(planned: PlannedRequest): Promise<Answer> {
    const { request, route } = planned;
    const real = this.translation.realRequest(request, !!route && isNamespace(route));
    const { stream, ...answer } = await this.connection.send(real, route?.verb === 'watch');
    if (stream) this.watches.set(planned, eventStream(stream, this.isOfRun));
    return answer;
  }

  /** The comparison of the answers, and then of the events that each watch gets. */
  async send(planned: PlannedRequest): Promise<Comparison[]> {
    const { title, request, route, expected } = planned;
    if (this.hasNewPolicy) await sleep(POLICY_DELAY_MS);
    this.hasNewPolicy = false;
    const exchange = () => this.exchange(planned);
    const answer = await (route && request.method !== 'GET'
      ? this.write(route.resource, nameIn(route), exchange)
      : exchange());
    const { translation } = this;
    const comparisons: Comparison[] = [
      {
        title,
        statuses: { fake: expected.status, real: answer.status },
        differences: differences(translation, comparable(expected, isFakeOfRun), comparable(answer, this.isOfRun)),
      },
    ];
    if (answer.status === 201 && route?.resource.info.kind === 'CustomResourceDefinition' && !route.query.get('dryRun'))
      await this.established(pathOf(route.resource, '', nameIn(route)));
    for (const [opener, all] of planned.events) {
      const events = all.filter((event) => isFakeOfRun(objectIn(event).object));
      const real = await this.watches.get(opener)?.take(events.length);
      if (real && events.length > 0)
        comparisons.push({
          title: `events for ${opener.title}`,
          differences: differences(translation, { events }, { events: real }),
        });
    }
    return comparisons;
  }

  /** Ends the watches, and reports the events that only the cluster sent. */
  async closeWatches(): Promise<Comparison[]> {
    if (this.watches.size > 0) await sleep(LATE_EVENTS_MS);
    return [...this.watches].flatMap(([{ title }, stream]) => {
      const found = differences(this.translation, { events: [] }, { events: stream.close() });
      return found.length > 0 ? { title: `further events for ${title}`, differences: found } : [];
    });
  }
}
