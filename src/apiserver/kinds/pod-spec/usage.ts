// No container runs here, so a pod uses what its annotations say: `kuberace/usage: cpu=200m,memory=64Mi`.
import { quote } from '../../../go/print.ts';
import { NANOS_PER_UNIT, parseQuantity } from '../../../go/quantity.ts';
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';

/** It is for the first container. With `.NAME` after it, it is for the container of that name. */
export const USAGE_ANNOTATION = 'kuberace/usage';

export interface Usage {
  /** Millicores. */
  readonly cpu: number;
  /** Bytes. */
  readonly memory: number;
}

const IDLE: Usage = { cpu: 0, memory: 0 };
const NANOS_IN = { cpu: NANOS_PER_UNIT / 1000n, memory: NANOS_PER_UNIT };

/** Gives nothing for text that is not a usage. */
export function parseUsage(text: string): Usage | undefined {
  const usage = { ...IDLE };
  for (const part of text.split(',')) {
    const [, name, amount = ''] = /^(cpu|memory)=(.*)$/.exec(part.trim()) ?? [];
    const quantity = parseQuantity(amount);
    if ((name !== 'cpu' && name !== 'memory') || typeof quantity === 'string' || quantity.nanos < 0n) return undefined;
    usage[name] = Number((quantity.nanos + NANOS_IN[name] - 1n) / NANOS_IN[name]);
    if (!Number.isSafeInteger(usage[name])) return undefined;
  }
  return usage;
}

/** What each container uses. Only a running pod has metrics. */
export function usageOf({ metadata, spec, status }: core.Pod): (Usage & { name: string })[] | undefined {
  if (status.phase !== 'Running') return undefined;
  const annotated = (key: string) => own(metadata.annotations, key);
  return (spec.containers ?? []).map(({ name }, index) => {
    const text = annotated(`${USAGE_ANNOTATION}.${name}`) ?? (index === 0 ? annotated(USAGE_ANNOTATION) : undefined);
    return { name, ...(parseUsage(text ?? '') ?? IDLE) };
  });
}

export const warnOnUsage = (annotations: Record<string, string>, prefix: string) =>
  Object.entries(annotations)
    .filter(([key, text]) => key.split('.')[0] === USAGE_ANNOTATION && !parseUsage(text))
    .map(
      ([key, text]) =>
        `${prefix}metadata.annotations[${key}]: ${quote(text)} is ignored; write it like "cpu=200m,memory=64Mi"`,
    );
