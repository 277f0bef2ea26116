import { clone, equal } from './json.ts';

/** Keeps a pure function's recent answers, for work that each write would otherwise repeat. */
export function remembering<Key, Value>(compute: (key: Key) => Value, limit = 512): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer !== undefined) return answer;
    if (answers.size >= limit) answers.clear();
    answers.set(key, (answer = compute(key)));
    return answer;
  };
}

/** Keeps the answer for each object for as long as that lives. It must not change. */
export function rememberingObjects<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const answers = new WeakMap<Key, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined && !answers.has(key)) answers.set(key, (answer = compute(key)));
    return answer as Value;
  };
}

/** Skips a check that a frozen value has passed, under an equal `given`. `field` must only word the findings. */
export function rememberingPasses<Value extends object, Given, Finding>(
  check: (value: Value, given: Given, field: string) => Finding[],
): typeof check {
  const passes = new WeakMap<Value, { given: Given }>();
  return (value, given, field) => {
    const pass = passes.get(value);
    if (pass && equal(pass.given, given)) return [];
    const findings = check(value, given, field);
    if (findings.length === 0 && Object.isFrozen(value)) passes.set(value, { given: clone(given) });
    return findings;
  };
}

/** Keeps the answer for each pair of objects for as long as both live. */
export function rememberingPairs<Key extends object, Value>(compute: (a: Key, b: Key) => Value) {
  const answersFor = rememberingObjects((a: Key) => rememberingObjects((b: Key) => compute(a, b)));
  return (a: Key, b: Key): Value => answersFor(a)(b);
}
