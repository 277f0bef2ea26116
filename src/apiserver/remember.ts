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
