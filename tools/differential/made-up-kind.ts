// A custom kind with a random schema, which may be served in a second version too.
import { isObject, type JsonObject } from '../../src/json/json.ts';
import type { Step } from '../conformance/cases.ts';
import type { Dice } from './dice.ts';
import { struct } from './shapes.ts';
import { customSubject, type Subject, WIDGET_DEFINITION } from './subjects.ts';

const SAMPLES = 3;
const GROUP = '${ns}.example.com';

/** It has lost one field and gained another, with a default. */
function revised({ properties, required, ...rest }: JsonObject): JsonObject {
  const { a: _, ...kept } = properties as JsonObject;
  return {
    ...rest,
    properties: { ...kept, added: { type: 'string', default: 'web' } },
    required: (required as string[]).filter((name) => name !== 'a'),
  };
}

export function madeUpKind(dice: Dice, hasTwoVersions = false): Subject {
  const [spec, status] = [struct(dice, { depth: 1, isMatched: true }), struct(dice, { depth: 2, isMatched: true })];
  const subresources = dice.chance(75) ? { status: {} } : undefined;
  const initial = dice.chance(25) && { default: status.value() };
  const specs = hasTwoVersions ? [spec.schema, revised(spec.schema)] : [spec.schema];
  const stored = dice.below(specs.length);
  const versions = specs.map((schema, index) => ({
    name: `v${index + 1}`,
    served: true,
    storage: index === stored,
    subresources,
    schema: {
      openAPIV3Schema: { type: 'object', properties: { spec: schema, status: { ...status.schema, ...initial } } },
    },
  }));
  const definition = { ...WIDGET_DEFINITION, spec: { ...(WIDGET_DEFINITION.spec as JsonObject), versions } };
  const sample = () => ({ apiVersion: `${GROUP}/v1`, kind: 'Widget', spec: spec.value(), status: status.value() });
  return {
    ...customSubject(definition, Array.from({ length: SAMPLES }, sample)),
    subresources: Object.keys(subresources ?? {}),
  };
}

/** The same request, through either version. */
export function inEitherVersion(dice: Dice, step: Step): Step {
  if (step.statusOnly) return step;
  const apiVersion = `${GROUP}/${dice.pick(['v1', 'v2'])}`;
  const moved: Step = JSON.parse(JSON.stringify(step).replaceAll(`${GROUP}/v1`, apiVersion));
  const { body } = moved;
  return isObject(body) && isObject(body.$merge)
    ? { ...moved, body: { ...body, $merge: { ...body.$merge, apiVersion } } }
    : moved;
}
