// Compares a server's answers with the recorded ones.
import { formatFieldPath } from '../../src/json/field-path.ts';
import { isObject, type Json } from '../../src/json/json.ts';
import { disagreements } from '../../src/replay/comparison.ts';
import type { Answer, Case, Step } from './cases.ts';
import { objectsIn } from './normalize.ts';

export interface Fault {
  /** `wording`: codes, reasons, the fields at fault and whole objects agree, but a message or a warning does not. */
  readonly kind: 'behaviour' | 'wording';
  readonly step: number;
  readonly description: string;
}

function withoutProse(body: Json | undefined): Json | undefined {
  if (typeof body === 'string') return '<text>';
  if (!isObject(body) || body.kind !== 'Status') return body;
  const { message: _, ...status } = body;
  const details = isObject(body.details) ? body.details : {};
  const causes = objectsIn(details.causes).map(({ field, reason }) => JSON.stringify([field ?? '', reason ?? '']));
  return { ...status, details: { ...details, causes: [...new Set(causes)] } };
}

function behaviour({ status, body, warnings = [] }: Answer): Json {
  const event = (item: Json) => (isObject(item) ? { ...item, object: withoutProse(item.object) } : item);
  return { status, warnings: warnings.length, body: Array.isArray(body) ? body.map(event) : withoutProse(body) };
}

const show = (value: unknown) => JSON.stringify(value)?.slice(0, 600) ?? 'nothing';

function difference(want: Json, got: Json, ignored?: string): string | undefined {
  const first = disagreements(got, want).find(({ path }) => !path.some((key) => key === ignored));
  return first && `${formatFieldPath(first.path)}: want ${show(first.real)}, got ${show(first.fake)}`;
}

const VIEWS = [
  ['behaviour', behaviour],
  ['wording', (answer: Answer, step: Step) => (step.anyWording ? null : answer)],
] as const;

/** The first disagreement, or `undefined` if the case is exact. Keys named `ignored` are left out at any depth. */
export function grade({ steps }: Pick<Case, 'steps'>, answers: readonly Answer[], ignored?: string): Fault | undefined {
  for (const [kind, view] of VIEWS) {
    for (const [index, step] of steps.entries()) {
      const [want, got] = [step.expect, answers[index]];
      if (!want || !got)
        return { kind, step: index, description: `step ${index} has no ${want ? 'answer' : 'recording'}` };
      const found =
        want.status === got.status
          ? difference(view(want, step), view(got, step), ignored)
          : `status: want ${want.status} ${show(want.body)}, got ${got.status} ${show(got.body)}`;
      const what = step.settle ? 'at rest' : `${step.method} ${step.path}`;
      if (found) return { kind, step: index, description: `step ${index}, ${what}\n  ${found}` };
    }
  }
  return undefined;
}
