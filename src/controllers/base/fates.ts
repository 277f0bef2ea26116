// What becomes of a pod once it is on a node.
import type { core } from '../../apiserver/generated/types.ts';
import { own } from '../../json/json.ts';

export const POD_FATES = ['running', 'unready', 'crash', 'pull-error', 'succeed', 'fail'] as const;
export type PodFate = (typeof POD_FATES)[number];

export const FATE_ANNOTATION = 'kuberace/pod';

/** Applies to the pods that match all that it gives. */
export interface FateRule {
  /** The image of any container. Without a tag or a digest, it matches every one. */
  readonly image?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly fate: PodFate;
}

export const isFate = (text: unknown): text is PodFate => POD_FATES.some((fate) => fate === text);

const withoutDigest = (image: string) => image.replace(/@.*/, '');
const repositoryOf = (image: string) => withoutDigest(image).replace(/:[^/]*$/, '');

export const isImage = (wanted: string, image = '') =>
  [image, withoutDigest(image), repositoryOf(image)].includes(wanted);

/** The last rule that matches the pod. */
export function ruleFor(rules: readonly FateRule[], { metadata, spec }: core.Pod): FateRule | undefined {
  const containers = [...(spec.initContainers ?? []), ...(spec.containers ?? [])];
  return rules.findLast(
    ({ image, labels = {} }) =>
      (image === undefined || containers.some((container) => isImage(image, container.image))) &&
      Object.entries(labels).every(([key, value]) => own(metadata.labels, key) === value),
  );
}
