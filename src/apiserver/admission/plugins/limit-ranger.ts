// A namespace's LimitRanges give a new pod its missing requests and limits, and bound them and a claim's size.
import { nanosOf } from '../../../go/quantity.ts';
import { equal, own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { peakOf } from '../../kinds/pod-spec/resources.ts';
import { lastingContainers } from '../../kinds/pod-spec/scope.ts';
import type { HasMetadata } from '../../object.ts';
import type { Context } from '../../strategy.ts';
import { aggregate } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { type Admission, isFor, kindPlugin, refuse } from '../plugin.ts';

type Usage = (list: 'requests' | 'limits', name: string) => string | undefined;

const rangesOf = ({ metadata }: HasMetadata, context: Context) =>
  context.list<core.LimitRange>('', 'limitranges', metadata.namespace);

function applyLimitRanges(draft: core.Pod, context: Context): void {
  for (const range of rangesOf(draft, context)) {
    const items = range.spec.limits?.filter(({ type }) => type === 'Container') ?? [];
    const fill = ({ name, resources }: core.Container, noun: string) =>
      (
        [
          ['requests', 'defaultRequest', 'request'],
          ['limits', 'default', 'limit'],
        ] as const
      ).flatMap(([list, source, word]) => {
        const defaults = Object.fromEntries(items.flatMap((item) => Object.entries(item[source] ?? {})));
        const missing = Object.keys(defaults).filter((resource) => own(resources[list], resource) === undefined);
        if (missing.length === 0) return [];
        resources[list] = { ...defaults, ...resources[list] };
        return `${missing.sort().join(', ')} ${word} for ${noun} ${name}`;
      });
    const notes = [
      ...(draft.spec.containers ?? []).flatMap((container) => fill(container, 'container')),
      ...(draft.spec.initContainers ?? []).flatMap((container) => fill(container, 'init container')),
    ];
    if (notes.length === 0) continue;
    draft.metadata.annotations = {
      ...draft.metadata.annotations,
      'kubernetes.io/limit-ranger': `LimitRanger plugin set: ${notes.join('; ')}`,
    };
  }
}

function breaches(
  { type, min = {}, max = {}, maxLimitRequestRatio = {} }: core.LimitRangeItem,
  usage: Usage,
): string[] {
  const check = (
    bounds: Record<string, string>,
    rule: (name: string, bound: string, request?: string, limit?: string) => string | false,
  ) =>
    collect<string>(
      ...Object.entries(bounds).map(([name, bound]) =>
        rule(name, bound, usage('requests', name), usage('limits', name)),
      ),
    );
  return [
    ...check(min, (name, bound, request, limit) => {
      const lead = `minimum ${name} usage per ${type} is ${bound}`;
      if (request === undefined) return `${lead}.  No request is specified`;
      if (nanosOf(request) < nanosOf(bound)) return `${lead}, but request is ${request}`;
      return nanosOf(limit ?? bound) < nanosOf(bound) && `${lead}, but limit is ${limit}`;
    }),
    ...check(max, (name, bound, request, limit) => {
      const lead = `maximum ${name} usage per ${type} is ${bound}`;
      if (limit === undefined) return `${lead}.  No limit is specified`;
      if (nanosOf(limit) > nanosOf(bound)) return `${lead}, but limit is ${limit}`;
      return nanosOf(request) > nanosOf(bound) && `${lead}, but request is ${request}`;
    }),
    ...check(maxLimitRequestRatio, (name, bound, request, limit) => {
      const lead = `${name} max limit to request ratio per ${type} is ${bound}, but`;
      if (nanosOf(request) === 0n) return `${lead} no request is specified or request is 0`;
      if (nanosOf(limit) === 0n) return `${lead} no limit is specified or limit is 0`;
      const ratio = Number(nanosOf(limit)) / Number(nanosOf(request));
      return ratio > Number(nanosOf(bound)) / 1e9 && `${lead} provided ratio is ${ratio.toFixed(6)}`;
    }),
  ];
}

/** What the pod does wrong by the first range that it breaks. */
function breachOfLimitRanges(pod: core.Pod, context: Context): string | undefined {
  const { spec } = pod;
  const usages: Record<string, Usage[]> = {
    Container: lastingContainers(spec).map(
      ({ resources }) =>
        (list, name) =>
          own(resources[list], name),
    ),
    Pod: [(list, name) => own(spec.resources?.[list], name) ?? peakOf(spec, list, name)],
  };
  for (const range of rangesOf(pod, context)) {
    const found = range.spec.limits?.flatMap(
      (item) => own(usages, item.type)?.flatMap((usage) => breaches(item, usage)) ?? [],
    );
    if (found?.length) return aggregate(found);
  }
  return undefined;
}

function breachOfClaimLimits(claim: core.PersistentVolumeClaim, context: Context): string | undefined {
  const request = claim.spec.resources.requests?.storage;
  const word = (bound: string, limit: string) =>
    `${bound} storage usage per PersistentVolumeClaim is ${limit}, but request is ${request}`;
  for (const { spec } of rangesOf(claim, context)) {
    const { min, max } = spec.limits?.find(({ type }) => type === 'PersistentVolumeClaim') ?? {};
    if (min?.storage && nanosOf(request) < nanosOf(min.storage)) return word('minimum', min.storage);
    if (max?.storage && nanosOf(request) > nanosOf(max.storage)) return word('maximum', max.storage);
  }
  return undefined;
}

const resourcesOf = ({ spec }: core.Pod) => lastingContainers(spec).map(({ resources }) => resources);

type Limited = core.Pod | core.PersistentVolumeClaim;

function breachBy(object: Limited, old: Limited | undefined, admission: Admission): string | undefined {
  const { context, subresource } = admission;
  if (isFor(admission, 'pods')) {
    const isResized = !old || !equal(resourcesOf(object as core.Pod), resourcesOf(old as core.Pod));
    return isResized ? breachOfLimitRanges(object as core.Pod, context) : undefined;
  }
  if (subresource || object.metadata.deletionTimestamp) return undefined;
  return breachOfClaimLimits(object as core.PersistentVolumeClaim, context);
}

export const limitRanger = kindPlugin<Limited>({
  name: 'LimitRanger',
  resources: ['pods', 'persistentvolumeclaims'],
  mutate(draft, old, admission) {
    if (!old && isFor(admission, 'pods')) applyLimitRanges(draft as core.Pod, admission.context);
  },
  validate(object, old, admission) {
    const breach = breachBy(object, old, admission);
    if (breach) throw refuse(admission, object, breach);
  },
});
