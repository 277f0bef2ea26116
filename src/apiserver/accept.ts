// The Accept header: the encoding of an answer, and whether it shows whole objects, their metadata or a table.
import { Refusal } from './status.ts';

const VIEWS = ['Table', 'PartialObjectMetadata', 'PartialObjectMetadataList'] as const;
const MEDIA_TYPES = 'application/json, application/yaml, application/vnd.kubernetes.protobuf';

export interface AcceptedView {
  readonly as: (typeof VIEWS)[number];
  readonly apiVersion: string;
}

export interface Accepted {
  readonly yaml: boolean;
  readonly view?: AcceptedView;
}

const PLAIN: Accepted = { yaml: false };

function readClause(clause: string): { quality: number; accepted: Accepted }[] {
  const [type = '', ...rest] = clause.split(';').map((part) => part.trim());
  const parameters = new URLSearchParams(rest.join('&'));
  const yaml = type === 'application/yaml';
  // A client that asks for protobuf alone still understands JSON, because it goes by the answer's content type.
  const isLastResort = type === 'application/vnd.kubernetes.protobuf';
  if (!yaml && !isLastResort && !['application/json', 'application/*', '*/*'].includes(type)) return [];
  const quality = isLastResort ? -1 : Number(parameters.get('q') ?? 1);
  if (parameters.get('as') === null) return [{ quality, accepted: { yaml } }];
  const as = VIEWS.find((view) => view === parameters.get('as'));
  const apiVersion = `${parameters.get('g')}/${parameters.get('v')}`;
  return as && /^meta\.k8s\.io\/v1(beta1)?$/.test(apiVersion)
    ? [{ quality, accepted: { yaml, view: { as, apiVersion } } }]
    : [];
}

export function negotiate(accept: string | undefined): Accepted {
  if (!accept || accept === 'application/json' || accept === '*/*') return PLAIN;
  const [best] = accept
    .split(',')
    .flatMap(readClause)
    .sort((a, b) => b.quality - a.quality);
  if (!best)
    throw new Refusal(406, 'NotAcceptable', `406: Not Acceptable\n\nAvailable representations: ${MEDIA_TYPES}`, {});
  return best.accepted;
}

export const unknownBodyFormat = (accepted = MEDIA_TYPES) =>
  new Refusal(
    415,
    'UnsupportedMediaType',
    `the body of the request was in an unknown format - accepted media types include: ${accepted}`,
  );

export interface Presentation {
  readonly view: AcceptedView | undefined;
  /** What each row of a table carries. */
  readonly includeObject: string;
}
