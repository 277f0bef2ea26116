import { dnsLabel, qualifiedName } from '../../../go/names.ts';
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { type FieldError, forbidden, invalid, required } from '../../validation/errors.ts';
import { collect, each, optionalName } from '../../validation/lists.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { validateNodeSelector, validateNodeSelectorTerm } from './node-selector.ts';
import type { Waivers } from './scope.ts';

export const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
export const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

/** Every pod affinity and anti-affinity term, with its field below `affinity`. */
export function podAffinityTerms(affinity: core.Affinity | undefined): [core.PodAffinityTerm, string][] {
  return (['podAffinity', 'podAntiAffinity'] as const).flatMap((kind) => [
    ...(affinity?.[kind]?.[REQUIRED] ?? []).map((term, index): [core.PodAffinityTerm, string] => [
      term,
      `${kind}.${REQUIRED}[${index}]`,
    ]),
    ...(affinity?.[kind]?.[PREFERRED] ?? []).map(({ podAffinityTerm }, index): [core.PodAffinityTerm, string] => [
      podAffinityTerm,
      `${kind}.${PREFERRED}[${index}].podAffinityTerm`,
    ]),
  ]);
}

const validateWeight = (field: string, weight: number) =>
  (weight < 1 || weight > 100) && invalid(`${field}.weight`, weight, 'must be in the range 1-100');

type KeyedTerm = Pick<core.PodAffinityTerm, 'labelSelector' | 'matchLabelKeys' | 'mismatchLabelKeys'>;

/** A Pod's keys have been merged into its selector by now, so only a second mention there is a clash. */
export function validateLabelKeys(term: KeyedTerm, field: string): FieldError[] {
  const { labelSelector: selector, matchLabelKeys = [], mismatchLabelKeys = [] } = term;
  const validateKeys = (keys: string[], at: string) =>
    keys.length > 0 &&
    (selector
      ? each(keys, at, (key, item) => optionalName(item, key, qualifiedName))
      : forbidden(at, 'must not be specified when labelSelector is not set'));
  const isRestated = (key: string, index: number) =>
    own(selector?.matchLabels, key) !== undefined ||
    selector?.matchExpressions?.slice(0, index).some((other) => other.key === key);
  return collect(
    validateKeys(matchLabelKeys, `${field}.matchLabelKeys`),
    validateKeys(mismatchLabelKeys, `${field}.mismatchLabelKeys`),
    selector?.matchExpressions?.flatMap(({ key }, index) =>
      matchLabelKeys.includes(key) && isRestated(key, index)
        ? [
            invalid(
              `${field}[${matchLabelKeys.lastIndexOf(key)}]`,
              key,
              'exists in both matchLabelKeys and labelSelector',
            ),
          ]
        : [],
    ),
    each(
      matchLabelKeys,
      `${field}.matchLabelKeys`,
      (key, at) =>
        mismatchLabelKeys.includes(key) && invalid(at, key, 'exists in both matchLabelKeys and mismatchLabelKeys'),
    ),
  );
}

const validateTerm = (term: core.PodAffinityTerm, field: string, waivers: Waivers) =>
  collect(
    validateLabelSelector(term.labelSelector, `${field}.labelSelector`, waivers),
    validateLabelSelector(term.namespaceSelector, `${field}.namespaceSelector`, waivers),
    term.namespaces?.flatMap((name) => optionalName(`${field}.namespace`, name, dnsLabel)),
    validateLabelKeys(term, field),
    !term.topologyKey && required(`${field}.topologyKey`, 'can not be empty'),
    optionalName(`${field}.topologyKey`, term.topologyKey, qualifiedName),
  );

const validatePodAffinity = (affinity: core.PodAffinity, field: string, waivers: Waivers) =>
  collect(
    each(affinity[REQUIRED], `${field}.${REQUIRED}`, (term, at) => validateTerm(term, at, waivers)),
    each(affinity[PREFERRED], `${field}.${PREFERRED}`, ({ weight, podAffinityTerm }, at) =>
      collect(validateWeight(at, weight), validateTerm(podAffinityTerm, `${at}.podAffinityTerm`, waivers)),
    ),
  );

const validateNodeAffinity = (affinity: core.NodeAffinity, field: string, waivers: Waivers) =>
  collect(
    affinity[REQUIRED] &&
      validateNodeSelector(affinity[REQUIRED], `${field}.${REQUIRED}`, {
        uncheckedValues: waivers.uncheckedNodeValues,
      }),
    // A malformed value in a preference only draws a warning.
    each(affinity[PREFERRED], `${field}.${PREFERRED}`, ({ weight, preference }, at) =>
      collect(
        validateWeight(at, weight),
        validateNodeSelectorTerm(preference, `${at}.preference`, { uncheckedValues: true }),
      ),
    ),
  );

export const validateAffinity = (
  { nodeAffinity, podAffinity, podAntiAffinity }: core.Affinity,
  field: string,
  waivers: Waivers,
) =>
  collect(
    nodeAffinity && validateNodeAffinity(nodeAffinity, `${field}.nodeAffinity`, waivers),
    podAffinity && validatePodAffinity(podAffinity, `${field}.podAffinity`, waivers),
    podAntiAffinity && validatePodAffinity(podAntiAffinity, `${field}.podAntiAffinity`, waivers),
  );
