// One webhook server on loopback, for a real kube-apiserver and the fake alike. A URL's path says how it is to answer:
// `/NAMESPACE/WEBHOOK/BEHAVIOUR`.
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { repeats } from '../../src/apiserver/validation/lists.ts';
import { certificateFor } from '../../src/hosts/node/certificate.ts';
import { startServer } from '../../src/hosts/node/index.ts';
import { type Json, type JsonObject, own } from '../../src/json/json.ts';
import { itemsIn, objectIn, textIn } from '../../src/json/loose.ts';
import type { Answer, Case } from './cases.ts';
import { play } from './play.ts';
import { type Target, urlTarget } from './targets.ts';

/** In a case, these stand for the server's address and its certificate. */
export const [WEBHOOK_URL, WEBHOOK_CA] = ['https://webhook.invalid', 'Y2VydGlmaWNhdGU='];
/** A GET of this path, with a namespace after it, gives the admission reviews since the last such GET. */
export const REVIEWS = '/reviews/';

type Behaviour = (request: JsonObject, name: string) => JsonObject;

const patching = (...operations: Json[]) => ({
  allowed: true,
  patchType: 'JSONPatch',
  patch: btoa(JSON.stringify(operations)),
});
const add = (path: string, value: Json) => ({ op: 'add', path, value });
const labelsOf = ({ object }: JsonObject) => objectIn(objectIn(objectIn(object).metadata).labels);
const labelling = (request: JsonObject, labels: JsonObject) =>
  request.object ? patching(add('/metadata/labels', { ...labelsOf(request), ...labels })) : { allowed: true };

/** `v1` counts minutes, and `v2` seconds. */
function convert(
  { objects, desiredAPIVersion: apiVersion }: JsonObject,
  change: (object: JsonObject) => JsonObject = (same) => same,
) {
  const convertedObjects = itemsIn(objects).map(({ minutes, seconds, ...rest }) => {
    const amount = textIn(apiVersion).endsWith('/v2')
      ? { seconds: Number(minutes) * 60 }
      : { minutes: Math.floor(Number(seconds) / 60) };
    return change({ ...rest, ...amount, apiVersion });
  });
  return { result: { status: 'Success' }, convertedObjects };
}

const withMetadata = (fields: JsonObject) => (object: JsonObject) => ({
  ...object,
  metadata: { ...objectIn(object.metadata), ...fields },
});

export const BEHAVIOURS = {
  allow: () => ({ allowed: true }),
  warn: (_, name) => ({ allowed: true, warnings: [`${name} is uneasy`] }),
  label: (request, name) => labelling(request, { [name]: 'yes' }),
  count: (request, name) => labelling(request, { [name]: String(Object.keys(labelsOf(request)).length) }),
  'always-patch': () => patching(add('/metadata/annotations', { patched: 'yes' })),
  sidecar: ({ kind, operation }) =>
    objectIn(kind).kind === 'Pod' && operation === 'CREATE'
      ? patching(add('/spec/containers/-', { name: 'proxy', image: 'proxy' }))
      : patching(),
  replicas: ({ kind }) =>
    /^(Scale|Deployment)$/.test(textIn(objectIn(kind).kind)) ? patching(add('/spec/replicas', 7)) : patching(),
  'unknown-field': () => patching(add('/unheardOf', 1)),
  'bad-label': (request) => labelling(request, { 'not a key': 'yes' }),
  'bad-path': () => patching(add('/no/such', 1)),
  'bad-remove': () => patching({ op: 'remove', path: '/metadata/nothing' }),
  'bad-test': () => patching({ op: 'test', path: '/kind', value: 'Other' }),
  'no-patch-type': () => ({ allowed: true, patch: btoa('[]') }),
  deny: () => ({
    allowed: false,
    status: { message: 'not today', code: 403, reason: 'Forbidden' },
    warnings: ['so sorry'],
  }),
  'deny-bare': () => ({ allowed: false }),
  'deny-reason': () => ({
    allowed: false,
    status: { reason: 'Because', code: 200, details: { name: 'x', causes: [{ field: 'a' }] } },
  }),
  'wrong-uid': () => ({ allowed: true, uid: 'other' }),
  convert: (request) => convert(request),
  'convert-metadata': (request) =>
    convert(request, withMetadata({ labels: { converted: 'yes' }, finalizers: ['example.com/ignored'] })),
  'convert-rename': (request) => convert(request, withMetadata({ name: 'other' })),
  'convert-none': () => ({ result: { status: 'Success' }, convertedObjects: [] }),
  'convert-fail': () => ({ result: { status: 'Failure', message: 'no can do' } }),
} satisfies Record<string, Behaviour>;

/** Those that are no review at all. `hang` never answers. */
export const BREAKDOWNS: Record<string, [status: number, body: string] | undefined> = {
  crash: [500, 'it broke'],
  missing: [404, 'nothing here'],
  empty: [200, '{}'],
  hang: undefined,
};

export interface WebhookServer {
  /** The target, with the placeholders filled in on the way there and put back on the way back. */
  serving(target: Target): Target;
  /** Plays a case against a new fake on a port, which calls this server over HTTPS. */
  playOnFake(spec: Omit<Case, 'name'>): Promise<Answer[]>;
  stop(): void;
}

export async function startWebhookServer(): Promise<WebhookServer> {
  const certificate = await certificateFor(['127.0.0.1']);
  const reviews = new Map<string, JsonObject[]>();

  function answer(path: string, body: string): [status: number, body: string] | undefined {
    const [, namespace = '', name = '', behaviour = ''] = path.split(/[/?]/);
    const review = JSON.parse(body) as JsonObject;
    if (review.kind === 'AdmissionReview')
      reviews.set(namespace, [...(reviews.get(namespace) ?? []), { name, review }]);
    const respond = own<Behaviour>(BEHAVIOURS, behaviour);
    if (!respond) return BREAKDOWNS[behaviour];
    const request = objectIn(review.request);
    return [
      200,
      JSON.stringify({ ...review, request: undefined, response: { uid: request.uid, ...respond(request, name) } }),
    ];
  }

  const server = createServer(certificate, (request, response) => {
    void text(request).then((body) => {
      const [status, content] = answer(request.url ?? '', body) ?? [];
      const type = status === 200 ? 'application/json' : 'text/plain';
      if (status) response.writeHead(status, { 'content-type': type }).end(content);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** Validating webhooks are called all at once, so those of one write are put in the order of their names. */
  function takeReviews(namespace: string): JsonObject[] {
    // The real server asks about a DELETE again if its cache was behind.
    const isRepeat = repeats();
    const isNew = ({ name, review }: JsonObject) => {
      const request = objectIn(objectIn(review).request);
      return request.operation !== 'DELETE' || !isRepeat(JSON.stringify([name, { ...request, uid: '' }]));
    };
    const taken = reviews.get(namespace)?.filter(isNew) ?? [];
    reviews.delete(namespace);
    const rank = ({ name }: JsonObject) => (textIn(name).startsWith('v') ? textIn(name) : '');
    return taken.toSorted((a, b) => rank(a).localeCompare(rank(b)));
  }

  const serving = (target: Target): Target => ({
    ...target,
    async send(request) {
      const { path, body } = request;
      if (path.startsWith(REVIEWS))
        return { status: 200, headers: {}, body: JSON.stringify({ reviews: takeReviews(path.slice(REVIEWS.length)) }) };
      const filled =
        typeof body === 'string'
          ? body.replaceAll(WEBHOOK_URL, url).replaceAll(WEBHOOK_CA, btoa(certificate.cert))
          : body;
      const reply = await target.send({ ...request, body: filled });
      return { ...reply, body: reply.body.replaceAll(url, WEBHOOK_URL) };
    },
  });

  async function playOnFake(spec: Omit<Case, 'name'>): Promise<Answer[]> {
    const fake = await startServer();
    // It has no caches to wait for.
    return play(serving({ ...urlTarget(fake.url), pause: async () => undefined }), spec).finally(fake.stop);
  }
  return { serving, playOnFake, stop: () => server.close().closeAllConnections() };
}
