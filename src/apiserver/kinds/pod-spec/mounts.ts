// A container's volume mounts and block devices.
import type { core } from '../../generated/types.ts';
import { type FieldError, forbidden, invalid, notFound, optionalChoice, required } from '../../validation/errors.ts';
import { collect, each, repeats } from '../../validation/lists.ts';
import { hasBacksteps, validateDescendingPath } from './paths.ts';
import type { PodScope } from './scope.ts';

function validateRecursiveReadOnly(
  { recursiveReadOnly: mode, readOnly, mountPropagation }: core.VolumeMount,
  field: string,
) {
  if (mode !== 'Enabled' && mode !== 'IfPossible')
    return optionalChoice(field, mode, ['Disabled', 'Enabled', 'IfPossible']);
  return collect(
    !readOnly && forbidden(field, 'may only be specified when readOnly is true'),
    (mountPropagation ?? 'None') !== 'None' &&
      forbidden(field, 'may only be specified when mountPropagation is None or not specified'),
  );
}

/** Of several paths under one name, the real server remembers only the last. */
const lastOfEachName = <T extends { name: string }>(items: T[] = []) => [
  ...new Map(items.map((item) => [item.name, item])).values(),
];

export function validateMounts(container: core.Container, field: string, { volumes }: PodScope): FieldError[] {
  const { volumeMounts, securityContext } = container;
  if (!volumeMounts) return [];
  const volumeDevices = lastOfEachName(container.volumeDevices);
  const isRepeat = repeats();
  return each(volumeMounts, field, (mount, at) => {
    const { name, mountPath, subPath, subPathExpr, mountPropagation } = mount;
    return collect(
      !name && required(`${at}.name`),
      !volumes.has(name) && notFound(`${at}.name`, name),
      !mountPath && required(`${at}.mountPath`),
      isRepeat(mountPath) && invalid(`${at}.mountPath`, mountPath, 'must be unique'),
      volumeDevices.some((device) => device.name === name) &&
        invalid(`${at}.name`, name, 'must not already exist in volumeDevices'),
      volumeDevices.some(({ devicePath }) => devicePath === mountPath) &&
        invalid(`${at}.mountPath`, mountPath, 'must not already exist as a path in volumeDevices'),
      // The real server leaves the index out of the remaining fields.
      validateDescendingPath(`${field}.subPath`, subPath),
      subPath &&
        subPathExpr &&
        invalid(`${at}.subPathExpr`, subPathExpr, 'subPathExpr and subPath are mutually exclusive'),
      validateDescendingPath(`${field}.subPathExpr`, subPathExpr),
      optionalChoice(`${field}.mountPropagation`, mountPropagation, ['Bidirectional', 'HostToContainer', 'None']),
      mountPropagation === 'Bidirectional' &&
        !securityContext?.privileged &&
        forbidden(
          `${field}.mountPropagation`,
          'Bidirectional mount propagation is available only to privileged containers',
        ),
      validateRecursiveReadOnly(mount, `${field}.recursiveReadOnly`),
    );
  });
}

export function validateDevices(container: core.Container, field: string, { volumes }: PodScope): FieldError[] {
  const { volumeDevices } = container;
  if (!volumeDevices) return [];
  const volumeMounts = lastOfEachName(container.volumeMounts);
  const [isRepeatedName, isRepeatedPath] = [repeats(), repeats()];
  return each(volumeDevices, field, ({ name, devicePath }, at) => {
    const volume = volumes.get(name);
    return collect(
      name ? isRepeatedName(name) && invalid(`${at}.name`, name, 'must be unique') : required(`${at}.name`),
      volume
        ? !volume.persistentVolumeClaim &&
            !volume.ephemeral &&
            invalid(
              `${at}.name`,
              name,
              'can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode',
            )
        : notFound(`${at}.name`, name),
      !devicePath && required(`${at}.devicePath`),
      hasBacksteps(devicePath)
        ? invalid(`${at}.devicePath`, devicePath, "can not contain backsteps ('..')")
        : isRepeatedPath(devicePath) && invalid(`${at}.devicePath`, devicePath, 'must be unique'),
      volumeMounts.some((mount) => mount.name === name) &&
        invalid(`${at}.name`, name, 'must not already exist in volumeMounts'),
      volumeMounts.some(({ mountPath }) => mountPath === devicePath) &&
        invalid(`${at}.devicePath`, devicePath, 'must not already exist as a path in volumeMounts'),
    );
  });
}
