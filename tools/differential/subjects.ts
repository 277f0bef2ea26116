// The kinds that sequences are about, each with its valid samples.
import { readFileSync } from 'node:fs';
import { groupBy } from '../../src/apiserver/group-by.ts';
import {
  createCluster,
  findKind,
  isObject,
  type Json,
  type JsonObject,
  parseYamlDocuments,
  type Schema,
} from '../../src/apiserver/index.ts';
import type { Step } from '../conformance/cases.ts';
import type { Dice } from './dice.ts';

export interface Subject {
  readonly kind: string;
  readonly collection: string;
  readonly namespaced: boolean;
  readonly subresources: readonly string[];
  readonly schema?: Schema;
  readonly samples: readonly JsonObject[];
  /** What has to exist first. */
  readonly prelude: readonly Step[];
}

const read = (name: string) =>
  parseYamlDocuments(readFileSync(new URL(`samples/${name}.yaml`, import.meta.url), 'utf8')) as JsonObject[];

const POD_SPECS = read('pod-specs');
const SAMPLES = [...read('workloads'), ...read('others')];
const WIDGETS = '/apis/${ns}.example.com/v1/namespaces/${ns}/widgets';

function subjectOf(samples: JsonObject[]): Subject {
  const { apiVersion, kind } = samples[0] as { apiVersion: string; kind: string };
  const resource = findKind(createCluster(), apiVersion, kind);
  if (!resource) {
    const prelude = [
      {
        method: 'POST',
        path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions',
        body: read('widget-definition')[0],
        statusOnly: true,
      },
      { method: 'GET', path: WIDGETS, statusOnly: true, until: 200 },
    ];
    return { kind, collection: WIDGETS, namespaced: true, subresources: ['status', 'scale'], samples, prelude };
  }
  const { namespaced, name } = resource.info;
  const collection = `/${resource.group ? 'apis' : 'api'}/${apiVersion}/${namespaced ? 'namespaces/${ns}/' : ''}${name}`;
  const subresources = ['status', 'scale'].filter((each) => each in resource.subresources);
  return { kind, collection, namespaced, subresources, schema: resource.schema, samples, prelude: [] };
}

const BY_TYPE = groupBy(SAMPLES, ({ apiVersion, kind }) => JSON.stringify([apiVersion, kind]));
export const SUBJECTS = [...BY_TYPE.values()].map(subjectOf);

function withPodSpec(value: Json, podSpec: JsonObject): Json {
  if (!isObject(value)) return value;
  const { POD_SPEC: slot, ...fields } = value;
  const filled = Object.entries(fields).map(([key, child]) => [key, withPodSpec(child ?? null, podSpec)]);
  return { ...(slot === null && podSpec), ...Object.fromEntries(filled) };
}

const METADATA: readonly JsonObject[] = [
  {},
  { labels: { app: 'web' } },
  { labels: { app: 'db', 'example.com/tier': 'back' }, annotations: { note: 'any text' } },
  { labels: { app: 'web' }, finalizers: ['example.com/hold'] },
  {
    ownerReferences: [
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        name: 'owner',
        uid: 'deadbeef-0000-4000-8000-000000000000',
        controller: true,
      },
    ],
  },
];

export function sampleOf(dice: Dice, { samples }: Subject, name: string): JsonObject {
  const sample = withPodSpec(dice.pick(samples), dice.pick(POD_SPECS)) as JsonObject;
  return { ...sample, metadata: { name, ...dice.pick(METADATA) } };
}
