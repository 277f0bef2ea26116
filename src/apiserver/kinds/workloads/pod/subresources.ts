// `ephemeralcontainers` and `resize`: each changes one part of the spec, and ignores the rest of the body.
// Neither tells field ownership so, and their writers come to own what they could not change.
import { clone, equal } from '../../../../json/json.ts';
import type { core } from '../../../generated/types.ts';
import { quote } from '../../../../go/print.ts';
import type { UpdateRules } from '../../../strategy.ts';
import { type FieldError, forbidden, invalid } from '../../../validation/errors.ts';
import { collect, each } from '../../../validation/lists.ts';
import { validateMetadataUpdate } from '../../../validation/metadata.ts';
import { specDiff } from '../../internal-form.ts';
import { MIRROR } from '../../pod-spec/annotations.ts';
import { dropGatedFields } from '../../pod-spec/defaults.ts';
import { isCompute } from '../../pod-spec/resources.ts';
import { isSidecar } from '../../pod-spec/scope.ts';
import { qosClassOf } from './prepare.ts';
import { CONTAINER_LISTS, validateAnnotationUpdate, validateMetadataAndSpec } from './validate.ts';

const KEPT_METADATA = ['labels', 'annotations', 'finalizers', 'ownerReferences'] as const;

function keepAllBut(draft: core.Pod, old: core.Pod, changes: Partial<core.PodSpec>): void {
  for (const key of KEPT_METADATA) Object.assign(draft.metadata, { [key]: old.metadata[key] });
  draft.status = old.status;
  draft.spec = { ...clone(old.spec), ...changes };
  dropGatedFields(draft.spec);
}

const isStatic = ({ metadata }: core.Pod) => metadata.annotations?.[MIRROR] !== undefined;

export const ephemeralContainers: Partial<UpdateRules<core.Pod>> = {
  resets: [],
  prepareForUpdate: (draft, old) => keepAllBut(draft, old, { ephemeralContainers: draft.spec.ephemeralContainers }),
  validateUpdate(pod, old, context) {
    if (isStatic(old)) return [forbidden('', 'static pods do not support ephemeral containers')];
    const validateKept = (before: core.EphemeralContainer) => {
      const after = pod.spec.ephemeralContainers?.findLast(({ name }) => name === before.name);
      if (equal(after, before)) return [];
      const why = after ? `changed\n${specDiff('core.v1.EphemeralContainer', before, after)}` : 'removed\n';
      return [
        forbidden('spec.ephemeralContainers', `existing ephemeral containers ${quote(before.name)} may not be ${why}`),
      ];
    };
    return collect(
      validateMetadataUpdate(pod.metadata, old.metadata),
      validateMetadataAndSpec(pod, context, old),
      validateAnnotationUpdate(pod, old),
      old.spec.ephemeralContainers?.flatMap(validateKept),
    );
  },
};

const namesOf = (containers: core.Container[] | null | undefined) => containers?.map(({ name }) => name) ?? [];

function validateNothingRemoved(
  { resources }: core.Container,
  old: core.Container | undefined,
  field: string,
): FieldError[] {
  return (['requests', 'limits'] as const)
    .filter((list) =>
      Object.keys(old?.resources[list] ?? {}).some((name) => !Object.hasOwn(resources[list] ?? {}, name)),
    )
    .map((list) => forbidden(`${field}.resources.${list}`, `resource ${list} cannot be removed`));
}

const withoutCompute = (list: Record<string, string> = {}) =>
  Object.fromEntries(Object.entries(list).filter(([name]) => !isCompute(name)));

/** The real server looks only at lists that were there, and takes having claims as changing them. */
function changesMoreThanCompute({ resources, resizePolicy }: core.Container, old: core.Container): boolean {
  const isChanged = (list: 'requests' | 'limits') =>
    old.resources[list] && !equal(withoutCompute(resources[list]), withoutCompute(old.resources[list]));
  return (
    !!(isChanged('requests') || isChanged('limits') || old.resources.claims) || !equal(resizePolicy, old.resizePolicy)
  );
}

/** The containers are the same ones, in the same order. */
function validateResize({ spec }: core.Pod, old: core.Pod): FieldError[] {
  const changes = (list: (typeof CONTAINER_LISTS)[number], test: typeof changesMoreThanCompute) =>
    spec[list]?.some((container, index) => test(container, old.spec[list]![index]!));
  const running = old.status.containerStatuses?.find(({ state }) => state.running);
  return collect(
    running && !running.resources && forbidden('spec', 'Pod running on node without support for resize'),
    each(
      spec.initContainers,
      'spec.initContainers',
      (container, at, index) =>
        isSidecar(container) && validateNothingRemoved(container, old.spec.initContainers?.[index], at),
    ),
    each(spec.containers, 'spec.containers', (container, at, index) =>
      validateNothingRemoved(container, old.spec.containers?.[index], at),
    ),
    changes('containers', changesMoreThanCompute) && forbidden('spec', 'only cpu and memory resources are mutable'),
    changes(
      'initContainers',
      (container, before) => !isSidecar(container) && !equal(container.resources, before.resources),
    ) && forbidden('spec', 'resources for non-sidecar init containers are immutable'),
    changes(
      'initContainers',
      (container, before) => isSidecar(container) && changesMoreThanCompute(container, before),
    ) && forbidden('spec', 'only cpu and memory resources for sidecar containers are mutable'),
  );
}

export const resize: Partial<UpdateRules<core.Pod>> = {
  resets: [],
  prepareForUpdate(draft, old) {
    if (CONTAINER_LISTS.some((list) => namesOf(draft.spec[list]).length !== namesOf(old.spec[list]).length))
      return dropGatedFields(draft.spec);
    const resized = (list: (typeof CONTAINER_LISTS)[number]) =>
      draft.spec[list]?.map((container, index) => {
        const before = old.spec[list]?.[index];
        return before?.name === container.name
          ? { ...clone(before), resources: container.resources, resizePolicy: container.resizePolicy }
          : container;
      });
    keepAllBut(draft, old, { containers: resized('containers'), initContainers: resized('initContainers') });
  },
  validateUpdate(pod, old, context) {
    if (pod.spec.resources) return [forbidden('', 'pods with pod-level resources cannot be resized')];
    if (isStatic(old)) return [forbidden('', 'static pods cannot be resized')];
    if (old.spec.os?.name === 'windows') return [forbidden('', 'windows pods cannot be resized')];
    const ofOrder = CONTAINER_LISTS.flatMap((list) => {
      const [names, oldNames] = [namesOf(pod.spec[list]), namesOf(old.spec[list])];
      if (names.length !== oldNames.length)
        return [forbidden(`spec.${list}`, `${list} may not be added or removed on resize`)];
      return each(
        names,
        `spec.${list}`,
        (name, at, index) =>
          name !== oldNames[index] && forbidden(`${at}.name`, `${list} may not be renamed or reordered on resize`),
      );
    });
    return collect(
      validateMetadataUpdate(pod.metadata, old.metadata),
      validateMetadataAndSpec(pod, context, old),
      qosClassOf(pod.spec) !== old.status.qosClass &&
        invalid('spec', pod.status.qosClass, 'Pod QOS Class may not change as a result of resizing'),
      ofOrder.length > 0 ? ofOrder : validateResize(pod, old),
    );
  },
};
