import { Prose } from '../controls/prose.tsx';

const STEPS = [
  [
    '- kubectl: scale deploy/web --replicas=3',
    'A command. `body` is the input of `-f -`, and `set` is what `edit` changes.',
  ],
  ['- { get: configmap/a, as: cm }', 'Reads an object into a variable. `list: pods` reads a collection.'],
  [
    '- { put: configmap/a, from: cm, set: { data.x: "1" } }',
    'Sends back what was read, with changes. `null` removes a field.',
  ],
  [
    '- { patch: configmap/a, body: { data: { x: "1" } } }',
    'A merge patch. Add `type: json` or `type: strategic` for the others.',
  ],
  [
    '- { create: configmaps, body: { metadata: { name: a } } }',
    'Creates an object. `delete: configmap/a` deletes one.',
  ],
  [
    '- { apply: configmap/a, body: { apiVersion: v1, kind: ConfigMap, … } }',
    'Server-side apply. It takes `manager` and `force`.',
  ],
  [
    '- { retry: { reasons: [Conflict] }, steps: [ … ] }',
    'Runs the steps again after that refusal. `codes: [409, 429]` goes by status.',
  ],
  ['- { if: status == 404, create: … }', 'Any step can have a condition. `status` is that of the last answer.'],
  [
    '"${{ string(int(cm.data.x) + 1) }}"',
    'A CEL expression inside a value. Use `cm.?data.?x.orValue("0")` for a field that may be absent.',
  ],
] as const;

export function StepReference() {
  return (
    <details className="step-reference">
      <summary>Steps that you can use</summary>
      <dl>
        {STEPS.map(([example, meaning]) => (
          <div key={example}>
            <dt>
              <code>{example}</code>
            </dt>
            <dd>
              <Prose>{meaning}</Prose>
            </dd>
          </div>
        ))}
      </dl>
      <p className="muted">In the editor, Ctrl+Space offers the keys that fit.</p>
    </details>
  );
}
