// Caches for what is costly to compile or to work out. Taking one away changes no answer.

/** Keeps a pure function's recent answers. */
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
