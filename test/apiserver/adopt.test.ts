// `adopt` is `decode` without the copying, so on any body the two must agree.
import { expect, test } from 'vitest';
import { adopt, decode } from '../../src/apiserver/schema/decode.ts';
import { clone, freeze } from '../../src/json/json.ts';
import { diceFor } from '../../tools/differential/dice.ts';
import { edited, editOf } from '../../tools/differential/mutate.ts';
import { sampleOf, SUBJECTS } from '../../tools/differential/subjects.ts';

const BUILT_IN = SUBJECTS.filter(({ schema }) => schema);

const partsOf = (value) =>
  typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(partsOf)] : [];

/** An object that is mostly as Go would hold it, with one edit, and with a few of its parts frozen. */
function bodyFor(seed) {
  const dice = diceFor(seed);
  const subject = dice.pick(BUILT_IN);
  const { schema } = subject;
  const held = decode(schema, sampleOf(dice, subject, 'a'));
  const body = clone(edited(held, editOf(dice, schema, held, sampleOf(dice, subject, 'b'))));
  for (const part of partsOf(body)) if (dice.chance(5)) freeze(part);
  return { schema, body };
}

function outcomeOf(read, schema, body, unknown) {
  try {
    return { value: read(schema, body, unknown), unknown };
  } catch ({ message }) {
    return { message };
  }
}

test.for([
  ['sent', () => []],
  ['stored', () => undefined],
])('a %s body is adopted as it is decoded, key order and all, into something changeable', ([, unknown]) => {
  for (let seed = 0; seed < 1000; seed++) {
    const { schema, body } = bodyFor(seed);
    const before = JSON.stringify(body);
    const adopted = outcomeOf(adopt, schema, body, unknown());
    expect(JSON.stringify(adopted)).toBe(JSON.stringify(outcomeOf(decode, schema, body, unknown())));
    expect(JSON.stringify(body)).toBe(before);
    expect(partsOf(adopted.value).filter(Object.isFrozen)).toEqual([]);
  }
});

test('only adopting keeps parts of the body', () => {
  for (const subject of BUILT_IN) {
    const { schema } = subject;
    const held = decode(schema, sampleOf(diceFor(1), subject, 'a'));
    const given = new Set(partsOf(held));
    expect(adopt(schema, held).metadata).toBe(held.metadata);
    expect(partsOf(decode(schema, held)).filter((part) => given.has(part))).toEqual([]);
  }
});
