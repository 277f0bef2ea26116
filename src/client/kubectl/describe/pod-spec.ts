// The parts of a description that pods and pod templates share.
import type { core } from '../../../apiserver/generated/types.ts';
import { objectIn, textIn } from '../../../json/loose.ts';
import { annotationLines, dateText, field, indented, multiline, NONE, optional, pairsOf, section } from './lines.ts';

function stateLines(name: string, { running, waiting, terminated }: core.ContainerState): string[] {
  if (running) return [field(name, 'Running'), ...indented([field('Started', dateText(running.startedAt))])];
  if (!terminated) return [field(name, 'Waiting'), ...indented(optional('Reason', waiting?.reason))];
  const { reason, message, exitCode, startedAt, finishedAt } = terminated;
  const times = [field('Started', dateText(startedAt)), field('Finished', dateText(finishedAt))];
  const details = [
    ...optional('Reason', reason),
    ...optional('Message', message),
    field('Exit Code', exitCode),
    ...times,
  ];
  return [field(name, 'Terminated'), ...indented(details)];
}

const statusLines = ({ state, lastState, ready, restartCount }: core.ContainerStatus) => [
  ...stateLines('State', state),
  ...(lastState.terminated ? stateLines('Last State', lastState) : []),
  field('Ready', ready ? 'True' : 'False'),
  field('Restart Count', restartCount),
];

function probeText(probe: core.Probe | undefined): string | undefined {
  if (!probe) return undefined;
  const { exec, httpGet: http, tcpSocket: tcp, grpc } = probe;
  const action =
    (exec && `exec [${exec.command?.join(' ')}]`) ??
    (http && `http-get ${http.scheme?.toLowerCase()}://${http.host ?? ''}:${http.port}${http.path ?? ''}`) ??
    (tcp && `tcp-socket ${tcp.host ?? ''}:${tcp.port}`) ??
    `grpc <pod>:${grpc?.port} ${grpc?.service ?? ''}`;
  const timing = `delay=${probe.initialDelaySeconds ?? 0}s timeout=${probe.timeoutSeconds}s period=${probe.periodSeconds}s`;
  return `${action} ${timing} #success=${probe.successThreshold} #failure=${probe.failureThreshold}`;
}

const shownField = (pod: core.Pod | undefined, path: string) =>
  path.startsWith('metadata.') ? textIn(objectIn(pod?.metadata)[path.slice('metadata.'.length)]) : '';

function variableLine({ name, value, valueFrom }: core.EnvVar, pod: core.Pod | undefined): string {
  const { fieldRef, configMapKeyRef, secretKeyRef, resourceFieldRef } = valueFrom ?? {};
  const key = configMapKeyRef ?? secretKeyRef;
  const holder = secretKeyRef ? 'in secret' : 'of config map';
  const source =
    (key && `<set to the key '${key.key}' ${holder} '${key.name}'>\tOptional: ${key.optional ?? false}`) ??
    (fieldRef && `${shownField(pod, fieldRef.fieldPath)} (${fieldRef.apiVersion}:${fieldRef.fieldPath})`) ??
    (resourceFieldRef && ` (${resourceFieldRef.resource})`);
  return field(name, source ?? value);
}

function containerLines(container: core.Container, pod: core.Pod | undefined): string[] {
  const statuses = [...(pod?.status.initContainerStatuses ?? []), ...(pod?.status.containerStatuses ?? [])];
  const status = statuses.find(({ name }) => name === container.name);
  const { ports = [], resources, volumeMounts = [] } = container;
  const plural = ports.length > 1 ? 's' : '';
  const portsText = (key: 'containerPort' | 'hostPort') =>
    ports.map((port) => `${port[key] ?? 0}/${port.protocol}${port.name ? ` (${port.name})` : ''}`).join(', ') || NONE;
  const block = (name: string, lines: readonly string[] = []) => (lines.length > 0 ? section(name, lines) : []);
  const amounts = (values: Record<string, string> = {}) =>
    Object.entries(values).map(([name, amount]) => field(name, amount));
  const sources = container.envFrom?.map(({ configMapRef, secretRef }) => {
    const source = configMapRef ?? secretRef;
    return `${source?.name}\t${secretRef ? 'Secret' : 'ConfigMap'}\tOptional: ${source?.optional ?? false}`;
  });
  const mounts = volumeMounts.map(
    ({ mountPath, name, readOnly, subPath }) =>
      `${mountPath} from ${name} (${readOnly ? 'ro' : 'rw'}${subPath ? `,path="${subPath}"` : ''})`,
  );
  return [
    ...(status ? [field('Container ID', status.containerID)] : []),
    field('Image', container.image),
    ...(status ? [field('Image ID', status.imageID)] : []),
    field(`Port${plural}`, portsText('containerPort')),
    field(`Host Port${plural}`, portsText('hostPort')),
    ...block(
      'Command',
      container.command?.flatMap((word) => word.split('\n')),
    ),
    ...block(
      'Args',
      container.args?.flatMap((word) => word.split('\n')),
    ),
    ...(status ? statusLines(status) : []),
    ...block('Limits', amounts(resources.limits)),
    ...block('Requests', amounts(resources.requests)),
    ...optional('Liveness', probeText(container.livenessProbe)),
    ...optional('Readiness', probeText(container.readinessProbe)),
    ...optional('Startup', probeText(container.startupProbe)),
    ...block('Environment Variables from', sources),
    ...section(
      'Environment',
      (container.env ?? []).map((variable) => variableLine(variable, pod)),
    ),
    ...section('Mounts', mounts.sort()),
  ];
}

/** A template's items are indented by one space where a pod's are by two. */
const items = (name: string, entries: readonly (readonly [string, string[]])[], indent: string) =>
  section(
    name,
    entries.flatMap(([title, lines]) => [`${title}:`, ...indented(lines, indent)]),
    indent,
  );

export function containersLines(spec: core.PodSpec, pod?: core.Pod): string[] {
  const described = (name: string, containers: readonly core.Container[]) =>
    items(
      name,
      containers.map((each) => [each.name, containerLines(each, pod)]),
      pod ? '  ' : ' ',
    );
  return [
    ...(spec.initContainers ? described('Init Containers', spec.initContainers) : []),
    ...described('Containers', spec.containers ?? []),
  ];
}

function projectionLines({ serviceAccountToken, configMap, secret }: core.VolumeProjection): string[] {
  if (serviceAccountToken) return [field('TokenExpirationSeconds', serviceAccountToken.expirationSeconds)];
  const source = configMap ?? secret;
  if (!source) return [field('DownwardAPI', true)];
  return [field(secret ? 'SecretName' : 'ConfigMapName', source.name), field('Optional', source.optional ?? false)];
}

function volumeLines(volume: core.Volume): string[] {
  const { emptyDir, configMap, secret, persistentVolumeClaim: claim, hostPath, projected } = volume;
  const typed = (type: string, ...lines: string[]) => [field('Type', type), ...lines];
  const isOptional = field('Optional', (configMap ?? secret)?.optional ?? false);
  if (emptyDir) {
    const details = [field('Medium', emptyDir.medium), field('SizeLimit', emptyDir.sizeLimit ?? '<unset>')];
    return typed("EmptyDir (a temporary directory that shares a pod's lifetime)", ...details);
  }
  if (configMap)
    return typed('ConfigMap (a volume populated by a ConfigMap)', field('Name', configMap.name), isOptional);
  if (secret)
    return typed('Secret (a volume populated by a Secret)', field('SecretName', secret.secretName), isOptional);
  if (hostPath)
    return typed(
      'HostPath (bare host directory volume)',
      field('Path', hostPath.path),
      field('HostPathType', hostPath.type),
    );
  if (claim) {
    const details = [field('ClaimName', claim.claimName), field('ReadOnly', claim.readOnly ?? false)];
    return typed('PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)', ...details);
  }
  if (!projected) return typed(Object.keys(objectIn(volume)).find((key) => key !== 'name') ?? '<unknown>');
  return typed(
    'Projected (a volume that contains injected data from multiple sources)',
    ...(projected.sources ?? []).flatMap(projectionLines),
  );
}

export const volumesLines = ({ volumes = [] }: core.PodSpec, indent: string) =>
  items(
    'Volumes',
    volumes.map((volume) => [volume.name, volumeLines(volume)]),
    indent,
  );

function tolerationText({ key = '', value, effect, operator, tolerationSeconds }: core.Toleration): string {
  const taint = `${key}${value ? `=${value}` : ''}${effect ? `:${effect}` : ''}`;
  const lasting = tolerationSeconds === undefined ? '' : `for ${tolerationSeconds}s`;
  return [taint, operator === 'Exists' && !value && 'op=Exists', lasting].filter(Boolean).join(' ');
}

export const placementLines = ({ nodeSelector, tolerations = [] }: core.PodSpec) => [
  ...multiline('Node-Selectors', pairsOf(nodeSelector)),
  ...multiline('Tolerations', tolerations.map(tolerationText).sort()),
];

/** What follows `Pod Template:`. A line that continues the one before starts with its tab. */
export function templateLines({ metadata, spec }: core.PodTemplateSpec): string[] {
  const lines = [
    ...multiline('Labels', pairsOf(metadata.labels)),
    ...(metadata.annotations ? annotationLines(metadata.annotations) : []),
    ...optional('Service Account', spec.serviceAccountName),
    ...containersLines(spec),
    ...volumesLines(spec, ' '),
    ...optional('Priority Class Name', spec.priorityClassName),
    ...placementLines(spec),
  ];
  return lines.map((line) => (line.startsWith('\t') ? line : `  ${line}`));
}
