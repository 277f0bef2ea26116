// The three lists of containers.
import { dnsLabel } from '../../../go/names.ts';
import type { core } from '../../generated/types.ts';
import {
  duplicate,
  type FieldError,
  forbidden,
  invalid,
  notFound,
  required,
  requiredChoice,
} from '../../validation/errors.ts';
import { collect, each, repeats, requiredName } from '../../validation/lists.ts';
import { validateEnv, validateEnvFrom } from './env.ts';
import { validateDevices, validateMounts } from './mounts.ts';
import { validateHostPorts, validatePorts } from './ports.ts';
import { PROBES, validateHooksAndProbes } from './probes.ts';
import { validateResizePolicy, validateResources } from './resources.ts';
import { present } from './rules.ts';
import { isSidecar, type PodScope } from './scope.ts';
import { validateContainerSecurity } from './security.ts';

const NOT_EPHEMERAL = ['ports', 'resources', 'resizePolicy', ...PROBES, 'lifecycle'] as const;

function validateContainer(container: core.Container, field: string, scope: PodScope): FieldError[] {
  const { name, image, ports, env, envFrom, securityContext } = container;
  return collect(
    requiredName(`${field}.name`, name, dnsLabel),
    !image && required(`${field}.image`),
    requiredChoice(`${field}.terminationMessagePolicy`, container.terminationMessagePolicy, [
      'File',
      'FallbackToLogsOnError',
    ]),
    validatePorts(ports, `${field}.ports`),
    validateEnv(env, `${field}.env`),
    validateEnvFrom(envFrom, `${field}.envFrom`),
    validateMounts(container, `${field}.volumeMounts`, scope),
    validateDevices(container, `${field}.volumeDevices`, scope),
    requiredChoice(`${field}.imagePullPolicy`, container.imagePullPolicy, ['Always', 'IfNotPresent', 'Never']),
    validateResources(container.resources, `${field}.resources`, scope.spec),
    validateResizePolicy(container, `${field}.resizePolicy`, scope.spec),
    securityContext && validateContainerSecurity(securityContext, `${field}.securityContext`, scope.spec),
  );
}

const validateInitContainer = (container: core.Container, field: string, { spec }: PodScope) =>
  collect(
    validateHostPorts(container, field.replace(/\d+\]$/, '0]'), repeats()),
    isSidecar(container)
      ? validateHooksAndProbes(container, field, spec)
      : present(container, ['lifecycle', ...PROBES]).map((key) =>
          forbidden(`${field}.${key}`, 'may not be set for init containers without restartPolicy=Always'),
        ),
  );

function validateEphemeralContainer(container: core.EphemeralContainer, field: string, { spec }: PodScope) {
  const { targetContainerName: target, resources, volumeMounts } = container;
  const isTarget = ({ name }: core.Container) => name === target;
  const why = 'cannot be set for an Ephemeral Container';
  return collect(
    target &&
      !spec.containers?.some(isTarget) &&
      !spec.initContainers?.some(isTarget) &&
      notFound(`${field}.targetContainerName`, target),
    present(container, NOT_EPHEMERAL)
      .filter((key) => key !== 'resources' || Object.keys(resources).length > 0)
      .map((key) => forbidden(`${field}.${key}`, why)),
    each(volumeMounts, `${field}.volumeMounts`, (mount, at) =>
      present(mount, ['subPath', 'subPathExpr']).map((key) => forbidden(`${at}.${key}`, why)),
    ),
  );
}

export const validateImageSpacing = ({ image = '' }: core.Container, field: string) =>
  image !== image.trim() && invalid(`${field}.image`, image, 'must not have leading or trailing whitespace');

export function validateContainers(scope: PodScope, field: string): FieldError[] {
  const { spec } = scope;
  const [isRepeat, isTaken] = [repeats(), repeats()];
  /** Init containers with no name are excused from repeating each other. */
  const validateUnique = ({ name }: core.Container, at: string, isExcused = false) =>
    isRepeat(name) && !isExcused && duplicate(`${at}.name`, name);
  return collect(
    !spec.containers?.length && required(`${field}.containers`),
    each(spec.containers, `${field}.containers`, (container, at) =>
      collect(
        validateContainer(container, at, scope),
        validateUnique(container, at),
        validateHooksAndProbes(container, at, spec),
      ),
    ),
    each(spec.containers, `${field}.containers`, (container, at) => validateHostPorts(container, at, isTaken)),
    each(spec.initContainers, `${field}.initContainers`, (container, at) =>
      collect(
        validateContainer(container, at, scope),
        validateUnique(container, at, !container.name && (spec.containers ?? []).every(({ name }) => name)),
        validateInitContainer(container, at, scope),
      ),
    ),
    each(spec.ephemeralContainers, `${field}.ephemeralContainers`, (container, at) =>
      collect(
        validateContainer(container, at, scope),
        validateImageSpacing(container, at),
        validateUnique(container, at),
        validateEphemeralContainer(container, at, scope),
      ),
    ),
  );
}
