// The kinds that sequences are about, each with its valid samples.
import { bootstrap, findKind, type Schema } from '../../src/apiserver/index.ts';
import { groupBy } from '../../src/json/group-by.ts';
import { isObject, type Json, type JsonObject } from '../../src/json/json.ts';
import type { Step } from '../conformance/cases.ts';
import type { Dice } from './dice.ts';
import { readSamples } from './samples.ts';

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

const POD_SPECS = readSamples('pod-specs');
const SAMPLES = [...readSamples('workloads'), ...readSamples('others')];
const WIDGETS = '/apis/${ns}.example.com/v1/namespaces/${ns}/widgets';

export const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
export const WIDGET_DEFINITION = readSamples('widget-definition')[0]!;

export function customSubject(definition: JsonObject, samples: JsonObject[]): Subject {
  const prelude = [
    { method: 'POST', path: DEFINITIONS, body: definition, statusOnly: true },
    { method: 'GET', path: WIDGETS, statusOnly: true, until: 200 },
  ];
  return { kind: 'Widget', collection: WIDGETS, namespaced: true, subresources: ['status', 'scale'], samples, prelude };
}

function subjectOf(samples: JsonObject[]): Subject {
  const { apiVersion, kind } = samples[0] as { apiVersion: string; kind: string };
  const resource = findKind(bootstrap(), apiVersion, kind);
  if (!resource) return customSubject(WIDGET_DEFINITION, samples);
  const { namespaced, name } = resource.info;
  const collection = `/${resource.group ? 'apis' : 'api'}/${apiVersion}/${namespaced ? 'namespaces/${ns}/' : ''}${name}`;
  const subresources = ['status', 'scale', 'resize', 'ephemeralcontainers', 'finalize'].filter(
    (each) => each in resource.subresources,
  );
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
