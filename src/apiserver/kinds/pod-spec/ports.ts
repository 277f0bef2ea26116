import type { core } from '../../generated/types.ts';
import { duplicate, type FieldError, invalid } from '../../validation/errors.ts';
import { collect, each, repeats } from '../../validation/lists.ts';
import { requiredPortNumber, validatePortName, validatePortNumber, validateProtocol } from '../../validation/ports.ts';

export function validatePorts(ports: core.ContainerPort[] | undefined, field: string): FieldError[] {
  if (!ports) return [];
  const isRepeat = repeats();
  return each(ports, field, ({ name, containerPort, hostPort, protocol }, at) => {
    const ofName = name ? validatePortName(name, `${at}.name`) : [];
    return collect(
      ofName,
      name && ofName.length === 0 && isRepeat(name) && duplicate(`${at}.name`, name),
      requiredPortNumber(containerPort, `${at}.containerPort`),
      hostPort !== undefined && validatePortNumber(hostPort, `${at}.hostPort`),
      validateProtocol(protocol, `${at}.protocol`),
    );
  });
}

/** Pass the same `isTaken` for containers that run side by side. */
export const validateHostPorts = ({ ports }: core.Container, field: string, isTaken: (port: string) => boolean) =>
  each(ports, `${field}.ports`, ({ hostIP = '', protocol, hostPort }, at) => {
    const port = hostPort && `${protocol}/${hostIP}/${hostPort}`;
    return port && isTaken(port) && duplicate(`${at}.hostPort`, port);
  });

/** A template may leave `hostPort` out; a Pod has had it defaulted by now. */
export const validateHostNetworkPorts = ({ containers }: core.PodSpec, field: string) =>
  each(containers, `${field}.containers`, ({ ports }, container) =>
    each(
      ports,
      `${container}.ports`,
      ({ hostPort, containerPort }, at) =>
        hostPort &&
        hostPort !== containerPort &&
        invalid(`${at}.hostPort`, hostPort, 'must match `containerPort` when `hostNetwork` is true'),
    ),
  );
