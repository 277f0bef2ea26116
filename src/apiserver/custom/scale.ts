// The fields that a custom resource's `/scale` reads and writes.
import { isInteger, isNumeric, isObject, type Json } from '../../json/json.ts';
import type { apiextensions } from '../generated/types.ts';
import { MAX_INT32, print } from '../../go/print.ts';
import type { KubeObject } from '../object.ts';
import type { ScaleRules } from '../strategy.ts';
import { type FieldError, invalid } from '../validation/errors.ts';
import { valueAtJsonPath } from './json-path.ts';

type Paths = apiextensions.CustomResourceSubresourceScale;

function goTypeOf(value: Json): string {
  if (isNumeric(value)) return isInteger(value) ? 'int64' : 'float64';
  if (value === null || Array.isArray(value)) return value ? '[]interface {}' : '<nil>';
  return isObject(value) ? 'map[string]interface {}' : typeof value === 'string' ? 'string' : 'bool';
}

function checkType(object: KubeObject, path: string, expected: string, zero: Json): FieldError[] {
  const refuse = (at: string, value: Json, wanted: string) => [
    invalid(path, zero, `${at} accessor error: ${print(value)} is of the type ${goTypeOf(value)}, expected ${wanted}`),
  ];
  const steps = path.split('.');
  for (let depth = 2; depth < steps.length; depth++) {
    const parent = valueAtJsonPath(object, steps.slice(0, depth).join('.')) ?? {};
    if (!isObject(parent)) return refuse(steps.slice(0, depth + 1).join('.'), parent, 'map[string]interface{}');
  }
  const value = valueAtJsonPath(object, path);
  return value === undefined || goTypeOf(value) === expected ? [] : refuse(path, value, expected);
}

function checkReplicas(object: KubeObject, path: string): FieldError[] {
  const value = valueAtJsonPath(object, path);
  if (!isNumeric(value) || !isInteger(value)) return checkType(object, path, 'int64', 0);
  if (value < 0) return [invalid(path, value, 'should be a non-negative integer')];
  return value > MAX_INT32 ? [invalid(path, value, `should be less than or equal to ${MAX_INT32}`)] : [];
}

export function validateScaleSpec(object: KubeObject, paths: Paths | undefined): FieldError[] {
  return paths ? checkReplicas(object, paths.specReplicasPath) : [];
}

export function validateScaleStatus(object: KubeObject, paths: Paths | undefined): FieldError[] {
  if (!paths) return [];
  const ofSelector = paths.labelSelectorPath ? checkType(object, paths.labelSelectorPath, 'string', '') : [];
  return [...checkReplicas(object, paths.statusReplicasPath), ...ofSelector];
}

export function scaleRules({ specReplicasPath, statusReplicasPath, labelSelectorPath }: Paths): ScaleRules<KubeObject> {
  return {
    specReplicas: specReplicasPath.slice(1),
    statusReplicas: statusReplicasPath.slice(1),
    selector(object) {
      const selector = labelSelectorPath && valueAtJsonPath(object, labelSelectorPath);
      return typeof selector === 'string' ? selector : '';
    },
  };
}
