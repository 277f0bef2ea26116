// A recorded request, made fit to be sent to another server, where versions and uids differ.
import type { KubeObject, Route } from '../../apiserver/index.ts';
import type { ClientRequest } from '../../client/request.ts';
import type { Json } from '../../json/json.ts';
import type { TracedRequest } from '../../trace/trace.ts';
import type { Edit } from './edits.ts';

/** An earlier answer to the same client, or one item of it. */
export interface Source {
  readonly call: PortableRequest;
  readonly item?: { readonly name: string; readonly namespace?: string };
  /** As it was in the recording, if that shows it. */
  readonly object?: KubeObject;
}

/** A value that the server chose, which has to be taken from the answer that told the client of it. */
export class Carried {
  readonly source: Source;
  /** Under `metadata`. */
  readonly field: 'resourceVersion' | 'uid' | 'continue';

  constructor(source: Source, field: Carried['field']) {
    this.source = source;
    this.field = field;
  }
}

export type Template = Json | Carried | Template[] | { [key: string]: Template | undefined };

/** Its path has no query. */
export interface PortableRequest extends ClientRequest<Template, string | Carried> {
  readonly client: string;
  /** Absent for a path that names no resource. */
  readonly route?: Pick<Route, 'resource' | 'ref' | 'subresource'>;
  readonly query: Readonly<Record<string, string | Carried>>;
  /** In place of a body: a copy of what the client read, with changes. */
  readonly from?: { readonly source: Source; readonly edits: readonly Edit<Template>[] };
  readonly status: number;
  /** Absent for a read that stands for something that the client learned another way, such as from a watch. */
  readonly recorded?: TracedRequest;
}

function sourcesIn(value: Template | undefined): Source[] {
  if (value instanceof Carried) return [value.source];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(sourcesIn) : [];
}

/** The earlier calls whose answers it needs. */
export function callsBehind({ query, body, from }: PortableRequest): PortableRequest[] {
  const carried = sourcesIn([query, body ?? null, ...(from?.edits.map(({ value }) => value ?? null) ?? [])]);
  return [...new Set([...carried, ...(from ? [from.source] : [])].map(({ call }) => call))];
}

/** A variable, such as `configmap2`, for each call whose answer a later one needs. */
export function nameAnswers(calls: readonly PortableRequest[]): ReadonlyMap<PortableRequest, string> {
  const needed = new Set(calls.flatMap(callsBehind));
  const nounOf = ({ verb, route }: PortableRequest) =>
    (verb === 'list' ? 'list' : route?.resource.info.kind.toLowerCase().replace(/[^a-z]/g, '')) || 'answer';
  return new Map(calls.filter((call) => needed.has(call)).map((call, index) => [call, `${nounOf(call)}${index + 1}`]));
}
