import type { JsonObject } from '../../json/json.ts';

export interface ObjectTemplate {
  readonly label: string;
  readonly hint: string;
  /** The last is the one to race on. Any before it are what it needs. */
  readonly objects: readonly JsonObject[];
}

const object = (apiVersion: string, kind: string, name: string, rest: JsonObject = {}): JsonObject => ({
  apiVersion,
  kind,
  metadata: { name },
  ...rest,
});

const one = (hint: string, manifest: JsonObject): ObjectTemplate => ({
  label: manifest.kind as string,
  hint,
  objects: [manifest],
});

const WEB = { app: 'web' };
const POD_SPEC = { containers: [{ name: 'web', image: 'nginx:1.27' }] };

const WIDGETS = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', {
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets', singular: 'widget' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: {
            type: 'object',
            properties: {
              spec: { type: 'object', properties: { replicas: { type: 'integer' }, colour: { type: 'string' } } },
              status: { type: 'object', properties: { ready: { type: 'boolean' } } },
            },
          },
        },
      },
    ],
  },
});

export const OBJECT_TEMPLATES: readonly ObjectTemplate[] = [
  one('A counter in its data', object('v1', 'ConfigMap', 'counter', { data: { count: '0' } })),
  one(
    'Replicas, a list of containers, status and scale',
    object('apps/v1', 'Deployment', 'web', {
      spec: { replicas: 2, selector: { matchLabels: WEB }, template: { metadata: { labels: WEB }, spec: POD_SPEC } },
    }),
  ),
  one('Mostly immutable once created', object('v1', 'Pod', 'web', { spec: POD_SPEC })),
  one(
    'Ports and an allocated address',
    object('v1', 'Service', 'web', { spec: { selector: WEB, ports: [{ name: 'http', port: 80 }] } }),
  ),
  one('Keys and values', object('v1', 'Secret', 'token', { stringData: { token: 'first' } })),
  one(
    'Refuses an update without a version',
    object('coordination.k8s.io/v1', 'Lease', 'leader', {
      spec: { holderIdentity: 'nobody', leaseDurationSeconds: 15 },
    }),
  ),
  one(
    'A PUT may create it',
    object('v1', 'Endpoints', 'web', { subsets: [{ addresses: [{ ip: '10.1.0.1' }], ports: [{ port: 80 }] }] }),
  ),
  one('A place for other objects', object('v1', 'Namespace', 'team')),
  {
    label: 'Custom resource',
    hint: 'A Widget and its definition',
    objects: [WIDGETS, object('example.com/v1', 'Widget', 'gear', { spec: { replicas: 1, colour: 'red' } })],
  },
];
