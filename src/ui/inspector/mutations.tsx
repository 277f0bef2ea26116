import type { Mutation } from '../../apiserver/index.ts';
import { mutatorOf } from '../../trace/explain/admission.ts';
import { YamlDiff } from './yaml-diff.tsx';

/** Each change that admission made between the request and the store, in order. */
export function Mutations({ mutations }: { mutations: readonly Mutation[] }) {
  return mutations.map((mutation, index) => (
    <div key={index} className="stack object-view">
      <h3>{mutatorOf(mutation)}</h3>
      <YamlDiff
        left={{ title: 'It was given', value: mutation.before }}
        right={{ title: 'It passed on', value: mutation.after }}
      />
    </div>
  ));
}
