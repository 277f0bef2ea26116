// Requests about a CustomResourceDefinition. All are dry runs, because the real server's controllers write to one later.
import { createMergePatch } from '../../src/apiserver/index.ts';
import { structNamed } from '../../src/apiserver/schema/built-in.ts';
import { isObject, type JsonObject } from '../../src/json/json.ts';
import type { Step } from '../conformance/cases.ts';
import type { Dice } from './dice.ts';
import { madeUpKind } from './made-up-kind.ts';
import { anyField, type Edit, edited, editOf } from './mutate.ts';
import { type Place, placesIn, valueIn } from './places.ts';
import { DEFINITIONS, WIDGET_DEFINITION } from './subjects.ts';

const schemasIn = (definition: JsonObject): Place[] =>
  placesIn(definition).filter(
    (place) =>
      isObject(valueIn(definition, place)) &&
      /(openAPIV3Schema|properties\.[^.]+|items|additionalProperties|not|Of\.\d)$/.test(place.join('.')),
  );

/** Gives one of the definition's schemas a keyword that is made up, or one that another schema has. */
function keywordEdit(dice: Dice, definition: JsonObject, donor: JsonObject): Edit {
  const place = dice.pick(schemasIn(definition));
  const keywords = schemasIn(donor).flatMap((at) => Object.entries(valueIn(donor, at) as JsonObject));
  const [key, value] = dice.pick(keywords);
  if (dice.chance(65)) return { place: [...place, key], value };
  const made = anyField(
    dice,
    structNamed('apiextensions.v1.JSONSchemaProps'),
    valueIn(definition, place) as JsonObject,
  );
  return { ...made, place: [...place, ...made.place] };
}

function anEdit(dice: Dice, definition: JsonObject): Edit {
  const donor = dice.chance(25) ? WIDGET_DEFINITION : (madeUpKind(dice).prelude[0]!.body as JsonObject);
  if (dice.chance(55)) return keywordEdit(dice, definition, donor);
  return editOf(dice, structNamed('apiextensions.v1.CustomResourceDefinition'), definition, donor);
}

export function definitionSteps(dice: Dice, length: number): Step[] {
  const { prelude } = madeUpKind(dice);
  const definition = prelude[0]!.body as JsonObject;
  function step(_: unknown, index: number): Step {
    const start = dice.chance(25) ? WIDGET_DEFINITION : definition;
    const body = edited(start, anEdit(dice, start));
    if (dice.chance(60)) {
      const renamed = JSON.stringify(body).replaceAll('${ns}.', `\${ns}-${index}.`);
      return { method: 'POST', path: `${DEFINITIONS}?dryRun=All`, body: JSON.parse(renamed) };
    }
    return {
      method: 'PATCH',
      path: `${DEFINITIONS}/widgets.\${ns}.example.com?dryRun=All`,
      headers: { 'content-type': 'application/merge-patch+json' },
      body: createMergePatch(definition, body),
    };
  }
  return [...prelude, ...Array.from({ length }, step)];
}
