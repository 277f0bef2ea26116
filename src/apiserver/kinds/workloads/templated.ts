// What the kinds that stamp out pods from a template have in common.
import { dnsLabel } from '../../../go/names.ts';
import type { core, meta } from '../../generated/types.ts';
import type { HasMetadata } from '../../object.ts';
import { formatLabelSelector, selectsLabels } from '../../selectors/labels.ts';
import type { Column, Context, ScaleRules, Strategy } from '../../strategy.ts';
import { type FieldError, forbidden, invalid, nonNegative, oneOf, required } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { dropGatedFields } from '../pod-spec/defaults.ts';
import type { Waivers } from '../pod-spec/scope.ts';
import { waiversFor } from '../pod-spec/waivers.ts';
import { warnOnPod } from '../pod-spec/warnings.ts';

export type Selector = meta.LabelSelector | null | undefined;
export type Templated = HasMetadata & { spec: { selector?: Selector; template: core.PodTemplateSpec } };

export const isEmptySelector = (selector: meta.LabelSelector) => !selector.matchLabels && !selector.matchExpressions;
export const isUsableSelector = (selector: Selector) => validateLabelSelector(selector, '').length === 0;

export const waiversOf = (context: Context, old?: Templated) =>
  waiversFor(context, old?.spec.template.spec, old?.spec.selector);

export function validateSelector(selector: Selector, noun: string, waivers: Waivers): FieldError[] {
  if (!selector) return [required('spec.selector')];
  if (isEmptySelector(selector)) return [invalid('spec.selector', selector, `empty selector is invalid for ${noun}`)];
  return validateLabelSelector(selector, 'spec.selector', waivers);
}

export const validateTemplateLabels = (selector: Selector, { metadata: { labels } }: core.PodTemplateSpec) =>
  !selectsLabels(selector, labels) &&
  invalid('spec.template.metadata.labels', labels, '`selector` does not match template `labels`');

/** The pods of a long-running workload are restarted, and never time out. */
export const validateLongRunning = ({ spec }: core.PodTemplateSpec, kind: string) =>
  collect(
    oneOf('spec.template.spec.restartPolicy', spec.restartPolicy, ['Always']),
    spec.activeDeadlineSeconds !== undefined &&
      forbidden('spec.template.spec.activeDeadlineSeconds', `activeDeadlineSeconds in ${kind} is not Supported`),
  );

export function warnOnName({ metadata: { name = '' } }: HasMetadata, usedIn = 'Pod names and hostnames'): string[] {
  const complaints = dnsLabel(name);
  if (complaints.length === 0) return [];
  return [
    `metadata.name: this is used in ${usedIn}, which can result in surprising behavior; a DNS label is recommended: [${complaints.join(' ')}]`,
  ];
}

export const warnOnTemplate = ({ spec }: Templated) => warnOnPod(spec.template, 'spec.template.');

/** An update repeats the warnings only if it starts a new generation. */
export const onNewGeneration =
  <T extends HasMetadata>(warn: (object: T, old: T) => string[]) =>
  (object: T, old: T) =>
    object.metadata.generation === old.metadata.generation ? [] : warn(object, old);

const dropGated = ({ spec }: Templated) => dropGatedFields(spec.template.spec);

export const TEMPLATE_HOOKS = {
  prepareForCreate: dropGated,
  prepareForUpdate: dropGated,
  generationFollows: ({ spec }) => spec,
  warnOnCreate: warnOnTemplate,
  warnOnUpdate: onNewGeneration(warnOnTemplate),
} satisfies Partial<Strategy<Templated>>;

export const REPLICA_SCALE: ScaleRules<Templated> = {
  specReplicas: 'spec.replicas',
  statusReplicas: 'status.replicas',
  selector: ({ spec }) => formatLabelSelector(spec.selector),
};

type Counts<Key extends string> = Partial<Record<Key, number | bigint>>;

export const validateCounts = <Key extends string>(status: Counts<NoInfer<Key>>, ...keys: Key[]) =>
  keys.flatMap((key) => nonNegative(`status.${key}`, status[key]));

export const validateAtMost = <Key extends string>(
  status: Counts<NoInfer<Key>>,
  keys: Key[],
  limit: Key,
  shown = `status.${limit}`,
) =>
  keys
    .filter((key) => (status[key] ?? 0) > (status[limit] ?? 0))
    .map((key) => invalid(`status.${key}`, status[key] ?? 0, `cannot be greater than ${shown}`));

export const validateCollisions = ({ collisionCount }: Counts<'collisionCount'>, old: Counts<'collisionCount'>) =>
  old.collisionCount !== undefined &&
  (collisionCount ?? -Infinity) < old.collisionCount &&
  invalid('status.collisionCount', collisionCount ?? 0, 'cannot be decremented');

export function containerColumns<T>(
  templateOf: (object: T) => core.PodTemplateSpec | undefined,
  priority = 1,
): Column<T>[] {
  const list = (key: 'name' | 'image') => (object: T) =>
    templateOf(object)
      ?.spec.containers?.map((container) => container[key])
      .join() ?? '';
  return [
    { name: 'Containers', priority, cell: list('name') },
    { name: 'Images', priority, cell: list('image') },
  ];
}

export const CONTAINER_COLUMNS = containerColumns(({ spec }: Templated) => spec.template);
export const SELECTOR_COLUMN: Column<Templated> = {
  name: 'Selector',
  priority: 1,
  cell: ({ spec }) => formatLabelSelector(spec.selector) || '<none>',
};
