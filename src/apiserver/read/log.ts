// A pod's `log`. The server answers with what the pod's annotations say; a live host adds to that, and follows it.
import type { core } from '../generated/types.ts';
import type { ApiResponse, LogOptions } from '../http.ts';
import { annotatedLines, containerNamed, findStart, type LogLine } from '../kinds/workloads/pod/log.ts';
import { flag, integer, type Query } from '../routing/query.ts';
import { type Route, subjectOf } from '../routing/route.ts';
import { DecodeError, decodeScalar } from '../schema/scalars.ts';
import { badRequest, invalidObject, objectNotFound } from '../status.ts';
import { type ClusterState, getObject } from '../store/cluster.ts';
import { forbidden, invalid, nonNegative } from '../validation/errors.ts';
import { collect } from '../validation/lists.ts';

function timeIn(query: Query, name: string): number | undefined {
  const text = query.get(name);
  try {
    return text ? Date.parse(decodeScalar({ type: 'time', goName: '' }, text) as string) || 0 : undefined;
  } catch (error) {
    throw error instanceof DecodeError ? badRequest(error.message) : error;
  }
}

const positive = (field: string, value: number | undefined) =>
  value !== undefined && value < 1 && invalid(field, value, 'must be greater than 0');

function logOptionsOf({ query, ref }: Route, now: number): LogOptions {
  const [tailLines, limitBytes, sinceSeconds] = ['tailLines', 'limitBytes', 'sinceSeconds'].map((name) =>
    integer(query, name),
  );
  const sinceTime = timeIn(query, 'sinceTime');
  const errors = collect(
    nonNegative('tailLines', tailLines),
    positive('limitBytes', limitBytes),
    sinceSeconds !== undefined && sinceTime !== undefined
      ? forbidden('[]', 'at most one of `sinceTime` or `sinceSeconds` may be specified')
      : positive('sinceSeconds', sinceSeconds),
    query.get('stream') !== null && forbidden('stream', 'may not be specified'),
  );
  if (errors.length > 0) throw invalidObject('', 'PodLogOptions', ref.name, errors);
  return {
    follow: flag(query, 'follow') ?? false,
    previous: flag(query, 'previous') ?? false,
    timestamps: flag(query, 'timestamps') ?? false,
    since: sinceSeconds === undefined ? sinceTime : now - sinceSeconds * 1000,
    tailLines,
    limitBytes,
  };
}

/** The lines that the options pick, as they are sent. */
export function printLog(lines: readonly LogLine[], { tailLines, since, timestamps, limitBytes }: LogOptions): string {
  const tail = tailLines === undefined ? lines : lines.slice(Math.max(0, lines.length - tailLines));
  const stamp = (at: number) => (timestamps ? `${new Date(at).toISOString().replace('Z', '000000Z')} ` : '');
  const text = tail.map(({ at, text }) => (since !== undefined && at < since ? '' : `${stamp(at)}${text}\n`)).join('');
  if (limitBytes === undefined) return text;
  // As a stream, a character that the limit cuts is left out.
  return new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, limitBytes), { stream: true });
}

export function readLog(cluster: ClusterState, route: Route): ApiResponse {
  const options = logOptionsOf(route, cluster.now);
  const pod = getObject(cluster, route.ref) as core.Pod | undefined;
  if (!pod) throw objectNotFound(subjectOf(route));
  const container = containerNamed(pod, route.query.get('container') ?? '');
  if (!pod.spec.nodeName && !pod.status.containerStatuses) return { status: 204, headers: {}, body: '' };
  const start = findStart(pod, container, options.previous);
  if (typeof start === 'string') throw badRequest(start);
  const body = printLog(annotatedLines(pod, start), options);
  return { status: 200, headers: { 'content-type': 'text/plain' }, body, log: { ref: route.ref, container, options } };
}
