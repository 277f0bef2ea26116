// The description of each kind, up to its events.
import { base64 } from '@scure/base';
import type { core, discovery } from '../../../apiserver/generated/types.ts';
import type { KubeObject } from '../../../apiserver/index.ts';
import { print } from '../../../go/print.ts';
import { isObject, type Json, type JsonObject } from '../../../json/json.ts';
import type { Work } from '../base/needs.ts';
import type { Session } from '../base/session.ts';
import { listed, subjectIn } from '../base/subject.ts';
import { controller, dateText, field, identity, indented, marks, NONE, optional, pairsOf, section } from './lines.ts';
import { containersLines, placementLines, volumesLines } from './pod-spec.ts';
import { daemonSet, deployment, job, replicaSet, statefulSet } from './workloads.ts';

export type Describer = (object: KubeObject, session: Session) => string[] | Work<string[]>;

function pod(object: KubeObject): string[] {
  const { metadata, spec, status } = object as core.Pod;
  const conditions = status.conditions?.map(({ type, status: value }) => `${type} \t${value} `);
  const isLeaving = metadata.deletionTimestamp && !['Succeeded', 'Failed'].includes(status.phase ?? '');
  return [
    ...identity(metadata),
    ...(spec.priority === undefined ? [] : [field('Priority', spec.priority)]),
    ...optional('Priority Class Name', spec.priorityClassName),
    ...optional('Service Account', spec.serviceAccountName),
    field('Node', spec.nodeName ? `${spec.nodeName}/${status.hostIP ?? ''}` : NONE),
    ...optional('Start Time', status.startTime && dateText(status.startTime)),
    ...marks(metadata),
    field('Status', isLeaving ? 'Terminating' : status.phase),
    ...optional('Termination Grace Period', isLeaving ? `${metadata.deletionGracePeriodSeconds}s` : undefined),
    ...optional('Reason', status.reason),
    ...optional('Message', status.message),
    field('IP', status.podIP),
    ...section(
      'IPs',
      (status.podIPs ?? []).map(({ ip }) => field('IP', ip)),
    ),
    ...controller(metadata),
    ...containersLines(spec, object as core.Pod),
    ...(conditions ? section('Conditions', ['Type\tStatus', ...conditions]) : []),
    ...volumesLines(spec, '  '),
    field('QoS Class', status.qosClass),
    ...placementLines(spec),
  ];
}

function endpointsText(slices: readonly discovery.EndpointSlice[], portName: string): string {
  const all = slices.flatMap(({ ports, endpoints }) => {
    const port = ports?.find(({ name = '' }) => name === portName)?.port;
    const ready = (endpoints ?? []).filter(({ conditions }) => conditions.ready !== false);
    return port === undefined ? [] : ready.map(({ addresses }) => `${addresses?.[0]}:${port}`);
  });
  if (slices.length === 0) return NONE;
  return all.slice(0, 3).join() + (all.length > 3 ? ` + ${all.length - 3} more...` : '');
}

function* service(object: KubeObject, session: Session): Work<string[]> {
  const { metadata, spec } = object as core.Service;
  const labelSelector = `kubernetes.io/service-name=${metadata.name}`;
  const slices = yield* listed<discovery.EndpointSlice>(
    session,
    subjectIn(session, 'endpointslices', '', metadata.namespace),
    { labelSelector },
  );
  const ports = (spec.ports ?? []).flatMap(({ name = '', port, protocol, targetPort, nodePort }) => [
    field('Port', `${name || '<unset>'}\t${port}/${protocol}`),
    field('TargetPort', `${targetPort}/${protocol}`),
    ...optional('NodePort', nodePort && `${name || '<unset>'}\t${nodePort}/${protocol}`),
    field('Endpoints', endpointsText(slices, name)),
  ]);
  return [
    ...identity(metadata),
    ...marks(metadata),
    field('Selector', pairsOf(spec.selector).join() || NONE),
    field('Type', spec.type),
    ...optional('IP Family Policy', spec.ipFamilyPolicy),
    field('IP Families', spec.ipFamilies?.join() ?? NONE),
    field('IP', spec.clusterIP),
    field('IPs', spec.clusterIPs?.join() ?? NONE),
    ...optional('External Name', spec.externalName),
    ...ports,
    field('Session Affinity', spec.sessionAffinity),
    ...optional('External Traffic Policy', spec.externalTrafficPolicy),
    ...optional('Internal Traffic Policy', spec.internalTrafficPolicy),
  ];
}

const sizes = (data: Record<string, string> = {}) =>
  Object.entries(data).map(([key, value]) => [key, `${base64.decode(value).length} bytes`] as const);

function configMap(object: KubeObject): string[] {
  const { metadata, data = {}, binaryData } = object as core.ConfigMap;
  const values = Object.keys(data)
    .sort()
    .map((key) => `${key}:\n----\n${data[key]}\n`);
  const binary = sizes(binaryData).map(([key, size]) => `${key}: ${size}`);
  return [...identity(metadata), ...marks(metadata), '\nData\n====', ...values, '\nBinaryData\n====', ...binary, ''];
}

function secret(object: KubeObject): string[] {
  const { metadata, type, data } = object as core.Secret;
  const values = sizes(data).map(([key, size]) => field(key, size));
  return [...identity(metadata), ...marks(metadata), '', field('Type', type), '\nData\n====', ...values];
}

const ACRONYMS = ['API', 'URL', 'UID', 'OSB', 'GUID'];

/** `resourceVersion` becomes `Resource Version`. */
function titleOf(key: string): string {
  if (/[^\p{L}-]/u.test(key)) return key;
  const words = key.match(/\p{Lu}+(?!\p{Ll})|\p{L}\p{Ll}*|-+/gu) ?? [];
  const titled = (word: string) =>
    ACRONYMS.includes(word.toUpperCase()) ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1);
  return words.map(titled).join(' ');
}

function contentLines(fields: JsonObject): string[] {
  const itemLines = (item: Json) => (isObject(item) ? contentLines(item) : [print(item)]);
  return Object.keys(fields)
    .sort()
    .flatMap((key) => {
      const value = fields[key];
      if (value === undefined) return [];
      if (typeof value !== 'object' || value === null) return field(titleOf(key), print(value));
      return [`${titleOf(key)}:`, ...indented([value].flat().flatMap(itemLines))];
    });
}

/** As kubectl describes a custom resource: all of its fields. */
export function anyKind(object: KubeObject): string[] {
  const shownAbove = { name: undefined, namespace: undefined, labels: undefined, annotations: undefined };
  const metadata = { ...object.metadata, ...shownAbove, managedFields: undefined };
  return [...identity(object.metadata), ...marks(object.metadata), ...contentLines({ ...object, metadata })];
}

export const DESCRIBERS: Readonly<Record<string, Describer>> = {
  'deployment.apps': deployment,
  'replicaset.apps': replicaSet,
  'statefulset.apps': statefulSet,
  'daemonset.apps': daemonSet,
  'job.batch': job,
  pod,
  service,
  configmap: configMap,
  secret,
};
