// Defaults of a pod spec, wherever it stands. A Pod itself gets a few more.
import type { core } from '../../generated/types.ts';
import { setClaimSpecDefaults } from './claim-spec.ts';
import { roundResources } from './resource-list.ts';
import { allContainers, isSidecar } from './scope.ts';
import { setSourceDefaults } from './source-defaults.ts';

const FILE_MODE = 0o644;

const HOST_PART = '(?:[a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9-]*[a-zA-Z0-9])';
const HOST = `(?:${HOST_PART}(?:\\.${HOST_PART})*|\\[[a-fA-F0-9:]+\\])`;
const PATH_PART = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';
const DIGEST = 'sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}';
const IMAGE = new RegExp(
  `^(?:(?=[^/]*[.:A-Z])${HOST}(?::\\d+)?/)?${PATH_PART}(?:/${PATH_PART})*(?::(\\w[\\w.-]{0,127}))?(?:@(${DIGEST}))?$`,
);

/** An image that cannot be parsed has no tag, so it is not `latest`. */
function pullPolicyFor(image = ''): string {
  const match = !/^[0-9a-f]{64}$/.test(image) && IMAGE.exec(image);
  return match && (match[1] ?? match[2] ?? 'latest') === 'latest' ? 'Always' : 'IfNotPresent';
}

function defaultHttpGet(action: core.HTTPGetAction | undefined): void {
  if (!action) return;
  action.path ??= '/';
  action.scheme ??= 'HTTP';
}

function defaultProbe(probe: core.Probe | undefined): void {
  if (!probe) return;
  probe.timeoutSeconds ??= 1;
  probe.periodSeconds ??= 10;
  probe.successThreshold ??= 1;
  probe.failureThreshold ??= 3;
  defaultHttpGet(probe.httpGet);
  if (probe.grpc) probe.grpc.service ??= '';
}

function defaultFieldRef(source: { fieldRef?: core.ObjectFieldSelector } | undefined): void {
  if (source?.fieldRef) source.fieldRef.apiVersion ??= 'v1';
}

function defaultContainer(container: core.Container): void {
  container.imagePullPolicy ??= pullPolicyFor(container.image);
  container.terminationMessagePath ??= '/dev/termination-log';
  container.terminationMessagePolicy ??= 'File';
  for (const port of container.ports ?? []) port.protocol ??= 'TCP';
  for (const { valueFrom } of container.env ?? []) {
    defaultFieldRef(valueFrom);
    if (valueFrom?.fileKeyRef) valueFrom.fileKeyRef.optional ??= false;
  }
  roundResources(container.resources.limits, container.resources.requests);
  defaultProbe(container.livenessProbe);
  defaultProbe(container.readinessProbe);
  defaultProbe(container.startupProbe);
  defaultHttpGet(container.lifecycle?.postStart?.httpGet);
  defaultHttpGet(container.lifecycle?.preStop?.httpGet);
}

function defaultVolume(volume: core.Volume): void {
  const { secret, configMap, downwardAPI, projected, ephemeral } = volume;
  if (Object.keys(volume).length === 1) volume.emptyDir = {};

  for (const files of [secret, configMap, downwardAPI, projected]) if (files) files.defaultMode ??= FILE_MODE;
  downwardAPI?.items?.forEach(defaultFieldRef);
  for (const source of projected?.sources ?? []) {
    source.downwardAPI?.items?.forEach(defaultFieldRef);
    if (source.serviceAccountToken) source.serviceAccountToken.expirationSeconds ??= 3600;
  }
  if (ephemeral?.volumeClaimTemplate) setClaimSpecDefaults(ephemeral.volumeClaimTemplate.spec);
  setSourceDefaults(volume);
}

export function setPodSpecDefaults(spec: core.PodSpec): void {
  spec.dnsPolicy ??= 'ClusterFirst';
  spec.restartPolicy ??= 'Always';
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
  spec.schedulerName ??= 'default-scheduler';
  // Two names for one field. Where they disagree, the newer wins.
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (account) spec.serviceAccount = spec.serviceAccountName = account;
  spec.volumes?.forEach(defaultVolume);
  allContainers(spec).forEach(defaultContainer);
  roundResources(spec.overhead, spec.resources?.limits, spec.resources?.requests);
}

const nonEmpty = <T>(list: T[] | undefined) => (list?.length ? list : undefined);

/** Fields behind feature gates that are off by default vanish without a word. */
export function dropGatedFields(spec: core.PodSpec): void {
  delete spec.hostnameOverride;
  const images = spec.volumes?.filter(({ image }) => image).map(({ name }) => name) ?? [];
  if (images.length > 0) spec.volumes = nonEmpty(spec.volumes?.filter(({ image }) => !image));
  for (const volume of spec.volumes ?? []) {
    for (const source of volume.projected?.sources ?? []) {
      delete source.clusterTrustBundle;
      delete source.podCertificate;
    }
  }
  for (const container of allContainers(spec)) {
    delete container.restartPolicyRules;
    if (container.restartPolicy !== undefined && !(isSidecar(container) && spec.initContainers?.includes(container)))
      delete container.restartPolicy;
    if (images.length > 0)
      container.volumeMounts = nonEmpty(container.volumeMounts?.filter(({ name }) => !images.includes(name)));
    for (const { valueFrom } of container.env ?? []) delete valueFrom?.fileKeyRef;
    if (container.lifecycle?.stopSignal === undefined) continue;
    delete container.lifecycle.stopSignal;
    if (Object.keys(container.lifecycle).length === 0) delete container.lifecycle;
  }
}
