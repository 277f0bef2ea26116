// The pods behind a Service, as both kinds of endpoint list them.
import type { core } from '../../apiserver/generated/types.ts';
import type { Change } from '../../apiserver/index.ts';
import { isAbout, keyOfObject, nameOf, POD, SERVICE, versionsIn } from '../base/kinds.ts';
import { selects } from '../base/ownership.ts';
import { hasEnded } from '../base/pods.ts';
import type { View } from '../base/view.ts';

export interface Backend {
  readonly pod: core.Pod;
  readonly ip: string;
  /** What both kinds say of it beside its address. */
  readonly identity: Pick<core.EndpointAddress, 'hostname' | 'nodeName' | 'targetRef'>;
  /** Those of the Service's ports that it has. */
  readonly ports: core.EndpointPort[];
}

export const hasSelector = ({ spec }: core.Service) => !!spec.selector && spec.type !== 'ExternalName';

/** The Service's labels, and a mark if it is headless. */
export const labelsFrom = ({ metadata, spec }: core.Service) => ({
  ...metadata.labels,
  ...(spec.clusterIP === 'None' && { 'service.kubernetes.io/headless': '' }),
});

function portsOf(service: core.Service, { spec }: core.Pod): core.EndpointPort[] {
  const sidecars = (spec.initContainers ?? []).filter(({ restartPolicy }) => restartPolicy === 'Always');
  const offered = [...(spec.containers ?? []), ...sidecars].flatMap(({ ports = [] }) => ports);
  return (service.spec.ports ?? []).flatMap(({ name, protocol, appProtocol, targetPort }) => {
    const port =
      typeof targetPort === 'number'
        ? targetPort
        : offered.find((one) => one.name === targetPort && one.protocol === protocol)?.containerPort;
    return port ? [{ name, port, protocol, appProtocol }] : [];
  });
}

export function backendsOf(view: View, service: core.Service): Backend[] {
  return view.podsMatching(service.metadata.namespace, { matchLabels: service.spec.selector }).flatMap((pod) => {
    const { metadata, spec, status } = pod;
    if (!status.podIP || hasEnded(pod)) return [];
    const identity = {
      hostname: spec.subdomain === nameOf(service) ? spec.hostname : undefined,
      nodeName: spec.nodeName,
      targetRef: { kind: 'Pod', namespace: metadata.namespace, name: metadata.name, uid: metadata.uid },
    };
    return [{ pod, ip: status.podIP, identity, ports: portsOf(service, pod) }];
  });
}

/** The Services that select a changed pod, or did. Any other object has the key of its Service. */
export function serviceKeys(change: Change, view: View): string[] {
  if (!isAbout(change, POD)) return [keyOfObject(change.object)];
  const versions = versionsIn(change, POD).filter(({ status }) => status.podIP);
  const services = versions.length > 0 ? view.list(SERVICE, change.ref.namespace).filter(hasSelector) : [];
  return services
    .filter(({ spec }) => versions.some((pod) => selects({ matchLabels: spec.selector }, pod)))
    .map(keyOfObject);
}
