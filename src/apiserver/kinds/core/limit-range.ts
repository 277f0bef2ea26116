import { qualifiedName } from '../../../go/names.ts';
import { NANOS_PER_UNIT, nanosOf } from '../../../go/quantity.ts';
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { defineKind } from '../../strategy.ts';
import { type FieldError, forbidden, invalid, invalidIf, required } from '../../validation/errors.ts';
import { each, eachEntry, noRepeats, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import {
  isContainerResource,
  isExtendedResource,
  isNativeResource,
  roundResources,
  validateResourceName,
} from '../pod-spec/resource-list.ts';
import { isOvercommittable } from '../pod-spec/resources.ts';

type Item = core.LimitRangeItem;

const TYPES = ['Pod', 'Container', 'PersistentVolumeClaim'];
const BOUNDS = ['max', 'min', 'default', 'defaultRequest', 'maxLimitRequestRatio'] as const;

/** Each row: the bound that must not be greater, the other bound, the field that is blamed and the value shown. */
const ORDER = [
  ['min', 'max', 'min', 'min'],
  ['min', 'defaultRequest', 'defaultRequest', 'defaultRequest'],
  ['defaultRequest', 'max', 'defaultRequest', 'defaultRequest'],
  ['defaultRequest', 'default', 'defaultRequest', 'defaultRequest'],
  ['min', 'default', 'default', 'min'],
  ['default', 'max', 'default', 'max'],
] as const;
const WORDS = { min: 'min', max: 'max', default: 'default', defaultRequest: 'default request' };

function setItemDefaults(item: Item): void {
  if (item.type === 'Container' && (item.max ?? item.default ?? item.min)) {
    if (item.max) item.default = { ...item.max, ...item.default };
    item.defaultRequest = { ...item.min, ...item.default, ...item.defaultRequest };
  }
  roundResources(...BOUNDS.map((bound) => item[bound]));
}

function validateType(type: string, field: string): FieldError[] {
  const errors = invalidIf(field, type, qualifiedName(type));
  if (errors.length > 0 || type.includes('/') || TYPES.includes(type)) return errors;
  return [invalid(field, type, 'must be a standard limit type or fully qualified')];
}

function validateName(type: string, name: string, field: string): FieldError[] {
  const errors = validateResourceName(name, field);
  if (type !== 'Pod' && type !== 'Container') return errors;
  if (!name.includes('/')) {
    return [
      ...errors,
      ...when(!isContainerResource(name), invalid(field, name, 'must be a standard resource for containers')),
    ];
  }
  const isUsable = isNativeResource(name) || isExtendedResource(name);
  return [...errors, ...when(!isUsable, invalid(field, name, "doesn't follow extended resource name standard"))];
}

function validateRatio(item: Item, name: string, field: string): FieldError[] {
  const [ratio, min, max] = [own(item.maxLimitRequestRatio, name), own(item.min, name), own(item.max, name)];
  if (ratio === undefined) return [];
  const widest = min && max ? Number(nanosOf(max)) / Number(nanosOf(min)) : Infinity;
  return [
    ...when(nanosOf(ratio) < NANOS_PER_UNIT, invalid(field, ratio, `ratio ${ratio} is less than 1`)),
    ...when(
      Number(nanosOf(ratio)) / 1e9 > widest,
      invalid(field, ratio, `ratio ${ratio} is greater than max/min = ${widest.toFixed(6)}`),
    ),
  ];
}

function validateBounds(item: Item, name: string, field: string): FieldError[] {
  const errors = ORDER.flatMap(([lower, upper, blamed, shown]) => {
    const [low, high] = [own(item[lower], name), own(item[upper], name)];
    if (low === undefined || high === undefined || nanosOf(low) <= nanosOf(high)) return [];
    const upperWords = lower === 'defaultRequest' && upper === 'default' ? 'default limit' : WORDS[upper];
    const detail = `${WORDS[lower]} value ${low} is greater than ${upperWords} value ${high}`;
    return [invalid(`${field}.${blamed}[${name}]`, own(item[shown], name), detail)];
  });
  errors.push(...validateRatio(item, name, `${field}.maxLimitRequestRatio[${name}]`));
  const [limit, request] = [own(item.default, name), own(item.defaultRequest, name)];
  if (!isOvercommittable(name) && limit && request && nanosOf(limit) !== nanosOf(request)) {
    const detail = `default value ${limit} must equal to defaultRequest value ${request} in ${name}`;
    errors.push(invalid(`${field}.defaultRequest[${name}]`, request, detail));
  }
  return errors;
}

function validateItem(given: Item, field: string): FieldError[] {
  const isPod = given.type === 'Pod';
  const item = isPod ? { ...given, default: undefined, defaultRequest: undefined } : given;
  const names = new Set(BOUNDS.flatMap((bound) => Object.keys(item[bound] ?? {})));
  return [
    ...BOUNDS.flatMap((bound) => [
      ...when(
        given[bound] !== item[bound],
        forbidden(`${field}.${bound}`, "may not be specified when `type` is 'Pod'"),
      ),
      ...when(
        bound === 'maxLimitRequestRatio' &&
          item.type === 'PersistentVolumeClaim' &&
          !item.min?.storage &&
          !item.max?.storage,
        required(`${field}.limits`, 'either minimum or maximum storage value is required, but neither was provided'),
      ),
      ...eachEntry(item[bound], `${field}.${bound}`, (name, _, at) => validateName(item.type, name, at)),
    ]),
    ...[...names].flatMap((name) => validateBounds(item, name, field)),
  ];
}

function validate({ metadata, spec }: core.LimitRange): FieldError[] {
  const repeated = noRepeats();
  return [
    ...validateMetadata(metadata),
    ...each(spec.limits, 'spec.limits', (item, field) => [
      ...validateType(item.type, `${field}.type`),
      ...repeated(`${field}.type`, item.type),
      ...validateItem(item, field),
    ]),
  ];
}

export const limitRange = defineKind<core.LimitRange>({
  apiVersion: 'v1',
  kind: 'LimitRange',
  createOnUpdate: true,
  setDefaults: ({ spec }) => spec.limits?.forEach(setItemDefaults),
  validate,
  validateUpdate: validate,
});
